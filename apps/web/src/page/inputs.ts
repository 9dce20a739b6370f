import type { ViewName } from "../answer.js";
import type { Values } from "../parts/editing.js";
import { slotOf } from "./fields.js";
import { followLines, isRevisionOf } from "./follow-lines.js";
import { FORMS } from "./forms.js";

/** An uploaded file has `base64`. A short text file also has `text`, and has only `text` once it is edited. */
export interface GivenFile {
  readonly file: string;
  readonly base64?: string;
  readonly text?: string;
  /** The file came with an example, and has not been edited. */
  readonly isExample?: boolean;
}

/** All that the user has given, by the slots of the fields. */
export interface Inputs {
  readonly files: Readonly<Record<string, readonly GivenFile[]>>;
  readonly values: Values;
  /** Rises whenever a file is replaced. An answer stays on show only while this number stays the same. */
  readonly generation: number;
}

export const NO_INPUTS: Inputs = { files: {}, values: {}, generation: 0 };

/** These say something about one job, and would be wrong for another. */
const OF_ONE_JOB = ["iterations", "odds", "size", "sparsity", "exec", "replan"];

export const isFilled = ({ base64, text }: GivenFile) => base64 !== undefined || Boolean(text);

const without = <Value>(record: Readonly<Record<string, Value>>, slots: readonly string[]) =>
  Object.fromEntries(Object.entries(record).filter(([slot]) => !slots.includes(slot)));

export function withValue(inputs: Inputs, slot: string, text: string): Inputs {
  return { ...inputs, values: { ...inputs.values, [slot]: text } };
}

const isSameJob = (before: GivenFile, after?: GivenFile) =>
  before.file === after?.file &&
  ((before.base64 === after.base64 && before.text === after.text) || isRevisionOf(before.text ?? "", after.text ?? ""));

/** Replaces the files of a slot. What was stated of a script's lines follows them, or goes with the job. */
export function withFiles(inputs: Inputs, slot: string, given: readonly GivenFile[], isEdit = false): Inputs {
  const before = inputs.files[slot] ?? [];
  const isJob = slot === "job" || slot === "compare.job";
  const prefix = slot === "compare.job" ? "compare." : "";
  const isOtherJob = isJob && !isEdit && before[0] !== undefined && !isSameJob(before[0], given[0]);
  let values = isOtherJob
    ? without(
        inputs.values,
        OF_ONE_JOB.map((key) => prefix + key),
      )
    : inputs.values;
  for (const { file, text } of isJob || slot === "files" ? given : []) {
    const earlier = before.find((each) => each.file === file)?.text;
    if (text === undefined || earlier === undefined || earlier === text) continue;
    for (const key of [`${prefix}iterations`, `${prefix}odds`].filter((key) => values[key]))
      values = { ...values, [key]: followLines(values[key] ?? "", earlier, text, isJob ? undefined : file) };
  }
  const others = isOtherJob && slot === "job" ? without(inputs.files, ["script"]) : inputs.files;
  return { files: { ...others, [slot]: given }, values, generation: inputs.generation + (isEdit ? 0 : 1) };
}

/** Empties the fields of a view, and puts `next` in them. The fields that only other views have stay as they are. */
export function withFormReplaced(inputs: Inputs, view: ViewName, next: Partial<Inputs> = {}): Inputs {
  const { files, values } = FORMS[view];
  const hasJob = files.some((field) => slotOf(field) === "job");
  return {
    files: { ...without(inputs.files, [...files.map(slotOf), ...(hasJob ? ["script"] : [])]), ...next.files },
    values: { ...without(inputs.values, [...values.map(slotOf), ...(hasJob ? OF_ONE_JOB : [])]), ...next.values },
    generation: inputs.generation + 1,
  };
}

/** Whether a change drops any file or typed value. */
export function losesAnything(before: Inputs, after: Inputs): boolean {
  return (
    Object.entries(before.files).some(([slot, files]) =>
      files.some((file) => isFilled(file) && !after.files[slot]?.includes(file)),
    ) || Object.entries(before.values).some(([slot, text]) => text && after.values[slot] !== text)
  );
}
