import { cells, density, type Instruction, isMatrix, type MatrixValue, type Value } from "@plancast/ir";
import type { Draft, Lowering, PlacementInput, PlacementRule, Surroundings, Term } from "../placement-rule.js";
import {
  constant,
  dense,
  fitsWith,
  type Input,
  inputBytes,
  isOneBlock,
  isOnlyReaderOnCluster,
  isSame,
  isZero,
  madeOnlyBy,
  mapOrJoin,
  ON_CLUSTER,
  ON_DRIVER,
  operand,
  plannedFor,
  result,
  rule,
  sourceIf,
  termAt,
  wasOnCluster,
} from "./shared.js";

type Binary = PlacementInput<{ fn: string }>;

const WITHOUT_MAP_FORM: readonly string[] = ["^2", "*2", "-nz", "log", "log_nz"];

function isScalarOrShortVector(value: Value | undefined, input: Input): boolean {
  return !isMatrix(value) || (Math.min(value.rows, value.cols) === 1 && isOneBlock(value, input));
}

/** Whether the right side is a vector that is applied across the left, or makes an outer product with it. */
function spreadsVector(input: Input, position: number): boolean {
  const [left, right] = [input.inputs[0], input.inputs[position]];
  if (!isMatrix(left) || !isMatrix(right)) return false;
  const isOuter = left.cols === 1 && right.rows === 1 && left.rows > 1 && right.cols > 1;
  return isOuter || (right.cols === 1 && left.cols > 1) || (right.rows === 1 && left.rows > 1);
}

/** X / rowSums(X) and its like take one pass where each block holds whole rows, or whole columns. */
function normalize(input: Binary, { emit }: Lowering): Term | undefined {
  const aggregate = sourceIf(termAt(input, 1), "aggregate");
  if (!aggregate || !isSame(termAt(aggregate).operand, termAt(input).operand)) return undefined;
  const { direction } = aggregate.params;
  const length = direction === "rows" ? operand(input).cols : direction === "cols" ? operand(input).rows : 0;
  if (length <= 1 || length > input.blockSize) return undefined;
  const params = { fn: input.params.fn, by: aggregate.params };
  return emit({ op: "rowNormalize", terms: [termAt(input)], params, result: result(input), placement: ON_CLUSTER });
}

/** The driver computes (X > 0) * Y without building the mask. */
function reluGradient(input: Binary, { emit }: Lowering): Term | undefined {
  const mask = sourceIf(termAt(input), "binary");
  const [x, y] = [operand(input), input.inputs[1]];
  if (input.params.fn !== "*" || mask?.params.fn !== ">" || !isZero(termAt(mask, 1).operand)) return undefined;
  if (!isMatrix(y) || x.rows !== y.rows || x.cols !== y.cols || Math.min(x.rows, x.cols) === 1) return undefined;
  const terms = [termAt(mask), termAt(input, 1)];
  return emit({
    op: "channelwise",
    terms,
    params: { fn: "reluGradient" },
    result: result(input),
    placement: ON_DRIVER,
  });
}

const NON_ZERO_IF_EITHER: readonly string[] = ["+", "-", "<", ">", "!=", "min", "max", "||"];

/** SystemDS plans for the most non-zeros that two matrices can give (OptimizerUtils.getBinaryOpSparsity). */
function densestResult(input: Binary): MatrixValue {
  const inferred = result(input);
  const [left, right] = input.inputs;
  if (!isMatrix(left) || !isMatrix(right)) return inferred;
  const { fn } = input.params;
  const [a, b] = [density(left), density(right)];
  const unionOrAll = NON_ZERO_IF_EITHER.includes(fn) ? a + b : fn === "/" ? a + 1 - b : 1;
  const most = fn === "*" || fn === "&&" ? Math.min(a, b) : ["%%", "^", "-nz", "log_nz"].includes(fn) ? a : unionOrAll;
  return { ...inferred, nnz: Math.max(inferred.nnz, Math.min(1, most) * cells(inferred)) };
}

const binary = rule("binary", {
  ...plannedFor(densestResult),
  onCluster: (input) =>
    spreadsVector(input, 1) && !WITHOUT_MAP_FORM.includes(input.params.fn)
      ? mapOrJoin(input, 1, dense(operand(input, 1)))
      : {},
  followsInput(input) {
    const [isLeftShort, isRightShort] = input.inputs.map((value) => isScalarOrShortVector(value, input));
    const large = isLeftShort ? 1 : 0;
    return (
      isLeftShort !== isRightShort &&
      isOnlyReaderOnCluster(termAt(input, large)) &&
      !isOneBlock(operand(input, large), input)
    );
  },
  lower: (input, lowering) => (lowering.site === "cluster" ? normalize : reluGradient)(input, lowering),
});

/** SystemDS never plans for a function to make zeros. */
function densestOfUnary(input: Input): MatrixValue {
  return { ...result(input), nnz: Math.max(result(input).nnz, operand(input).nnz) };
}

/** The cluster returns a full aggregate as a single cell. */
function liftCast(cast: Instruction, around: Surroundings): Draft | undefined {
  const aggregate = cast.params?.to === "scalar" ? madeOnlyBy("aggregate", cast.inputs[0], around) : undefined;
  return wasOnCluster(aggregate) && aggregate?.params?.direction === "all" ? aggregate : undefined;
}

export const elementwiseRules: readonly PlacementRule[] = [
  binary,
  rule("unary", {
    ...plannedFor(densestOfUnary),
    followsInput: (input) => isOnlyReaderOnCluster(termAt(input)),
  }),
  // SystemDS takes the result of X + s * Y for empty when it places that instruction.
  rule("ternary", {
    fitsDriver: (input) =>
      input.params.fn === "ifelse" ? fitsWith(input) : input.limits.fitsDriver(inputBytes(input)),
  }),
  rule("nary"),
  rule("replace"),
  rule("cast", {
    onCluster: ({ inputs, outputs }) => (isMatrix(inputs[0]) && isMatrix(outputs[0]) ? {} : undefined),
    lift: liftCast,
  }),
  rule("rowNormalize", {
    lift({ inputs, params: { fn = "/", by } = {} }) {
      const params = (by as Draft["params"]) ?? { fn: "sum", direction: "rows" };
      return { op: "binary", inputs: [...inputs, { op: "aggregate", inputs, params }], params: { fn } };
    },
  }),
  rule("channelwise", {
    onCluster: () => undefined,
    lift({ inputs: [x, y], params }) {
      if (params?.fn !== "reluGradient" || !x || !y) return undefined;
      const mask = { op: "binary", inputs: [x, constant(0).operand], params: { fn: ">" } };
      return { op: "binary", inputs: [mask, y], params: { fn: "*" } };
    },
  }),
];
