import * as z from "zod";
import { defineInstruction, type InferredMatrix } from "../registry.js";
import { density } from "../sizes.js";
import { asMatrix, asNumber, isMatrix, type Value } from "../values.js";
import { checkCellwise, checkSameShape } from "./checks.js";
import { foldBinary, foldUnary } from "./constant-folding.js";
import {
  BINARY_FUNCTIONS,
  type BinaryFunction,
  binaryFunctions,
  UNARY_FUNCTIONS,
  unaryFunctions,
} from "./scalar-functions.js";
import { NO_PARAMS, shapeOf } from "./shapes.js";

/** Stand-ins for "some cell that is not zero", chosen so that no function cancels them. */
const [SOME_LEFT, SOME_RIGHT] = [7, 3];
/** The share of cells that pass a comparison which only the data decides. */
const SELECTIVITY = 0.5;
const COMPARISONS: ReadonlySet<string> = new Set(["==", "<", "<=", ">", ">="]);
const RISING_UNARY: ReadonlySet<string> = new Set(["abs", "round", "ceil", "floor", "sqrt"]);
const RISING_BINARY: ReadonlySet<string> = new Set(["+", "*", "min", "max", "*2"]);
const RISING_IN_LEFT: ReadonlySet<string> = new Set(["-", "/", "%/%"]);

/** The shape that operands broadcast to. A column against a row gives their outer product. */
function broadcastShape(operands: readonly Value[]): InferredMatrix {
  const matrices = operands.filter(isMatrix);
  return {
    kind: matrices[0]?.kind,
    rows: matrices.reduce((most, { rows }) => Math.max(most, rows), 0),
    cols: matrices.reduce((most, { cols }) => Math.max(most, cols), 0),
  };
}

function shareOf(operand: Value | undefined): number {
  return isMatrix(operand) ? density(operand) : Number(asNumber(operand) !== 0);
}

/** Tries the function on zero and non-zero cells, and takes the denser of independent and nested patterns. */
function binaryDensity(fn: BinaryFunction, left: Value | undefined, right: Value | undefined): number {
  const yields = (x: number, y: number) => {
    if (COMPARISONS.has(fn) && x !== 0 && y !== 0) return SELECTIVITY;
    // 0 / 0 is left out: scripts guard against it.
    return Number(Boolean(BINARY_FUNCTIONS[fn](x, y)));
  };
  const [x, y] = [asNumber(left) ?? SOME_LEFT, asNumber(right) ?? SOME_RIGHT];
  const [leftShare, rightShare] = [shareOf(left), shareOf(right)];
  const givenOverlap = (both: number) =>
    both * yields(x, y) +
    (leftShare - both) * yields(x, 0) +
    (rightShare - both) * yields(0, y) +
    (1 - leftShare - (rightShare - both)) * yields(0, 0);
  const nested = givenOverlap(Math.min(leftShare, rightShare));
  return left === right ? nested : Math.max(givenOverlap(leftShare * rightShare), nested);
}

/** A column against a row, one of which counts 1, 2, 3 …, matches once for each cell of the other. */
function oneHotDensity(left: Value | undefined, right: Value | undefined): number | undefined {
  if (!isMatrix(left) || !isMatrix(right) || left.cols !== 1 || right.rows !== 1) return undefined;
  const length = right.largest === right.cols ? right.cols : left.largest === left.rows ? left.rows : 0;
  return length > 1 ? 1 / length : undefined;
}

function binaryLargest(fn: BinaryFunction, left: Value | undefined, right: Value | undefined): number | undefined {
  if (typeof BINARY_FUNCTIONS[fn](1, 1) === "boolean") return 1;
  const [x, y] = [left, right].map((operand) => (isMatrix(operand) ? operand.largest : asNumber(operand)));
  if (fn === "%%") return y === undefined ? undefined : y - 1;
  if (x === undefined || y === undefined) return fn === "min" ? (x ?? y) : undefined;
  if (fn === "-" && isMatrix(right)) return x;
  const rises = RISING_BINARY.has(fn) || (RISING_IN_LEFT.has(fn) && !isMatrix(right));
  return rises && y >= 0 ? Number(BINARY_FUNCTIONS[fn](x, y)) : undefined;
}

const unary = defineInstruction({
  name: "unary",
  params: z.strictObject({ fn: z.enum(unaryFunctions) }),
  arity: [1, 1],
  foldsConstants: true,
  infer({ inputs: [x], params: { fn } }) {
    if (x?.kind === "scalar") return [foldUnary(fn, x)];
    const apply = UNARY_FUNCTIONS[fn];
    const { largest } = asMatrix(x);
    const isTest = fn === "!" || fn.startsWith("is");
    const nonZeroShare = fn === "!" ? 0 : shareOf(x);
    return [
      {
        ...shapeOf(x),
        density: nonZeroShare + (apply(0) === 0 ? 0 : 1 - shareOf(x)),
        largest: isTest ? 1 : largest !== undefined && RISING_UNARY.has(fn) ? apply(largest) : undefined,
      },
    ];
  },
});

/** `outer` says whether a column and a row are meant to give every pair. When absent, they may. */
const binary = defineInstruction({
  name: "binary",
  params: z.strictObject({ fn: z.enum(binaryFunctions), outer: z.boolean().optional() }),
  arity: [2, 2],
  foldsConstants: true,
  check: checkCellwise,
  infer({ inputs, params: { fn } }) {
    const [x, y] = inputs;
    if (x?.kind === "scalar" && y?.kind === "scalar") return [foldBinary(fn, x, y)];
    if (!inputs.some(isMatrix)) return [{ kind: "scalar" }];
    const share = (fn === "==" ? oneHotDensity(x, y) : undefined) ?? binaryDensity(fn, x, y);
    return [{ ...broadcastShape(inputs), density: share, largest: binaryLargest(fn, x, y) }];
  },
});

/** `+*` and `-*` are x ± y·z; `ifelse` is x ? y : z. */
const ternary = defineInstruction({
  name: "ternary",
  params: z.strictObject({ fn: z.enum(["+*", "-*", "ifelse"]) }),
  arity: [3, 3],
  foldsConstants: true,
  check: (input) => (input.params.fn === "ifelse" ? checkSameShape(input) : undefined),
  infer({ inputs, params: { fn } }) {
    const [x, y, z] = inputs;
    if (inputs.some(isMatrix)) {
      const [first, second, third] = [shareOf(x), shareOf(y), shareOf(z)];
      const share = fn === "ifelse" ? Math.min(first, second) + third : first + Math.min(second, third);
      return [{ ...broadcastShape(inputs), density: share }];
    }
    const [first, second, third] = inputs.map(asNumber);
    if (first === undefined) return [{ kind: "scalar" }];
    if (fn === "ifelse") {
      const chosen = first === 0 ? z : y;
      return chosen && x?.basis === "exact" ? [chosen] : [{ kind: "scalar", value: asNumber(chosen) }];
    }
    if (second === undefined || third === undefined) return [{ kind: "scalar" }];
    return [{ kind: "scalar", value: first + (fn === "+*" ? 1 : -1) * second * third }];
  },
});

const nary = defineInstruction({
  name: "nary",
  params: z.strictObject({ fn: z.enum(["+", "*", "min", "max"]) }),
  arity: [1, Infinity],
  foldsConstants: true,
  infer({ inputs, params: { fn } }) {
    const operands = inputs.flatMap((input) => (input.kind === "list" ? input.items : [input]));
    if (operands.some(isMatrix)) {
      const share = operands.map(shareOf).reduce((a, b) => (fn === "*" ? Math.min(a, b) : a + b));
      return [{ ...broadcastShape(operands), density: share }];
    }
    const numbers = operands.flatMap((operand) => asNumber(operand) ?? []);
    const allKnown = numbers.length > 0 && numbers.length === operands.length;
    return [{ kind: "scalar", value: allKnown ? numbers.reduce((a, b) => BINARY_FUNCTIONS[fn](a, b)) : undefined }];
  },
});

/** Inputs: target, pattern, replacement. */
const replace = defineInstruction({
  name: "replace",
  params: NO_PARAMS,
  arity: [3, 3],
  infer({ inputs: [target, pattern, replacement] }) {
    const fillsZeros = asNumber(pattern) === 0 && asNumber(replacement) !== 0;
    return [{ ...shapeOf(target), density: fillsZeros ? 1 : shareOf(target), largest: asMatrix(target).largest }];
  },
});

/** A distribution function or its inverse. Inputs: the point, then the distribution's parameters. */
const distribution = defineInstruction({
  name: "distribution",
  params: z.strictObject({ inverse: z.boolean() }),
  infer: ({ inputs: [x] }) => [isMatrix(x) ? { ...shapeOf(x), density: 1 } : { kind: "scalar" }],
});

export const elementwiseInstructions = { unary, binary, ternary, nary, replace, distribution };
