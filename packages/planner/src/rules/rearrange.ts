import { asMatrix, cells, type Instruction, isMatrix, memoryBytes, type Operand } from "@plancast/ir";
import type { Draft, Lowering, PlacementInput, PlacementRule, Surroundings, Term } from "../placement-rule.js";
import { liftSwappedProduct } from "./products.js";
import {
  canBroadcast,
  constant,
  dense,
  fitsWith,
  type Input,
  inputBytes,
  isList,
  isOneBlock,
  isSame,
  isZero,
  madeBy,
  madeOnlyBy,
  mapOrJoin,
  ON_CLUSTER,
  ON_DRIVER,
  operand,
  plannedFor,
  result,
  rule,
  termAt,
  transpose,
  wasOnCluster,
} from "./shared.js";

const append = rule("append", {
  onCluster(input) {
    if (input.inputs.some(({ kind }) => kind === "list")) return undefined;
    if (input.params.nary || input.inputs.length !== 2) return {};
    const { along } = input.params;
    const [first, second] = [operand(input), operand(input, 1)];
    const isFrame = first.kind === "frame";
    const isNarrow = second[along] <= input.blockSize && !(isFrame && along === "rows");
    if (isNarrow && canBroadcast(input, memoryBytes(dense(second)))) return { method: "map", broadcast: [1] };
    if (isFrame || first[along] + second[along] <= input.blockSize) return { method: "reduce" };
    return { method: first[along] % input.blockSize === 0 ? "aligned" : "general" };
  },
});

/** All the non-zeros may lie in the range. */
function fullestRange(input: Input) {
  return { ...result(input), nnz: Math.min(cells(result(input)), operand(input).nnz) };
}

const index = rule("index", {
  onCluster: (input) => (isList(input) ? undefined : { resultOnDriver: isOneBlock(result(input), input) }),
  ...plannedFor(fullestRange),
});

const assignIndex = rule("assignIndex", {
  onCluster(input) {
    if (isList(input)) return undefined;
    const [target, part] = [operand(input), operand(input, 1)];
    // Where the two have the same blocks, either may travel.
    const isAligned =
      (target.rows === part.rows && target.cols <= input.blockSize) ||
      (target.cols === part.cols && target.rows <= input.blockSize);
    const sendsTarget = isAligned && target.kind === "matrix" && memoryBytes(target) < memoryBytes(part);
    return canBroadcast(input, memoryBytes(part)) ? { method: "map", broadcast: [sendsTarget ? 0 : 1] } : {};
  },
  // The cluster puts only matrices into a matrix.
  lower(input, { site, emit }) {
    const value = termAt(input, 1);
    if (site === "driver" || value.value.kind !== "scalar") return undefined;
    const { kind } = operand(input);
    const single = { ...asMatrix(value.value), kind };
    const cell = emit({ op: "cast", terms: [value], params: { to: kind }, result: single, placement: ON_DRIVER });
    return emit({
      op: "assignIndex",
      terms: input.terms.with(1, cell),
      params: input.params,
      result: result(input),
      site,
    });
  },
  lift(assignment, around) {
    const [scalar] = madeOnlyBy("cast", assignment.inputs[1], around)?.inputs ?? [];
    if (!scalar || !wasOnCluster(assignment) || around.isMatrix(scalar)) return undefined;
    return { ...assignment, inputs: assignment.inputs.with(1, scalar) };
  },
});

/** The cluster needs the new position of each row: the running count of the rows that stay, and 0 for the others. */
function lowerRemoveEmpty(input: PlacementInput<{ margin: "rows" | "cols" }>, lowering: Lowering): Term | undefined {
  if (lowering.site === "driver") return undefined;
  const { emit } = lowering;
  const { margin } = input.params;
  const x = operand(input);
  const vector = margin === "rows" ? dense(x, x.rows, 1) : dense(x, 1, x.cols);
  const kept = { ...vector, nnz: result(input)[margin] };
  let selection = input.terms[1];
  if (!selection) {
    const terms = [termAt(input), constant(0)];
    selection = emit({ op: "binary", terms, params: { fn: "!=" }, result: x, placement: ON_CLUSTER });
    if (cells(x) > cells(vector)) {
      const params = { fn: "max", direction: margin };
      selection = emit({ op: "aggregate", terms: [selection], params, result: kept, site: "cluster" });
    }
  }
  const column = margin === "rows" ? selection : transpose(selection, lowering);
  const counted = emit({
    op: "cumulative",
    terms: [column],
    params: { fn: "sum" },
    result: dense(asMatrix(column.value)),
  });
  const counts = margin === "rows" ? counted : transpose(counted, lowering);
  const positions = emit({ op: "binary", terms: [counts, selection], params: { fn: "*" }, result: kept });
  const length = { kind: "scalar", basis: "typical" } as const;
  emit({ op: "aggregate", terms: [counts], params: { fn: "max", direction: "all" }, result: length });
  const { broadcast } = mapOrJoin(input, 1, vector);
  const placement = { ...ON_CLUSTER, ...(broadcast && { broadcast }) };
  return emit({
    op: "removeEmpty",
    terms: [termAt(input), positions],
    params: { margin },
    result: result(input),
    placement,
  });
}

function liftRemoveEmpty(removal: Instruction, around: Surroundings): Draft | undefined {
  const [x, positions] = removal.inputs;
  const [counts, selection] = madeBy("binary", positions, around)?.inputs ?? [];
  if (!x || !selection || !wasOnCluster(removal)) return undefined;
  for (const reader of around.readersOf(counts) ?? []) if (reader.op === "aggregate") around.drop(reader);
  return { ...removal, inputs: marksNonZeros(selection, x, around) ? [x] : [x, selection] };
}

function marksNonZeros(selection: Operand, x: Operand, around: Surroundings): boolean {
  const maximum = madeBy("aggregate", selection, around);
  const test = madeBy("binary", maximum?.params?.fn === "max" ? maximum.inputs[0] : selection, around);
  return test?.params?.fn === "!=" && isSame(test.inputs[0], x) && isZero(test.inputs[1]);
}

export const rearrangeRules: readonly PlacementRule[] = [
  append,
  index,
  assignIndex,
  rule("transpose", { lift: liftSwappedProduct }),
  rule("removeEmpty", {
    // Nothing may be empty.
    fitsDriver: (input) => input.limits.fitsDriver(inputBytes(input) + memoryBytes(operand(input))),
    lower: lowerRemoveEmpty,
    lift: liftRemoveEmpty,
  }),
  rule("sort", { fitsDriver: (input) => fitsWith(input, 4 * operand(input).rows) }),
  rule("reshape", { onCluster: ({ inputs }) => (isMatrix(inputs[0]) ? {} : undefined) }),
  ...(["reverse", "roll", "diag", "triangle", "expand"] as const).map((op) => rule(op)),
];
