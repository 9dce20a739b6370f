import { InputError } from "@plancast/diagnostics";

/** Java's `Long.MAX_VALUE` as a double. Hadoop writes it where a limit is unbounded. */
export const JAVA_LONG_MAX = 2 ** 63;
const JAVA_INT_MAX = 2 ** 31 - 1;

/** Returns `value` if it is unbounded or small enough for a double to hold exactly, and otherwise throws. */
export function requireExact(value: number): number {
  const size = Math.abs(value);
  if (size <= Number.MAX_SAFE_INTEGER || size === Infinity) return value;
  throw inexactError(value);
}

function inexactError(value: number): Error {
  if (Number.isNaN(value)) return new RangeError("the difference of two unbounded resource quantities is undefined");
  return overflowError(value);
}

export function overflowError(value: number | string): InputError {
  return new InputError({
    code: "resource-overflow",
    message: `the resource quantity ${value} is beyond 2^53 - 1, the largest that is exact`,
    fix: "use smaller quantities, or give the resource type a larger unit",
  });
}

/**
 * Rounds toward zero as Java's cast to `long` does, with NaN as 0. `Infinity` stays unbounded. Throws an `InputError`
 * for a finite result beyond 2^53 - 1.
 */
export function truncateToQuantity(value: number): number {
  return requireExact(Math.trunc(value) || 0);
}

/** Java's narrowing of a quantity to an `int`, as Hadoop does it: capped at 2^31 - 1. */
export function narrowToInt(quantity: number): number {
  return Math.min(quantity, JAVA_INT_MAX);
}

/** Hadoop's integer `(a + b - 1) / b`: the ceiling for positive operands, and 0 when the divisor is 0. */
export function ceilDivide(dividend: number, divisor: number): number {
  if (divisor === 0) return 0;
  // The sum could pass 2^53 where the quotient does not.
  if (dividend >= 0 && divisor > 0) return Math.ceil(dividend / divisor);
  return truncateToQuantity(requireExact(dividend + (divisor - 1)) / divisor);
}

/** Divides by a Java `float`. The quotient is rounded to single precision, and then rounded up. */
export function ceilDivideFloat(dividend: number, divisor: number): number {
  const single = Math.fround(divisor);
  return single === 0 ? 0 : truncateToQuantity(Math.ceil(Math.fround(Math.fround(dividend) / single)));
}

export function floorDivide(dividend: number, divisor: number): number {
  if (divisor === 0) throw new RangeError("a resource quantity cannot be divided by zero");
  return truncateToQuantity(dividend / divisor);
}

export function roundUpToStep(quantity: number, step: number): number {
  const rounded = Math.ceil(quantity / step) * step;
  const isPlain = step > 0 && rounded > 0 && rounded <= Number.MAX_SAFE_INTEGER;
  return isPlain ? rounded : truncateToQuantity(ceilDivide(quantity, step) * step);
}

export function roundDownToStep(quantity: number, step: number): number {
  const rounded = Math.trunc(quantity / step) * step;
  return rounded > 0 && rounded <= Number.MAX_SAFE_INTEGER
    ? rounded
    : truncateToQuantity(floorDivide(quantity, step) * step);
}

/** Replaces `Infinity` with Hadoop's finite "unbounded", so that shares stay ordered and unbounded / unbounded is 1. */
export function asJavaLong(quantity: number): number {
  return quantity === Infinity ? JAVA_LONG_MAX : quantity;
}

/** A quotient of two Java `float`s, with 0/0 as 0. */
export function floatRatio(dividend: number, divisor: number): number {
  if (dividend === 0 && divisor === 0) return 0;
  return Math.fround(Math.fround(asJavaLong(dividend)) / Math.fround(asJavaLong(divisor)));
}

export function compareNumbers(a: number, b: number): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
