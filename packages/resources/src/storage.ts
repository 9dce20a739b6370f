// How vectors are stored. To a caller a vector is an ordinary array of numbers, but it can hide one more thing:
//
// - Its resource types, in a private field. Equality checks, JSON and `console.log` do not see a private field, and
//   adding one costs far less than `Object.defineProperty`.
// - Or, if it is frozen, an unfrozen twin, which operations read instead. V8 cannot inline reads of a frozen array, and
//   one frozen operand would make an operation five to ten times slower for every later caller.
//
// V8 also slows down where it sees more than four layouts of array, so think twice before adding another.

type Quantities = readonly number[];

/**
 * The names and units of a registry's types, as in `Symbol.for("memory-mb (Mi), vcores, gpu")`. Registries with the same
 * types share one symbol, which is quicker to compare than text. A plain array has no signature, and suits any registry.
 */
export type Signature = symbol | undefined;

/** Every registry starts with these two types. A vector of length 2 has no others, so it needs no signature. */
const MANDATORY_TYPES = "memory-mb (Mi), vcores";
const MANDATORY_LENGTH = 2;

/** NaN makes V8 store an array as unboxed doubles, so that all vectors made here have the same layout. */
const BLANK: readonly number[] = [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];

/** A constructor that returns its argument makes a subclass add its private fields to that argument. */
class Identity {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: returning the argument is the purpose of this class
    return target;
  }
}

class Signed extends Identity {
  readonly #signature: symbol;

  constructor(vector: Quantities, signature: symbol) {
    super(vector);
    this.#signature = signature;
  }

  static readonly signatureOf = (vector: Quantities): Signature =>
    #signature in vector ? vector.#signature : undefined;
}

const readSignature = Signed.signatureOf;

/** The signature of a vector with custom types. Like the functions below, it takes the result of `readable`. */
export function signatureOf(vector: Quantities): Signature {
  return vector.length > MANDATORY_LENGTH ? readSignature(vector) : undefined;
}

/** The signature for the result of an operation on `a` and `b`. Throws a `RangeError` if their types differ. */
export function commonSignature(a: Quantities, b: Quantities): Signature {
  const { length } = a;
  if (length !== b.length) throwMismatch(a, b);
  return length > MANDATORY_LENGTH ? matchSignatures(a, b) : undefined;
}

/** A function of its own, so that the common case above stays small enough for V8 to inline. */
function matchSignatures(a: Quantities, b: Quantities): Signature {
  const ofA = readSignature(a);
  const ofB = readSignature(b);
  if (ofA === undefined) return ofB;
  if (ofB !== undefined && ofA !== ofB) throwMismatch(a, b);
  return ofA;
}

/** Like `commonSignature`, for one more operand. `signature` and `length` describe the earlier operands. */
export function extendSignature(signature: Signature, length: number, operand: Quantities): Signature {
  const own = signatureOf(operand);
  if (operand.length !== length || (own !== undefined && signature !== undefined && own !== signature)) {
    throw mismatchError(describe(signature, length), describe(own, operand.length));
  }
  return signature ?? own;
}

/**
 * The vector that an operation writes its result to: `out` if the caller gave one, or else a new vector. The
 * operation must fill every slot. A number in place of `out` is the index that `reduce` and `map` pass, and is ignored.
 */
export function prepareResult(out: number[] | number | undefined, length: number, signature: Signature): number[] {
  if (typeof out !== "object") return allocate(length, signature);
  const isReady = out.length === length && (signature === undefined || readSignature(out) === signature);
  if (!isReady) adopt(out, length, signature);
  return out;
}

/**
 * Whether two vectors have only memory and vcores. Most do, and then need neither a loop nor a signature. The common
 * operations handle them first, and leave other vectors to a function of their own, so that V8 can inline the short path.
 */
export function arePairs(a: Quantities, b: Quantities): boolean {
  return a.length === MANDATORY_LENGTH && b.length === MANDATORY_LENGTH;
}

/** `prepareResult` for a result with only memory and vcores. */
export function preparePair(out: number[] | number | undefined): number[] {
  return typeof out === "object" && out.length === MANDATORY_LENGTH
    ? out
    : prepareResult(out, MANDATORY_LENGTH, undefined);
}

/** A copy that cannot be modified. */
export function frozenCopy(vector: Quantities, signature = signatureOf(readable(vector))): readonly number[] {
  const twin = allocate(vector.length, signature);
  for (const [index, quantity] of vector.entries()) twin[index] = quantity;
  return Object.freeze(Object.defineProperty([...twin], "twin", { value: twin }));
}

/** The same quantities in an array that V8 reads quickly. Never return the result to a caller, who could modify it. */
export function readable(vector: Quantities & { readonly twin?: Quantities }): Quantities {
  return vector.twin ?? vector;
}

function allocate(length: number, signature: Signature): number[] {
  if (length <= MANDATORY_LENGTH) return [NaN, NaN];
  const blank = BLANK.slice(0, length);
  while (blank.length < length) blank.push(NaN);
  return sign(blank, signature);
}

function sign(vector: number[], signature: Signature): number[] {
  if (signature !== undefined) new Signed(vector, signature);
  return vector;
}

/** A plain `out` array, which may be empty, takes the result's types. An `out` of other types is an error. */
function adopt(out: number[], length: number, signature: Signature): void {
  if (out.length > 0) extendSignature(signature, length, readable(out));
  if (readSignature(out) === undefined && !Object.isFrozen(out)) sign(out, signature);
}

function throwMismatch(a: Quantities, b: Quantities): never {
  throw mismatchError(describe(signatureOf(a), a.length), describe(signatureOf(b), b.length));
}

function mismatchError(first: string, second: string): RangeError {
  return new RangeError(
    `a vector of ${first} cannot be combined with a vector of ${second}; make both from the same registry of resource types`,
  );
}

function describe(signature: Signature, length: number): string {
  const names = length === MANDATORY_LENGTH ? MANDATORY_TYPES : signature?.description;
  return names === undefined ? `${length} unnamed resource types` : `[${names}]`;
}
