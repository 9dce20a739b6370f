import { shellWord, withoutSecrets } from "@plancast/diagnostics";
import { asFlags, OPTION_NAMES } from "../options.js";
import type { EstimateReport } from "../schemas/estimate.js";
import { hideSecretValues } from "./secret-options.js";

/** The field of each question's request that is the command's argument. For the others it is `job`. */
const ARGUMENTS: Readonly<Record<string, string>> = {
  queues: "queues",
  simulate: "trace",
  tune: "trace",
  reblock: "matrix",
  calibrate: "runs",
  compare: "run",
};
/** These add detail to a report, and do not change its answer. */
const DETAILS = ["schedule", "timeline", "launchFiles"];
/** Records whose keys the user chooses, and which must not be taken for a file or a size. */
const ARGUMENT_RECORDS = ["nvargs", "iterations", "odds", "size", "join", "fail"];
const MOST_FILES = 5;

/**
 * What a request asks, as a command with one piece for each option. Files go by their last names, and secrets are hidden.
 *
 * @example
 * commandLineOf("estimate", { job: { file: "jobs/a.dml", text: "" }, scale: 3 }); // ["plancast estimate a.dml", "--scale 3"]
 */
export function commandLineOf(question: string, request: object): string[] {
  const argument = ARGUMENTS[question] ?? "job";
  const fields = Object.entries(request).filter(([name]) => OPTION_NAMES.has(name) && !DETAILS.includes(name));
  const paths = fields.flatMap(([, value]) => [value].flat().filter(isFile).map(pathOf));
  const valuesOf = (value: unknown) => listValues(value, paths);
  const subjects = valuesOf(fields.find(([name]) => name === argument)?.[1]);
  const options = fields
    .filter(([name]) => name !== argument)
    .map(([name, value]) =>
      typeof value === "boolean"
        ? { name, values: [], isOn: value }
        : {
            name,
            values: hideSecretValues(
              name,
              ARGUMENT_RECORDS.includes(name) ? entriesOf(value) : valuesOf(value),
              request,
            ),
          },
    )
    .filter(({ values, isOn }) => values.length > 0 || isOn !== undefined);
  // Secrets are hidden before they are quoted, since quotes can change how they look.
  const shown = withoutSecrets(request, () => ({ subjects, options }));
  return [["plancast", question, ...shown.subjects.map(shellWord)].join(" "), ...shown.options.map(asFlags)];
}

/** The sizes of a report's inputs, which a script may take from files that its command does not name. */
export function inputsText(report: unknown): string | undefined {
  const { inputs = [] }: Pick<EstimateReport, "inputs"> = Object(report);
  if (inputs.length === 0) return undefined;
  const shown = inputs.slice(0, MOST_FILES).map(({ path, rows, cols }) => `${path} of ${rows}x${cols}`);
  return `It reads ${shown.join(", ")}${inputs.length > MOST_FILES ? ` and ${inputs.length - MOST_FILES} more` : ""}.`;
}

/** `paths` are those of all the request's files. */
function listValues(value: unknown, paths: readonly string[]): string[] {
  if (value === undefined) return [];
  if (typeof value !== "object" || value === null) return [String(value)];
  if (Array.isArray(value)) {
    const isLong = value.length > MOST_FILES && isFile(value[0]);
    const shown = (isLong ? value.slice(0, MOST_FILES) : value).flatMap((each) => listValues(each, paths));
    return isLong ? [...shown, `and ${value.length - MOST_FILES} more…`] : shown;
  }
  if (isFile(value)) return [shortName(pathOf(value), paths)];
  const { rows, cols } = Object(value);
  if (typeof rows === "number" && typeof cols === "number") return [`${rows}x${cols}`];
  return entriesOf(value);
}

const entriesOf = (record: unknown) =>
  Object.entries(Object(record)).map(([key, value]) => `${key}=${listValues(value, [])}`);

function pathOf(source: unknown): string {
  const { file, name } = Object(source);
  return String(file ?? name ?? "-").replace(/^standard input$/, "-");
}

/** The last name of a path, with as many folders as tell it from the other paths. */
function shortName(path: string, paths: readonly string[]): string {
  const tail = (text: string, count: number) =>
    text
      .split(/[/\\](?=.)/)
      .slice(-count)
      .join("/");
  let count = 1;
  while (count < path.length && paths.some((other) => other !== path && tail(other, count) === tail(path, count)))
    count++;
  return tail(path, count);
}

/** A source, an event log that has been read, or a matrix to stream. */
function isFile(value: unknown): boolean {
  const { text, settings, read } = Object(value);
  return typeof text === "string" || settings instanceof Map || typeof read === "function";
}
