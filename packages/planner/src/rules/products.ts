import { blockedMemoryBytes, type Instruction, isMatrix, memoryBytes, type Operand, transposed } from "@plancast/ir";
import type { Draft, PlacementInput, PlacementRule, Surroundings } from "../placement-rule.js";
import { broadcastSide, lowerMatmul, matmulFits, matmulFollows, matmulForm, productBytes } from "./matmul.js";
import {
  canBroadcast,
  dense,
  denseBytes,
  type Input,
  isOneBlock,
  isSame,
  madeBy,
  madeOnlyBy,
  operand,
  result,
  rule,
  termAt,
  transpose,
  wasOnCluster,
} from "./shared.js";

/** Spark sends no more than this in one piece. */
const MAX_SINGLE_BROADCAST_BYTES = 2 ** 31;

const plannedResult = (input: Input) => dense(result(input));

/** A product that the cluster could not run fused is fused again, as the next cluster may. */
function liftMatmul(product: Instruction, around: Surroundings): Draft | undefined {
  const [left, right] = product.inputs;
  if (!left || !right || !wasOnCluster(product)) return undefined;
  const x = product.params?.transposeLeft ? left : madeBy("transpose", left, around)?.inputs[0];
  if (isSame(x, right)) return { op: "tsmm", inputs: [right], params: { side: "left" } };
  if (!x) {
    const isGram = isSame(left, madeBy("transpose", right, around)?.inputs[0]);
    return isGram ? { op: "tsmm", inputs: [left], params: { side: "right" } } : undefined;
  }
  return chainOf(x, right, around) ?? (x === left ? transposedProduct(x, right) : undefined);
}

function transposedProduct(x: Operand, y: Operand): Draft {
  return { op: "matmul", inputs: [{ op: "transpose", inputs: [x] }, y] };
}

/** t(X) %*% Y as one chain, where Y is X %*% v, w * (X %*% v), or X %*% v - y. */
function chainOf(x: Operand, y: Operand, around: Surroundings): Draft | undefined {
  const vectorIn = (inner: Operand | undefined) => {
    const product = madeBy("matmul", inner, around);
    const isPlain = product?.outputs[0]?.cols === 1 && !product.params?.transposeLeft;
    return isPlain && isSame(product.inputs[0], x) ? product.inputs[1] : undefined;
  };
  const direct = vectorIn(y);
  if (direct) return { op: "mmchain", inputs: [x, direct] };
  const combined = madeBy("binary", y, around);
  const subtracts = combined?.params?.fn === "-";
  if (!combined || !(subtracts || combined.params?.fn === "*")) return undefined;
  const [inner, extra] = subtracts ? combined.inputs : combined.inputs.toReversed();
  const vector = vectorIn(inner);
  if (!vector || !extra || !around.isMatrix(extra)) return undefined;
  return { op: "mmchain", inputs: [x, vector, extra], ...(subtracts && { params: { subtracts } }) };
}

/** t(t(Y) %*% X), with both transposes on the driver, stands for t(X) %*% Y where X is the larger. */
export function liftSwappedProduct(outer: Instruction, around: Surroundings): Draft | undefined {
  const product = wasOnCluster(outer) ? undefined : madeOnlyBy("matmul", outer.inputs[0], around);
  const inner = madeBy("transpose", product?.inputs[0], around);
  const [x, y] = [product?.inputs[1], inner?.inputs[0]];
  if (!x || !y || wasOnCluster(inner) || product?.placement?.method === "rmm") return undefined;
  const { rows: narrow, cols: shared } = inner?.outputs[0] ?? {};
  const wide = product?.outputs[0]?.cols;
  if (!narrow || !shared || !wide || wide * shared <= narrow * (shared + wide)) return undefined;
  return (wasOnCluster(product) ? chainOf(x, y, around) : undefined) ?? transposedProduct(x, y);
}

type Gram = PlacementInput<{ side: "left" | "right" }>;

/** The left factor of the product that a tsmm stands for. */
function gramFactor(input: Gram) {
  return input.params.side === "left" ? transposed(operand(input)) : operand(input);
}

/** tsmm2 broadcasts what lies beyond the first block, and is for matrices too large to broadcast whole. */
function suitsTwoBlocks(input: Gram): boolean {
  const { limits, blockSize } = input;
  const x = gramFactor(input);
  if (x.rows > 2 * blockSize || broadcastSide(x, transposed(x), input) !== undefined) return false;
  const rest = dense(x, x.rows - blockSize);
  const bytes = blockedMemoryBytes(rest, blockSize);
  return (
    bytes < MAX_SINGLE_BROADCAST_BYTES && limits.fitsBroadcast(bytes) && limits.fitsDriver(memoryBytes(rest) + bytes)
  );
}

const tsmm = rule("tsmm", {
  rereadsInput: true,
  onCluster: (input) => (isOneBlock(result(input), input) ? {} : { method: "tsmm2" }),
  plannedResult,
  // Only t(X) %*% X is computed without a transposed copy, and of a vector SystemDS counts one anyway.
  fitsDriver(input) {
    const x = operand(input);
    const copyBytes = input.params.side === "left" && x.cols > 1 ? 0 : memoryBytes(transposed(x));
    return input.limits.fitsDriver(memoryBytes(x) + copyBytes + productBytes(result(input)));
  },
  lower(input, lowering) {
    if (lowering.site === "driver" || isOneBlock(result(input), input) || suitsTwoBlocks(input)) return undefined;
    const [x, flipped] = [termAt(input), transpose(termAt(input), lowering)];
    const terms = input.params.side === "left" ? [flipped, x] : [x, flipped];
    return lowering.emit({ op: "matmul", terms, result: result(input), site: "cluster" });
  },
});

const mmchain = rule("mmchain", {
  rereadsInput: true,
  onCluster: () => ({ broadcast: [1, 2] }),
  plannedResult,
  lower(input, lowering) {
    const x = operand(input);
    const [matrix, vector, extra] = [termAt(input), termAt(input, 1), input.terms[2]];
    const vectorBytes = denseBytes(x.cols, 1) + (extra ? denseBytes(x.rows, 1) : 0);
    if (lowering.site === "driver" || (x.cols <= input.blockSize && canBroadcast(input, vectorBytes))) return undefined;
    const column = dense(x, x.rows, 1);
    let inner = lowering.emit({ op: "matmul", terms: [matrix, vector], result: column });
    if (extra) {
      const [fn, terms] = input.params.subtracts ? ["-", [inner, extra]] : ["*", [extra, inner]];
      inner = lowering.emit({ op: "binary", terms, params: { fn }, result: column });
    }
    const terms = [transpose(matrix, lowering), inner];
    return lowering.emit({ op: "matmul", terms, result: result(input), site: "cluster" });
  },
});

/** The map form broadcasts both factors. The reduce form joins a fourth matrix, and the factors that do not fit. */
const fused = (op: "wsloss" | "wcemm" | "wsigmoid" | "wumm" | "wdivmm") =>
  rule(op, {
    onCluster(input) {
      const [u, v] = [memoryBytes(dense(operand(input, 1))), memoryBytes(dense(operand(input, 2)))];
      const first = canBroadcast(input, u) ? [1] : [];
      const takesSecond = input.limits.fitsBroadcast(v + first.length * u) && input.limits.fitsDriver(2 * v);
      const broadcast = takesSecond ? [...first, 2] : first;
      const method = broadcast.length === 2 && !isMatrix(input.inputs[3]) ? "map" : "reduce";
      return { method, ...(broadcast.length > 0 && { broadcast }) };
    },
  });

export const productRules: readonly PlacementRule[] = [
  rule("matmul", {
    onCluster: matmulForm,
    plannedResult,
    fitsDriver: matmulFits,
    followsInput: matmulFollows,
    lower: lowerMatmul,
    lift: liftMatmul,
  }),
  tsmm,
  mmchain,
  rule("permute", { onCluster: () => ({ broadcast: [0] }) }),
  ...(["wsloss", "wcemm", "wsigmoid", "wumm", "wdivmm"] as const).map(fused),
];
