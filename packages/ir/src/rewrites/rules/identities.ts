import { cells } from "../../sizes.js";
import { asNumber } from "../../values.js";
import {
  against,
  eitherWay,
  factors,
  fillerOf,
  haveSameSize,
  isComparison,
  isEmpty,
  isMatrixNode,
  isScalarNode,
  negated,
  numberOf,
  OPPOSITES,
  operandOf,
  operandsOf,
  sides,
  size,
  sole,
} from "../match.js";
import { constant, type Node } from "../node.js";
import { type Rule, rule } from "../rule.js";

const SIGN_KEEPING: readonly unknown[] = ["abs", "round", "ceil", "floor"];

/** Instructions that change nothing, or whose result is known without running them. */
export const identityRules: readonly Rule[] = [
  // X * 1, X / 1, X + 0, X - 0, -(-X)
  rule("binary", (node) => {
    const isNeutral = (fn: string, neutral: number) =>
      eitherWay(sides(node, fn), (x, other) => (numberOf(other) === neutral ? x : undefined));
    const kept = isNeutral("*", 1) ?? isNeutral("+", 0) ?? against(node, "/", 1) ?? against(node, "-", 0);
    return isMatrixNode(node) ? (kept ?? negated(negated(node))) : undefined;
  }),
  // X * X = X ^ 2, and -1 * X = -X
  rule("binary", (node, make) => {
    const [left, right] = sides(node, "*");
    if (!left || !isMatrixNode(node)) return undefined;
    if (left === right) return make.binary(left, "^", 2);
    return eitherWay(node.inputs, (sign, x) => (numberOf(sign) === -1 ? make.binary(0, "-", x) : undefined));
  }),
  // X + X = X * 2
  rule("binary", (node, make) => {
    const [left, right] = sides(node, "+");
    return left && left === right && isMatrixNode(node) ? make.binary(left, "*", 2) : undefined;
  }),
  // A matrix of one value, or of one cell, acts as a scalar.
  rule("binary", (node, make) => {
    const position = node.inputs.findLastIndex(
      (input, index) => fillerOf(input) && haveSameSize(node, node.inputs[1 - index]),
    );
    const [left, right] = node.inputs;
    const isOneCell = isMatrixNode(right) && size(right).basis === "exact" && cells(size(right)) === 1;
    const scalar = fillerOf(node.inputs[position]);
    if (scalar) return make.node("binary", node.inputs.with(position, scalar), { fn: node.params.fn as "+" });
    if (!left || !right || !isOneCell || cells(size(left)) === 1) return undefined;
    return make.node("binary", [left, make.cast("scalar", right)], { fn: node.params.fn as "+" });
  }),
  // X * (v %*% matrix(1, 1, n)) = X * v: the operator spreads the vector itself.
  rule("binary", (node, make) => {
    const [x, spread] = node.inputs;
    const vector = eitherWay(factors(spread), (ones, other) => (numberOf(fillerOf(ones)) === 1 ? other : undefined));
    const repeats = size(factors(spread)[0]).cols === 1 && haveSameSize(x, spread);
    return x && vector && repeats && cells(size(vector)) > 1 ? make.like(node, [x, vector]) : undefined;
  }),
  // rand(min=a, max=b) * c = rand(min=a * c, max=b * c), and likewise for + and -.
  rule("binary", (node, make) => {
    const { fn } = node.params;
    if (fn !== "*" && fn !== "+" && fn !== "-") return undefined;
    return eitherWay(node.inputs, (generated, scalar) => {
      const [rows, cols, least, greatest, share] = operandsOf(sole(generated), "fill");
      if (!rows || !cols || !least || !greatest || !share || !isScalarNode(scalar)) return undefined;
      if (generated.params.distribution !== "uniform" || (fn !== "*" && numberOf(share) !== 1)) return undefined;
      const bound = (limit: typeof least) => make.like(node, node.inputs.with(node.inputs.indexOf(generated), limit));
      return make.like(generated, [rows, cols, bound(least), bound(greatest), share]);
    });
  }),
  // X + 0 and X * 0, where the zeros are a matrix.
  rule("binary", (node, make) => {
    if (sides(node, "*").some(isEmpty)) return make.filled(size(node), 0);
    const kept = (x?: Node, zeros?: Node) => (isEmpty(zeros) && haveSameSize(x, node) ? x : undefined);
    return eitherWay(sides(node, "+"), kept) ?? kept(...sides(node, "-"));
  }),
  ...(["matmul", "transpose", "index"] as const).map((op) =>
    rule(op, (node, make) => (node.inputs.some(isEmpty) ? make.filled(size(node), 0) : undefined)),
  ),
  rule("aggregate", (node, make) => {
    if (!node.inputs.some(isEmpty) || String(node.params.fn).startsWith("index")) return undefined;
    return isScalarNode(node) ? constant(0) : make.filled(size(node), 0);
  }),
  // !(X > Y) = X <= Y, and abs(X > Y) = X > Y
  rule("unary", (node, make) => {
    const [test] = node.inputs;
    const [left, right] = operandsOf(test, "binary");
    const fn = test?.params.fn;
    if (!left || !right || !isMatrixNode(test) || !isComparison(fn)) return undefined;
    if (SIGN_KEEPING.includes(node.params.fn)) return test;
    return node.params.fn === "!" && sole(test) ? make.binary(left, OPPOSITES[fn], right) : undefined;
  }),
  rule("ternary", (node) => {
    const [test, ...choices] = operandsOf(node, "ternary", "ifelse");
    const chosen = test?.operand && numberOf(test) !== undefined ? choices[asNumber(test.value) ? 0 : 1] : undefined;
    return haveSameSize(chosen, node) ? chosen : undefined;
  }),
  // as.matrix(X), and as.scalar(as.matrix(s))
  rule("cast", ({ inputs: [x], params: { to }, value }) => {
    const original = [x, operandOf(x, "cast")].find((each) => each?.value.kind === to);
    return value.kind === to && to !== "list" && (original === x || to === "scalar") ? original : undefined;
  }),
];
