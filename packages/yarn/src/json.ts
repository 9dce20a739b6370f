import type { Source } from "@plancast/diagnostics";
import { InputError, type Locate } from "@plancast/diagnostics";
import { positionsIn } from "@plancast/diagnostics/internal";
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

const MAX_DEPTH = 500;

export interface JsonDocument {
  readonly value: unknown;
  readonly locate: Locate;
  /** With the offsets of its parts, which count from `start`. */
  tree(): Node;
  readonly start: number;
}

/** Hadoop's load simulator writes objects one after another, with no array around them. One alone is ordinary JSON. */
export function* readJsonDocuments(source: Source): Generator<JsonDocument> {
  const positionAt = positionsIn(source);
  for (const [start, end] of documentRanges(source)) {
    const text = source.text.slice(start, end);
    let parsed: Node | undefined;
    const tree = () => (parsed ??= parseTree(text) as Node);
    const locate: Locate = (path) => {
      const nearest = path
        .map((_, cut) => findNodeAtLocation(tree(), path.slice(0, path.length - cut) as string[]))
        .find(Boolean);
      return positionAt(start + (nearest?.offset ?? 0));
    };
    yield { value: parse(text, (offset) => positionAt(start + offset)), locate, tree, start };
  }
}

function* documentRanges(source: Source): Generator<readonly [start: number, end: number]> {
  const { text } = source;
  const fault = (offset: number, message: string, fix: string) =>
    new InputError({ code: "invalid-json", message, fix, ...positionsIn(source)(offset) });
  let [depth, start, inString] = [0, 0, false];
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset] as string;
    if (inString) {
      if (character === "\\") offset++;
      else inString = character !== '"' && character !== "\n";
    } else if (character === "{" || character === "[") {
      if (depth++ === 0) start = offset;
      if (depth > MAX_DEPTH)
        throw fault(offset, `the JSON is nested more than ${MAX_DEPTH} deep`, "check that this is the right file");
    } else if (depth === 0) {
      if (/\S/.test(character))
        throw fault(offset, "there is text outside the JSON", "remove it; JSON has no comments");
    } else if (character === '"') inString = true;
    else if ((character === "}" || character === "]") && --depth === 0) yield [start, offset + 1];
  }
  if (depth > 0) yield [start, text.length];
}

function parse(text: string, positionAt: ReturnType<typeof positionsIn>): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    parseTree(text, errors, { disallowComments: true });
    const { error, offset = 0, length = 0 } = errors[0] ?? {};
    const problem = error === undefined ? "" : printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
    const isCutShort = offset + length >= text.trimEnd().length && !/,\s*[}\]]\s*$/.test(text);
    throw new InputError({
      code: "invalid-json",
      message: `not valid JSON: ${problem.toLowerCase()}`,
      fix: isCutShort
        ? "the file looks cut short; save it again, whole"
        : "correct the syntax; JSON has no comments or trailing commas",
      ...positionAt(offset),
    });
  }
}
