/**
 * A message names an option as a field of the request, in backticks: `replan`, `exec: hybrid`, `conf: [KEY=VALUE]` or
 * `iterations: {12: COUNT}`. That suits the API as it is. The command line and the page rewrite it in their own terms.
 */
import { mapTexts, shellWord } from "@plancast/diagnostics";

/** An option as a message names it. */
export interface NamedOption {
  /** The field of the request, such as `maxSeconds`. */
  readonly name: string;
  /** The values to give it, which may be none. An entry of a record is `KEY=VALUE`. */
  readonly values: readonly string[];
  /** Set where the message turns a switch on or off, as in `header: false`. */
  readonly isOn?: boolean;
}

/** Words an option for one interface, such as the command line or a form. */
export type OptionStyle = (option: NamedOption) => string;

/** The names that count as options: the fields of all requests, and the sdk's `library`, `writeMtd` and `writeOutput`. */
export const OPTION_NAMES: ReadonlySet<string> = new Set(
  `add allGenerations applicationName args at background bestOnly billing blockSize buffer catalog cluster cols conf confidence
  config convert create decimalMark diff discount duplicates emptyBlocks engine exec exhaustive fail families files format from goal groups hadoop header history
  inputBlockSize inputBytes iterations job join launchFiles launchSeconds library loggedMachine mappers masterMemory matrix maxCores maxDollars
  maxSeconds maxWorkers minWorkers mtd na nnz nodeGroup nodePrice nodes nvargs objective odds options order pin profile provider
  queue queues reblocks region regionalPrices replan rows run runs scale schedule seed separator set sharedLabel since size sizes
  sparkDefaults sparsity spot strict sweep sweepBlockSizes sweepBuffers timeWeight timeline tolerance top trace until user writeMtd
  writeOutput zeroBased`.split(/\s+/),
);

/** Text that a message takes from the user: anything in double quotes, a failed run's error, or the text of a `stop`. */
const USER_TEXT = /"(?:[^"\\]|\\.)*"|(?:this run failed|the script stops here): .*/;
/** A name in backticks with any value, unless it is part of a longer word or path. */
const NAMED_OPTION = /(?<![^\s(])`([a-z][A-Za-z]*)(?:: ((?:"(?:[^"\\]|\\.)*"|[^`"])+))?`(?=[.,;:)]?(?:\s|$))/;
const USER_TEXT_OR_OPTION = new RegExp(`${USER_TEXT.source}|${NAMED_OPTION.source}`, "gs");
const LIST_ITEM = /("(?:[^"\\]|\\.)*"|.+?)(?:, |$)/gs;
const RECORD_ENTRY = /(.+?): ([^,]*)(?:, |$)/gs;
/** The keys of reports and diagnostics that hold Plancast's own sentences. */
const SENTENCE_KEYS: ReadonlySet<string | undefined> = new Set(["message", "fix", "reason", "failure"]);

/** Names entries of an option that is a record, as in `iterations: {10: COUNT, 12: COUNT}`. */
export function nameEntries(name: string, keys: readonly string[], value: string | number): string {
  return `\`${name}: {${keys.map((key) => `${key}: ${value}`).join(", ")}}\``;
}

function unquote(value: string): string {
  try {
    return value.startsWith('"') ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function parseOption(name: string, written: string | undefined): NamedOption {
  if (written === undefined) return { name, values: [] };
  if (written === "true" || written === "false") return { name, values: [], isOn: written === "true" };
  const [, record] = /^\{(.*)\}$/s.exec(written) ?? [];
  if (record !== undefined)
    return { name, values: Array.from(record.matchAll(RECORD_ENTRY), ([, key, value]) => `${key}=${value}`) };
  const [, list] = /^\[(.*)\]$/s.exec(written) ?? [];
  const items = list === undefined ? [written] : Array.from(list.matchAll(LIST_ITEM), ([, item = ""]) => item);
  return { name, values: items.map(unquote) };
}

/**
 * Rewrites each option that a report or a list of diagnostics names, and returns a copy. Text that comes from the user
 * is left as it is, and so is each `flag` key.
 *
 * @example
 * showOptions({ fix: "add `exec: hybrid`" }, asFlags); // { fix: "add --exec hybrid" }
 */
export function showOptions<Value>(value: Value, style: OptionStyle): Value {
  const shown = mapTexts(value, (text, key) => {
    if (key === "option" && OPTION_NAMES.has(text)) return style({ name: text, values: [] });
    if (!SENTENCE_KEYS.has(key) || !text.includes("`")) return text;
    return text.replace(USER_TEXT_OR_OPTION, (whole, name = "", written?: string) =>
      OPTION_NAMES.has(name) ? style(parseOption(name, written)) : whole,
    );
  });
  // A logged run's `failure` is Spark's own error, which puts the names of columns in backticks.
  const { application } = Object(value);
  return application === undefined ? shown : { ...shown, application };
}

const IRREGULAR_FLAGS: ReadonlyMap<string, string> = new Map([
  ["args", "-args"],
  ["nvargs", "-nvargs"],
  ["library", "--systemds"],
  ["writeOutput", "--out"],
]);

/** An option's flag, such as `--max-seconds` for `maxSeconds`. */
export function flagOf(name: string): string {
  return IRREGULAR_FLAGS.get(name) ?? `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

/** The command line's style: an option as it is typed in a shell, such as `--exec hybrid` or `--no-header`. */
export function asFlags({ name, values, isOn }: NamedOption): string {
  const flag = flagOf(name);
  if (values.length === 0) return isOn === false ? flag.replace("--", "--no-") : flag;
  return values.map((value) => `${flag} ${value.endsWith("…") ? value : shellWord(value)}`).join(" ");
}

const OPTIONS_BY_FLAG = new Map(Array.from(OPTION_NAMES, (name) => [flagOf(name), name]));
const FLAG_WITH_VALUE = /(--[a-z-]+) ((?:'[^']*'|\\'|[^\s'])+?)(?=,?(?: |$))( (?=--))?/g;

/**
 * Rewrites command-line arguments in another style. Version 1 of the reports holds such arguments in the keys `flag`
 * and `flags`.
 *
 * @example
 * showFlags("--max-cores 64 --sizes xlarge", ({ name, values }) => `${name}=${values}`); // "maxCores=64, sizes=xlarge"
 */
export function showFlags(flags: string, style: OptionStyle): string {
  return flags.replace(FLAG_WITH_VALUE, (whole, flag: string, word: string, gapBeforeNext?: string) => {
    const name = OPTIONS_BY_FLAG.get(flag);
    if (name === undefined) return whole;
    const value = word.replace(/'([^']*)'|\\(')/g, "$1$2");
    return style({ name, values: [value] }) + (gapBeforeNext ? ", " : "");
  });
}
