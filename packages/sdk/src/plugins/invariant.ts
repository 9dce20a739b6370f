import { InputError } from "@plancast/diagnostics";

export function insist(holds: boolean, code: string, message: string, fix: string): void {
  if (!holds) throw new InputError({ code, message, fix });
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Calls twice, and gives the result. */
export function repeatable<Result>(what: string, call: () => Result): Result {
  const first = call();
  const fix = "let it depend on its input alone: no counter, clock or random number";
  insist(isSame(first, call()), "not-repeatable", `${what} differs between two calls with the same input`, fix);
  return first;
}

/** A change to the copy throws. */
export function frozenCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_, part) => Object.freeze(part));
}
