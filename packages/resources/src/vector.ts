import { compareNumbers, requireExact, truncateToQuantity } from "./quantity.js";
import { arePairs, commonSignature, preparePair, prepareResult, readable, signatureOf } from "./storage.js";

/**
 * An amount of each resource type, as an array of whole numbers in the order of a `ResourceTypes` registry: MiB, vcores,
 * then any custom types. `Infinity` means unbounded.
 *
 * A vector that a registry made remembers its types, and so does every result computed from it. Combining or comparing
 * vectors of different types throws a `RangeError`. A plain array such as `[1024, 1, 0]` is also a vector, and is
 * compatible with any vector of its length. Spreading, `map`, `slice` and JSON all give plain arrays; `copy` and
 * `mapQuantities` keep the types.
 */
export type Vector = readonly number[];

/** A vector that may be modified, and so may be passed as `out`. */
export type MutableVector = number[];

/**
 * The optional last argument of an operation that returns a vector. Given a vector, the operation writes its result
 * there and allocates nothing. The vector may be one of the operands, and may be partly written after an error.
 *
 * A number is ignored. That lets you pass an operation straight to `reduce` or `map`, which add an index to each call.
 */
export type OutVector = MutableVector | number;

/** The index of `memory-mb`, in MiB, in every vector. */
export const MEMORY = 0;
/** The index of `vcores` in every vector. */
export const VCORES = 1;

const MAX_EXACT = Number.MAX_SAFE_INTEGER;

/** The length of two vectors that have been through `readable`. Throws a `RangeError` if their types differ. */
export function commonLength(a: Vector, b: Vector): number {
  commonSignature(a, b);
  return a.length;
}

/**
 * Throws a `RangeError` that names both lists of types if two vectors cannot be combined. Every operation in this
 * package makes the check itself. Call this function before you do your own arithmetic on the quantities.
 */
export function requireSameTypes(a: Vector, b: Vector): void {
  commonSignature(readable(a), readable(b));
}

/** Checks each quantity for overflow. For speed, `add` and `subtract` call this only if the total is too large. */
function requireAllExact(vector: MutableVector): MutableVector {
  for (let i = 0; i < vector.length; i++) requireExact(vector[i] as number);
  return vector;
}

/** A modifiable vector with the same quantities and resource types. */
export function copy(vector: Vector, out?: OutVector): MutableVector {
  vector = readable(vector);
  if (vector.length !== 2) return copyMany(vector, out);
  const result = preparePair(out);
  result[0] = vector[0] as number;
  result[1] = vector[1] as number;
  return result;
}

function copyMany(vector: Vector, out?: OutVector): MutableVector {
  const { length } = vector;
  const result = prepareResult(out, length, signatureOf(vector));
  for (let i = 0; i < length; i++) result[i] = vector[i] as number;
  return result;
}

/** Like `vector.map(change)`, but the result keeps the vector's resource types. `change` should return whole numbers. */
export function mapQuantities(vector: Vector, change: (quantity: number, index: number) => number): MutableVector {
  const result = copy(vector);
  for (let i = 0; i < result.length; i++) result[i] = change(result[i] as number, i);
  return result;
}

/**
 * `a + b`. Throws an `InputError` if a quantity would be beyond 2^53 - 1.
 *
 * @example
 * ```ts
 * add([1024, 1], [2048, 2]); // [3072, 3]
 * const containers: Vector[] = [[1024, 1], [2048, 2], [4096, 1]];
 * containers.reduce(add); // [7168, 4]
 * ```
 */
export function add(a: Vector, b: Vector, out?: OutVector): MutableVector {
  a = readable(a);
  b = readable(b);
  if (!arePairs(a, b)) return addMany(a, 1, b, out);
  const memory = (a[0] as number) + (b[0] as number);
  const vcores = (a[1] as number) + (b[1] as number);
  const result = out === a ? out : preparePair(out);
  result[0] = memory;
  result[1] = vcores;
  return Math.abs(memory) + Math.abs(vcores) <= MAX_EXACT ? result : requireAllExact(result);
}

/**
 * `a - b`. Quantities of the result may be negative.
 *
 * @example
 * ```ts
 * subtract([4096, 4], [1024, 1]); // [3072, 3]
 * ```
 */
export function subtract(a: Vector, b: Vector, out?: OutVector): MutableVector {
  a = readable(a);
  b = readable(b);
  if (!arePairs(a, b)) return addMany(a, -1, b, out);
  const memory = (a[0] as number) - (b[0] as number);
  const vcores = (a[1] as number) - (b[1] as number);
  const result = out === a ? out : preparePair(out);
  result[0] = memory;
  result[1] = vcores;
  return Math.abs(memory) + Math.abs(vcores) <= MAX_EXACT ? result : requireAllExact(result);
}

function addMany(a: Vector, sign: 1 | -1, b: Vector, out?: OutVector): MutableVector {
  const { length } = a;
  const signature = commonSignature(a, b);
  const result = prepareResult(out, length, signature);
  let magnitude = 0;
  for (let i = 0; i < length; i++) {
    const quantity = (a[i] as number) + sign * (b[i] as number);
    result[i] = quantity;
    magnitude += Math.abs(quantity);
  }
  return magnitude <= MAX_EXACT ? result : requireAllExact(result);
}

/** `-vector`. */
export function negate(vector: Vector, out?: OutVector): MutableVector {
  vector = readable(vector);
  const { length } = vector;
  const result = prepareResult(out, length, signatureOf(vector));
  for (let i = 0; i < length; i++) result[i] = 0 - (vector[i] as number);
  return result;
}

/** `vector × factor`, rounded toward zero. */
export function scaleDown(vector: Vector, factor: number, out?: OutVector): MutableVector {
  vector = readable(vector);
  const { length } = vector;
  const result = prepareResult(out, length, signatureOf(vector));
  for (let i = 0; i < length; i++) result[i] = truncateToQuantity((vector[i] as number) * factor);
  return result;
}

/** `vector × factor`, rounded up. */
export function scaleUp(vector: Vector, factor: number, out?: OutVector): MutableVector {
  vector = readable(vector);
  const { length } = vector;
  const result = prepareResult(out, length, signatureOf(vector));
  for (let i = 0; i < length; i++) result[i] = truncateToQuantity(Math.ceil((vector[i] as number) * factor));
  return result;
}

/** `base + vector × factor`, with the product rounded toward zero. */
export function addScaled(base: Vector, vector: Vector, factor: number, out?: OutVector): MutableVector {
  base = readable(base);
  vector = readable(vector);
  const { length } = base;
  const result = prepareResult(out, length, commonSignature(base, vector));
  for (let i = 0; i < length; i++) {
    result[i] = requireExact((base[i] as number) + truncateToQuantity((vector[i] as number) * factor));
  }
  return result;
}

/** The smaller quantity of each type. */
export function componentwiseMin(a: Vector, b: Vector, out?: OutVector): MutableVector {
  a = readable(a);
  b = readable(b);
  const { length } = a;
  const result = prepareResult(out, length, commonSignature(a, b));
  for (let i = 0; i < length; i++) result[i] = Math.min(a[i] as number, b[i] as number);
  return result;
}

/** The larger quantity of each type. */
export function componentwiseMax(a: Vector, b: Vector, out?: OutVector): MutableVector {
  a = readable(a);
  b = readable(b);
  const { length } = a;
  const result = prepareResult(out, length, commonSignature(a, b));
  for (let i = 0; i < length; i++) result[i] = Math.max(a[i] as number, b[i] as number);
  return result;
}

/**
 * Whether `room` has at least as much of every type as `vector`.
 *
 * @example
 * ```ts
 * fitsIn([4096, 2], [8192, 1]); // false: too few vcores
 * ```
 */
export function fitsIn(vector: Vector, room: Vector): boolean {
  vector = readable(vector);
  room = readable(room);
  if (!arePairs(vector, room)) return fitsInMany(vector, room);
  return !((vector[0] as number) > (room[0] as number) || (vector[1] as number) > (room[1] as number));
}

function fitsInMany(vector: Vector, room: Vector): boolean {
  const length = commonLength(vector, room);
  for (let i = 0; i < length; i++) if ((vector[i] as number) > (room[i] as number)) return false;
  return true;
}

/** Whether every quantity is the same. */
export function equals(a: Vector, b: Vector): boolean {
  return compareInOrder(a, b) === 0;
}

/** A total order, as -1, 0 or 1: by memory, then vcores, then the other types. */
export function compareInOrder(a: Vector, b: Vector): number {
  a = readable(a);
  b = readable(b);
  const length = commonLength(a, b);
  for (let i = 0; i < length; i++) if (a[i] !== b[i]) return compareNumbers(a[i] as number, b[i] as number);
  return 0;
}

/** Whether every quantity is zero. */
export function isNone(vector: Vector): boolean {
  vector = readable(vector);
  for (let i = 0; i < vector.length; i++) if (vector[i] !== 0) return false;
  return true;
}
