import { InvalidArgumentError } from "commander";

/** A parser for a number in a range, which says what it expects when it refuses. */
export function numberIn(least: number, most: number, expected: string, isWhole = false): (text: string) => number {
  return (text) => {
    const value = /^\s*(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give ${expected}.`);
  };
}

export const amount = numberIn(0, Number.MAX_VALUE, "a number of 0 or more, without a unit");
export const count = numberIn(0, Number.MAX_SAFE_INTEGER, "a whole number of 0 or more", true);
export const positive = numberIn(1, Number.MAX_SAFE_INTEGER, "a whole number above 0, such as 5000 or 5e6", true);
export const factor = numberIn(1e-9, 1e9, "a number above 0, such as 3 or 0.5");
export const fraction = numberIn(0, 1, "a number from 0 to 1, such as 0.05");

export function matrixSize(text: string): { rows: number; cols: number } {
  const length = numberIn(1, Number.MAX_SAFE_INTEGER, "rows and columns, such as 1000000x50", true);
  const [, rows = "", cols = ""] = /^(.*?)[x×](.*)$/i.exec(text) ?? [];
  return { rows: length(rows), cols: length(cols) };
}

/** For an option that is repeated as `TARGET=VALUE`. */
export function byTarget<Value>(parse: (text: string) => Value) {
  return (text: string, earlier: Record<string, Value> = {}): Record<string, Value> => {
    const equals = text.lastIndexOf("=");
    if (equals < 1)
      throw new InvalidArgumentError("Give it as TARGET=VALUE. The report lists the targets under Assumptions.");
    return { ...earlier, [text.slice(0, equals)]: parse(text.slice(equals + 1)) };
  };
}

export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** For an option that takes several names, between commas or by being repeated. */
export function names(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())].filter(Boolean);
}

/** As with SystemDS's `-nvargs`, the value may hold a further `=`. */
export function scriptArgument(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^\$?([A-Za-z]\w*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give it as NAME=VALUE, and name the script before -nvargs.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`Give ${name} only once.`);
  return { ...earlier, [name]: value };
}
