import {
  countedTo,
  fillerOf,
  haveSameSize,
  isMatrixNode,
  type Maybe,
  measures,
  numberOf,
  operandOf,
  operandsOf,
  sides,
  size,
  sole,
} from "../match.js";
import { constant, type Node } from "../node.js";
import { type Rule, rule } from "../rule.js";

function coversWhole(x: Maybe, [top, bottom, left, right]: readonly Node[]): boolean {
  const startsAtOne = numberOf(top) === 1 && numberOf(left) === 1;
  return isMatrixNode(x) && startsAtOne && measures(bottom, x, "rows") && measures(right, x, "cols");
}

/** Moves of cells that undo each other or have a direct form. */
export const rearrangeRules: readonly Rule[] = [
  rule("transpose", ({ inputs: [x] }) => operandOf(x, "transpose")),
  rule("reverse", ({ inputs: [x] }) => operandOf(x, "reverse")),
  // t(matrix(s, n, 1)) = matrix(s, 1, n)
  rule("transpose", ({ inputs: [x] }, make) => {
    const [rows, cols, ...rest] = operandsOf(sole(x), "fill");
    const isVector = size(x).rows === 1 || size(x).cols === 1;
    return x && rows && cols && isVector ? make.like(x, [cols, rows, ...rest]) : undefined;
  }),
  // t(cumsum(t(X))) = rowcumsum(X)
  rule("transpose", ({ inputs: [sums] }, make) => {
    const x = sums?.params.alongRows ? undefined : operandOf(operandOf(sole(sums), "cumulative", "sum"), "transpose");
    return x && make.node("cumulative", [x], { fn: "sum", alongRows: true });
  }),
  rule("index", ({ inputs: [x, ...bounds] }) => (coversWhole(x, bounds) ? x : undefined)),
  rule("assignIndex", ({ inputs: [x, part, ...bounds] }) =>
    coversWhole(x, bounds) && haveSameSize(x, part) ? part : undefined,
  ),
  rule("reshape", ({ inputs: [x, rows, cols] }) =>
    isMatrixNode(x) && measures(rows, x, "rows") && measures(cols, x, "cols") ? x : undefined,
  ),
  // cbind(cbind(A, B), C) = cbind(A, B, C)
  rule("append", ({ inputs, params }, make) => {
    const parts = inputs.flatMap((input) =>
      sole(input)?.op === "append" && input.params.along === params.along ? input.inputs : input,
    );
    const along = params.along === "rows" ? "rows" : "cols";
    return parts.length > inputs.length && parts.every(isMatrixNode)
      ? make.node("append", parts, { along, nary: true })
      : undefined;
  }),
  // unique(rbind(A, B))
  rule("unique", ({ inputs: [x], params }, make) => {
    const parts = x?.params.along === "rows" && params.direction === "all" ? operandsOf(sole(x), "append") : [];
    return parts.length === 2 && size(x).cols === 1 ? make.node("unionDistinct", parts, {}) : undefined;
  }),
  // table(A, matrix(1, n, 1)) = table(A, 1)
  rule("table", (node, make) => {
    const inputs = node.inputs.map((input, position) => (position < 3 && fillerOf(input)) || input);
    const hasChanged = inputs.some((input, position) => input !== node.inputs[position]);
    return hasChanged && inputs.some(isMatrixNode) ? make.like(node, inputs) : undefined;
  }),
  // table(matrix(A, n, 1), matrix(B, n, 1)) = table(A, B)
  rule("table", (node, make) => {
    const [a, b] = node.inputs
      .slice(0, 2)
      .map((column) => (size(column).cols === 1 ? operandOf(column, "reshape") : undefined));
    return a && b && haveSameSize(a, b) && !isMatrixNode(node.inputs[2])
      ? make.like(node, [a, b, ...node.inputs.slice(2)])
      : undefined;
  }),
  // table(seq(1, n), v) has one cell in each row, and needs no sequence.
  rule("table", ({ inputs: [first, second, weight, rows, cols], params }, make) => {
    if (!first || !second || !weight || !rows || !cols || params.rowPerCell) return undefined;
    const isPlain = numberOf(weight) === 1;
    const spans = (sequence: Node, other: Node) => isMatrixNode(other) && countedTo(sequence) !== undefined;
    if (spans(first, second) && isPlain && measures(rows, second, "rows"))
      return make.node("expand", [second, cols], { along: "cols" });
    if (spans(second, first) && isPlain && measures(cols, first, "rows"))
      return make.node("expand", [first, rows], { along: "rows" });
    return spans(first, second) && !isMatrixNode(weight)
      ? make.node("table", [constant(1), second, weight, rows, cols], { rowPerCell: true })
      : undefined;
  }),
  // outer(v, t(seq(1, n)), "==") is the same one-hot encoding.
  rule("binary", (node, make) => {
    const [left, right] = sides(node, "==");
    if (!left || !right || size(left).cols !== 1 || size(right).rows !== 1) return undefined;
    const [across, down] = [countedTo(operandOf(right, "transpose")), countedTo(left)];
    if (across && isMatrixNode(left)) return make.node("expand", [left, across], { along: "cols" });
    return down && node.params.outer ? make.node("expand", [right, down], { along: "rows" }) : undefined;
  }),
];
