// A field of entries holds a line such as `10=4000` for each. A line that starts with # is not sent.

/** A name may be a path that holds "=", so a line is split at its last. */
export function splitEntry(line: string): [name: string, value: string] {
  const at = line.lastIndexOf("=");
  return at < 0 ? [line.trim(), ""] : [line.slice(0, at).trim(), line.slice(at + 1)];
}

export const entryLinesOf = (text = "") => text.split("\n").filter((line) => !/^\s*(?:#|$)/.test(line));

export function entryOf(text: string | undefined, name: string): string | undefined {
  return entryLinesOf(text)
    .map(splitEntry)
    .findLast(([other]) => other === name)?.[1];
}

/** The text with one entry set in its place, or removed if `value` is empty. */
export function withEntry(text = "", name: string, value: string): string {
  const lines = text.split("\n").filter((line) => line.trim());
  const at = lines.findLastIndex((line) => splitEntry(line)[0] === name);
  return lines.toSpliced(at < 0 ? lines.length : at, 1, ...(value === "" ? [] : [`${name}=${value}`])).join("\n");
}
