import type { Severity } from "@plancast/diagnostics";
import { DEFAULT_HADOOP_VERSION, type HadoopVersion, type QueueDiagnostic } from "@plancast/scheduler";
import type { Configuration } from "../configuration/configuration.js";
import { quoted } from "../configuration/property.js";
import { NEW_IN_3_4 } from "./known-keys.js";

const JAVA_FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?[fd]?$/i;
const JAVA_INT_MAX = 2 ** 31 - 1;

/** A diagnostic about a configuration, with the full key that it concerns. */
export interface KeyDiagnostic extends QueueDiagnostic {
  readonly key?: string;
}

/** Reads a number as Java's `Float.parseFloat` does, but refuses NaN, infinities and hexadecimal floats. */
export function parseJavaFloat(text: string): number | undefined {
  const value = JAVA_FLOAT.test(javaTrim(text)) ? Number.parseFloat(text) : Number.NaN;
  return Number.isFinite(Math.fround(value)) ? value : undefined;
}

/** Trims as Java's `String.trim` does: control characters and spaces, but no other Unicode whitespace. */
export function javaTrim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}

/**
 * Reads typed values from a configuration as Hadoop does. Where Hadoop would throw, it records an error and goes on, so
 * that one pass finds every error.
 */
export class PropertyReader {
  readonly configuration: Configuration;
  readonly hadoopVersion: HadoopVersion;
  readonly #diagnostics = new Map<string, KeyDiagnostic>();

  constructor(configuration: Configuration, hadoopVersion = DEFAULT_HADOOP_VERSION) {
    this.configuration = configuration;
    this.hadoopVersion = hadoopVersion;
  }

  get isHadoop33(): boolean {
    return this.hadoopVersion === "3.3.6";
  }

  /** Whether a key came with a later release than the one that is followed. */
  isTooNew(key: string): boolean {
    return this.isHadoop33 && NEW_IN_3_4.test(key);
  }

  get diagnostics(): KeyDiagnostic[] {
    return [...this.#diagnostics.values()];
  }

  text(key: string): string | undefined {
    return this.isTooNew(key) ? undefined : this.configuration.get(key);
  }

  float(key: string): number | undefined {
    const text = this.text(key);
    return text === undefined
      ? undefined
      : (parseJavaFloat(text) ?? this.invalid(key, "give a plain number, with a point for decimals"));
  }

  /** With `bare`, the value is read as by Java's `Integer.valueOf`, which accepts neither spaces nor hexadecimal. */
  integer(key: string, { bare = false, most = JAVA_INT_MAX } = {}): number | undefined {
    const written = this.text(key);
    if (written === undefined) return undefined;
    const form = bare ? /^([+-]?)(\d+)$/ : /^([+-]?)(\d+|0x[\da-f]+)$/i;
    const [, sign, digits] = form.exec(bare ? written : javaTrim(written)) ?? [];
    if (Number(digits) <= most) return sign === "-" ? -Number(digits) : Number(digits);
    return this.invalid(key, `give a whole number up to ${most}, without a unit or spaces`);
  }

  flag(key: string): boolean | undefined {
    const text = this.text(key);
    const word = text === undefined ? undefined : javaTrim(text).toLowerCase();
    if (word === "true" || word === "false") return word === "true";
    if (word)
      this.report(
        "warning",
        key,
        "not-a-boolean",
        `${key} is ${quoted(word)}, so its default applies`,
        "write true or false",
      );
    return undefined;
  }

  /** Reads a list that is separated by commas or line ends. */
  list(key: string): string[] {
    return (this.text(key) ?? "").split(/[,\n]/).map(javaTrim).filter(Boolean);
  }

  invalid(key: string, fix: string): undefined {
    const text = this.text(key) ?? "";
    const advice = text.includes("${") ? "define that variable, or write its value out" : fix;
    this.report("error", key, "invalid-value", `${key} cannot be ${quoted(text)}`, advice);
    return undefined;
  }

  report(severity: Severity, key: string, code: string, message: string, fix?: string): void {
    const position = this.configuration.property(key)?.position;
    this.#diagnostics.set(`${key} ${code} ${message}`, { code, severity, message, fix, key, ...position });
  }

  notModelled(key: string, consequence: string): void {
    this.report("info", key, "setting-not-modelled", `${key} is read but not modelled: ${consequence}`);
  }
}
