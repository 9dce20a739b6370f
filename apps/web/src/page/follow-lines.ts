import { isDml } from "@plancast/systemds";
import { diffArrays } from "diff";
import { splitEntry } from "../parts/entries.js";

/** The name of a loop or a condition: its line, after its function's name if it is in one. */
const LABEL = /^(?:(.+):)?(\d+)(\.\d+)?$/;
const KEYWORD = /\b(?:while|for|parfor|if)\b/;
/** Two texts that differ in more lines than this are taken to share none. */
const MOST_EDITS = 2000;

/**
 * Rewrites entries such as `10=4000` for an edited script, so that each stays with its loop or condition. If that
 * cannot be found for certain, the entry becomes a comment, which is not sent.
 */
export function followLines(entries: string, before: string, after: string, isMainScript: boolean): string {
  // In a plan, the numbers are lines of a script that is not being edited.
  if (!isDml(before) && !isDml(after)) return entries;
  const [oldLines = [], newLines = []] = [before, after].map((text) => text.split(/\r\n?|\n/));
  const moves = matchLines(oldLines, newLines);
  const defined = new Set(Array.from(before.matchAll(/([\w.]+)\s*(?:=|<-)\s*function\b/g), ([, name]) => name));
  const follow = (entry: string) => {
    const [label, value] = splitEntry(entry);
    const [, name, line, rank = ""] = LABEL.exec(label) ?? [];
    const isHere = name === undefined ? isMainScript : defined.has(name.replace(/^.*::| \(\d+\)$/g, ""));
    if (entry.trimStart().startsWith("#") || line === undefined || !isHere) return entry;
    const moved = moves.get(Number(line) - 1);
    return moved === undefined
      ? `# ${label}=${value} is not sent: its line has changed`
      : `${name === undefined ? "" : `${name}:`}${moved + 1}${rank}=${value}`;
  };
  return entries.split("\n").map(follow).join("\n");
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
