import { InputError, isInputError, type Source } from "@plancast/diagnostics";
import type { EventLog } from "@plancast/spark";

const TABLE = "a table of runs with the columns worker, workers and seconds";
const ACCEPTED = {
  job: `a DML script, a plan that SystemDS printed, plan JSON, a Spark event log, or ${TABLE}`,
  run: `a Spark event log, the console of a SystemDS run with its plan and statistics, or ${TABLE}`,
};
/** The codes with which a reader says that a file is not of its kind at all. */
const NOT_OF_KIND = ["no-plan", "not-a-run-table"];
/** A console of SystemDS that lacks its plan keeps the advice on how to print one. */
const CONSOLE_MARK = /SystemDS Statistics|Total execution time|org\.apache\.sysds|DMLScript/;

/** Runs a reader. If the file is of no kind that a job or a run can be, the error lists those kinds. */
export function explainingWrongFile<Result>(
  file: Source | EventLog,
  role: keyof typeof ACCEPTED,
  read: () => Result,
): Result {
  try {
    return read();
  } catch (error) {
    const fault = isInputError(error) ? error.diagnostics[0] : undefined;
    if (!fault || !("text" in file) || fault.file !== file.file) throw error;
    if (!NOT_OF_KIND.includes(fault.code) || CONSOLE_MARK.test(file.text)) throw error;
    const message = file.text.trim() === "" ? fault.message : `this file is not a ${role}`;
    throw new InputError({ ...fault, message, fix: `give ${ACCEPTED[role]}` });
  }
}
