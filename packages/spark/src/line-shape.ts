import type { Fields } from "./fields.js";

const INTEGER = "-?\\d+";
const TEXT = '"[^"\\\\\\0-\\x1f]*"';
/** Stands for a list while the pattern is built. No key holds it, since JSON escapes it. */
const LIST = "\n";
/** Leaves a line to `JSON.parse`. */
const NO_MATCH = "[]";
const MAX_DEPTH = 8;

const literalOf = (value: unknown) => JSON.stringify(value).replace(/[^\w" ]/g, "\\$&");

/** A value that is read, and the object of the event that holds it. */
interface Leaf {
  readonly holder: Record<string, unknown>;
  readonly key: string;
  readonly isNumber: boolean;
  text: string | undefined;
}

/**
 * Reads lines that have the same `Event` and the same keys as a sample, several times faster than `JSON.parse`. Nearly all of a log is task
 * events of a few shapes, and most of each is lists and metrics that nobody reads. So a shape is a regular expression
 * that captures only the wanted values, cut at each list, which is passed over unread.
 */
export class LineShape {
  readonly #event: Record<string, unknown> = {};
  readonly #leaves: Leaf[] = [];
  readonly #patterns: readonly RegExp[];

  constructor(sample: Fields, wantedKeys: ReadonlySet<string>) {
    const parts = this.#patternOf(sample, this.#event, wantedKeys).split(LIST);
    this.#patterns = parts.map((part) => new RegExp(part, "y"));
  }

  /** The wanted fields of the line from `start` to `end`, if it has this shape. The next call overwrites them. */
  read(text: string, start: number, end: number): Fields | undefined {
    let at = start;
    let next = 0;
    for (const pattern of this.#patterns) {
      if (at > start) {
        // A list with another list in it may be a line that was cut short and runs into the next.
        const close = text.indexOf("]", at);
        const open = close > at ? text.indexOf("[", at) : -1;
        if (close < 0 || (open >= 0 && open < close)) return undefined;
        at = close;
      }
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) return undefined;
      at = pattern.lastIndex;
      for (let group = 1; group < match.length; group++) {
        const leaf = this.#leaves[next++] as Leaf;
        const found = match[group] as string;
        if (found === leaf.text) continue;
        leaf.text = found;
        leaf.holder[leaf.key] = leaf.isNumber ? Number(found) : JSON.parse(found);
      }
    }
    return at === end || (at === end - 1 && text[at] === "\r") ? this.#event : undefined;
  }

  /** Without a `holder`, nothing in these fields is wanted. */
  #patternOf(fields: Fields, holder: Leaf["holder"] | undefined, wantedKeys: ReadonlySet<string>, depth = 0): string {
    if (depth > MAX_DEPTH) return NO_MATCH;
    const members = Object.entries(fields).map(([key, value]) => {
      const name = `${literalOf(key)}:`;
      if (depth === 0 && key === "Event") return name + literalOf(value);
      const wantedIn = wantedKeys.has(key) ? holder : undefined;
      if (Array.isArray(value)) return wantedIn ? NO_MATCH : `${name}\\[${LIST}\\]`;
      if (typeof value === "object" && value !== null) {
        const inner = {};
        if (wantedIn) wantedIn[key] = inner;
        return name + this.#patternOf(value as Fields, wantedIn && inner, wantedKeys, depth + 1);
      }
      const isNumber = typeof value === "number";
      const pattern = isNumber ? INTEGER : typeof value === "string" ? TEXT : "true|false|null";
      if (!wantedIn) return `${name}(?:${pattern})`;
      wantedIn[key] = value;
      this.#leaves.push({ holder: wantedIn, key, isNumber, text: undefined });
      return `${name}(${pattern})`;
    });
    return `\\{${members.join(",")}\\}`;
  }
}
