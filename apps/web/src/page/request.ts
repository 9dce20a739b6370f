import { splitCounts } from "@plancast/resources";
import type { ViewName } from "../answer.js";
import { entryLinesOf, splitEntry } from "../parts/entries.js";
import { slotOf, type ValueField } from "./fields.js";
import { FORMS } from "./forms.js";
import { type Inputs, isFilled } from "./inputs.js";

/** The labels of what must be given before there is a question. */
export function missingFrom(view: ViewName, { files, values }: Inputs): string[] {
  const has = (slot: string) => files[slot]?.some(isFilled) || values[slot]?.trim();
  return [
    ...FORMS[view].files.filter((field) => field.neededUnless && ![slotOf(field), ...field.neededUnless].some(has)),
    ...FORMS[view].values.filter((field) => field.isNeeded && !has(slotOf(field))),
  ].map(({ label }) => label);
}

const partsOf = (text: string, separator: RegExp) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

const READERS: Readonly<Record<ValueField["kind"], (text: string) => unknown>> = {
  // Numbers and sizes go as they were typed, and the server reads them.
  text: (text) => text,
  check: () => true,
  yesNo: (text) => text === "yes",
  // Blank lines are skipped, so an empty text is typed as "".
  lines: (text) => partsOf(text, /\n/).map((line) => (line === '""' ? "" : line)),
  entries: (text) =>
    Object.fromEntries(
      entryLinesOf(text)
        .map(splitEntry)
        .map(([name, value]) => [name, value.trim()]),
    ),
  // A line without a name is the next of $1, $2 and so on.
  pairs(text) {
    let position = 0;
    const pairOf = (line: string) => /^\$?(\w+)\s*=\s*(.*)$/.exec(line)?.slice(1) ?? [++position, line];
    return Object.fromEntries(partsOf(text, /\n|\s(?=\w+=)/).map(pairOf));
  },
  names: (text) => partsOf(text, /[,\s]/),
  numbers: splitCounts,
};

/** The body of the request. It holds what the view's form shows, and nothing else. */
export function requestOf(view: ViewName, { files, values }: Inputs): Record<string, unknown> {
  const form = FORMS[view];
  const request: Record<string, unknown> = { ...form.fixed };
  for (const field of form.files) {
    const uploads = (files[slotOf(field)] ?? [])
      .filter(isFilled)
      .map(({ file, base64, text }) => (base64 === undefined ? { file, text } : { file, base64 }));
    if (uploads.length > 0 && !field.isShownOnly) request[field.key] = field.isMany ? uploads : uploads[0];
  }
  for (const field of form.values) {
    const typed = values[slotOf(field)]?.trim();
    if (typed && (field.kind !== "entries" || entryLinesOf(typed).length > 0))
      request[field.key] = READERS[field.kind](typed);
  }
  return request;
}
