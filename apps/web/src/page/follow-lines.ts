import { isDml } from "@plancast/systemds";
import { diffArrays } from "diff";
import { splitEntry } from "../parts/entries.js";

/** The name of a loop or a condition: its line, after its function's name if it is in one. */
const LABEL = /^(?:(.+):)?(\d+)(\.\d+)?$/;
const KEYWORD = /\b(?:while|for|parfor|if)\b/;
/** Two texts that differ in more lines than this are taken to share none. */
const MOST_EDITS = 2000;

/** An entry whose loop or condition was lost. It keeps the text of that line, by which it is found again. */
const LOST = /^# (\S+=.*?) is not sent, since this line is gone: (.*)$/;

const linesOf = (text: string) => text.split(/\r\n?|\n/);

/** The entries of a field that are not sent because their lines are gone. */
export const lostEntriesOf = (entries = "") => entries.split("\n").flatMap((entry) => LOST.exec(entry)?.[1] ?? []);

/** Whether a file is a later version of another, and not a different job of the same name. */
export function isRevisionOf(before: string, after: string): boolean {
  const [oldLines = [], newLines = []] = [before, after].map((text) => linesOf(text).filter((line) => /\w/.test(line)));
  const known = new Set(oldLines);
  return 2 * newLines.filter((line) => known.has(line)).length > Math.max(oldLines.length, newLines.length);
}

/**
 * Rewrites entries such as `10=4000` for an edited script, so that each stays with its loop or condition. While that
 * cannot be found for certain, the entry is a comment, which is not sent. `sourcedFile` is absent for the main script.
 */
export function followLines(entries: string, before: string, after: string, sourcedFile?: string): string {
  // In a plan, the numbers are lines of a script that is not being edited.
  if (!isDml(before) && !isDml(after)) return entries;
  const [oldLines = [], newLines = []] = [before, after].map(linesOf);
  const moves = matchLines(oldLines, newLines);
  const prefix = sourcedFile === undefined ? "" : `${sourcedFile.replace(/^.*[/\\]|\.dml$/gi, "")}::`;
  const defines = (text: string, name: string) =>
    Array.from(text.matchAll(/([\w.]+)\s*(?:=|<-)\s*function\b/g), ([, own]) => prefix + own).includes(
      name.replace(/ \(\d+\)$/, ""),
    );
  const onlyIndexOf = (text: string) => {
    const indexes = newLines.flatMap((line, index) => (line.trim() === text ? index : []));
    return indexes.length === 1 ? indexes[0] : undefined;
  };
  const follow = (entry: string) => {
    const [, stated = entry, lostText] = LOST.exec(entry) ?? [];
    const [label, value] = splitEntry(stated);
    const [, name, line, rank = ""] = LABEL.exec(label) ?? [];
    const isIn = (text: string) => (name === undefined ? sourcedFile === undefined : defines(text, name));
    if (label.startsWith("#") || line === undefined || !isIn(lostText === undefined ? before : after)) return entry;
    const index = Number(line) - 1;
    const moved = lostText === undefined ? moves.get(index) : onlyIndexOf(lostText);
    return moved !== undefined && isIn(after)
      ? `${name === undefined ? "" : `${name}:`}${moved + 1}${rank}=${value}`
      : `# ${label}=${value} is not sent, since this line is gone: ${lostText ?? oldLines[index]?.trim() ?? ""}`;
  };
  const followed = entries.split("\n").map(follow);
  // A value that was stated while its entry was lost is the newer one.
  const wasLost = entries.split("\n").map((entry) => LOST.test(entry));
  const isRestated = (entry: string) =>
    followed.some((other, at) => !wasLost[at] && splitEntry(other)[0] === splitEntry(entry)[0]);
  return followed.filter((entry, at) => !wasLost[at] || !isRestated(entry)).join("\n");
}

/** The new index of each old line that is still there, and of each edited loop or condition that can be told. */
function matchLines(before: string[], after: string[]): Map<number, number> {
  const moves = new Map<number, number>();
  let removed: number[] = [];
  let added: number[] = [];
  const matchEdited = () => {
    const from = removed.filter((index) => KEYWORD.test(before[index] ?? ""));
    const to = added.filter((index) => KEYWORD.test(after[index] ?? ""));
    if (from.length === 1 && to.length === 1) moves.set(from[0] as number, to[0] as number);
    removed = [];
    added = [];
  };
  // Of two equal lines, a diff cannot tell which is the new one.
  const copiesIn = (lines: string[], line: string | undefined) => lines.filter((each) => each === line).length;
  const isAmbiguous = (line = "") => KEYWORD.test(line) && copiesIn(before, line) !== copiesIn(after, line);
  let oldIndex = 0;
  let newIndex = 0;
  for (const change of diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? []) {
    if (!change.added && !change.removed) matchEdited();
    for (const line of change.value) {
      if (change.removed) removed.push(oldIndex);
      else if (change.added) added.push(newIndex);
      else if (!isAmbiguous(line)) moves.set(oldIndex, newIndex);
      if (!change.added) oldIndex++;
      if (!change.removed) newIndex++;
    }
  }
  matchEdited();
  return moves;
}
