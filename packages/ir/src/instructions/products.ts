import * as z from "zod";
import { defineInstruction, type InferredMatrix } from "../registry.js";
import { density, type MatrixStats, transposed } from "../sizes.js";
import { asLiteral, asMatrix, type Value } from "../values.js";
import { checkProduct } from "./checks.js";
import { anyNonZero, DATA_DEPENDENT, extentFrom, NO_PARAMS, shapeOf } from "./shapes.js";

/** A cell of the product is zero when every non-zero of the sparser side meets a zero of the other. */
function product(left: MatrixStats, right: MatrixStats): InferredMatrix {
  const [sparser, denser] = [Math.min(density(left), density(right)), Math.max(density(left), density(right))];
  const meetings = sparser * left.cols;
  return {
    rows: left.rows,
    cols: right.cols,
    density: meetings < 1 ? meetings * denser : anyNonZero(denser, meetings),
  };
}

const matmul = defineInstruction({
  name: "matmul",
  params: z.strictObject({ transposeLeft: z.boolean().optional() }),
  arity: [2, 2],
  check: checkProduct,
  infer: ({ inputs: [left, right], params }) => [
    product(params.transposeLeft ? transposed(asMatrix(left)) : asMatrix(left), asMatrix(right)),
  ],
});

/** `left` is t(X) %*% X, and `right` is X %*% t(X). */
const tsmm = defineInstruction({
  name: "tsmm",
  params: z.strictObject({ side: z.enum(["left", "right"]) }),
  arity: [1, 1],
  infer({ inputs: [input], params: { side } }) {
    const x = side === "left" ? transposed(asMatrix(input)) : asMatrix(input);
    const gram = product(x, transposed(x));
    return [{ ...gram, density: Math.max(gram.density ?? 1, x.nnz > 0 ? 1 / x.rows : 0) }];
  },
});

/** t(X) %*% (X %*% v). Inputs: X, v, then optional weights of the inner product, or targets that it `subtracts`. */
const mmchain = defineInstruction({
  name: "mmchain",
  params: z.strictObject({ subtracts: z.boolean().optional() }),
  arity: [2, 3],
  infer: ({ inputs: [x] }) => [{ rows: asMatrix(x).cols, cols: 1 }],
});

/** Moves rows to new positions. Inputs: a column of positions, the matrix, the rows of the result. */
const permute = defineInstruction({
  name: "permute",
  params: NO_PARAMS,
  arity: [3, 3],
  sizeInputs: [2],
  infer({ inputs: [positions, x, rows] }) {
    const kept = { assumed: Math.ceil(asMatrix(positions).nnz), because: "it is the number of selected rows" };
    return [{ ...shapeOf(x), rows: extentFrom(rows, kept) }];
  },
});

// The fused operators take a sparse X and factors U and V, and compute U %*% t(V) only where X is not zero.

/** Weighted squared loss. A fourth input holds weights; without any, every cell counts. */
const wsloss = defineInstruction({
  name: "wsloss",
  params: z.strictObject({ weights: z.enum(["none", "nonZeros", "post", "pre"]) }),
  arity: [3, 4],
  infer: () => [DATA_DEPENDENT],
});

const wcemm = defineInstruction({ name: "wcemm", params: NO_PARAMS, arity: [3, 4], infer: () => [DATA_DEPENDENT] });

const wsigmoid = defineInstruction({
  name: "wsigmoid",
  params: NO_PARAMS,
  arity: [3, 3],
  infer: ({ inputs: [x] }) => [shapeOf(x)],
});

const wumm = defineInstruction({ ...wsigmoid, name: "wumm" });

/** `left` and `right` go on to multiply by U or by V. */
const wdivmm = defineInstruction({
  name: "wdivmm",
  params: z.strictObject({ side: z.enum(["left", "right", "none"]) }),
  arity: [3, 4],
  infer({ inputs: [input, u], params: { side } }) {
    const x = asMatrix(input);
    return [side === "none" ? shapeOf(x) : { rows: side === "left" ? x.cols : x.rows, cols: asMatrix(u).cols }];
  },
});

/** The length of every index of an einsum such as `ij,jk->ik`, and the indexes of its result. */
export function einsumIndexes([equation, ...operands]: readonly Value[]) {
  const [inputText = "", outputText = ""] = String(asLiteral(equation) ?? "")
    .replaceAll(" ", "")
    .split("->");
  const terms = inputText.split(",").map((term) => [...term]);
  const lengths = new Map<string, number>();
  terms.forEach((term, position) => {
    const { rows, cols } = asMatrix(operands[position]);
    term.forEach((index, axis) => {
      lengths.set(index, term.length === 1 ? rows * cols : axis === 0 ? rows : cols);
    });
  });
  return { terms, output: [...outputText], lengths };
}

/** Inputs: the equation, then its operands. */
const einsum = defineInstruction({
  name: "einsum",
  params: NO_PARAMS,
  arity: [2, Infinity],
  infer({ inputs }) {
    const { output, lengths } = einsumIndexes(inputs);
    const [rows, cols] = output.map((index) => lengths.get(index) ?? 1);
    return [rows === undefined ? DATA_DEPENDENT : { rows, cols: cols ?? 1 }];
  },
});

export const productInstructions = { matmul, tsmm, mmchain, permute, wsloss, wcemm, wsigmoid, wumm, wdivmm, einsum };
