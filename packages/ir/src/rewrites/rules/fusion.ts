import {
  against,
  aggregated,
  eitherWay,
  factors,
  haveSameSize,
  isComparison,
  isMatrixNode,
  isScalarNode,
  type Maybe,
  negated,
  numberOf,
  operandOf,
  operandsOf,
  sides,
  size,
  sole,
} from "../match.js";
import type { Node } from "../node.js";
import { type Rule, rule } from "../rule.js";

const OUTER_AGGREGATES: readonly unknown[] = ["sum", "indexmin", "indexmax"];
const VARIADIC = ["+", "*", "min", "max"] as const;

/** X, from 1 - X. */
function complemented(node: Maybe): Maybe {
  const [one, x] = sides(node, "-");
  return numberOf(one) === 1 ? x : undefined;
}

/** s and X, from s * X. */
function scaled(node: Maybe): [Node, Node] | undefined {
  return eitherWay<[Node, Node]>(sides(node, "*"), (s, x) => (isScalarNode(s) && isMatrixNode(x) ? [s, x] : undefined));
}

/** Formulas of one matrix that take a single pass. */
export const cellPatternRules: readonly Rule[] = [
  // 1 / (1 + exp(-X))
  rule("binary", (node, make) => {
    const [one, sum] = sides(node, "/");
    const power = eitherWay(sides(sum, "+"), (a, b) => (numberOf(a) === 1 ? operandOf(b, "unary", "exp") : undefined));
    if (numberOf(one) !== 1 || !power || !isMatrixNode(power)) return undefined;
    return make.unary("sigmoid", negated(power) ?? make.binary(0, "-", power));
  }),
  // X * (1 - X), X * (X > 0) and (X != 0) * log(X)
  rule("binary", (node, make) =>
    eitherWay(isMatrixNode(node) ? sides(node, "*") : [], (first, second) => {
      if (complemented(second) === first) return make.unary("sprop", first);
      if (against(second, ">", 0) === first) return make.binary(first, "max", 0);
      const x = against(first, "!=", 0);
      const [argument, base] = sides(second, "log");
      if (x && base && argument === x) return make.binary(x, "log_nz", base);
      return x && operandOf(second, "unary", "log") === x ? make.unary("log_nz", x) : undefined;
    }),
  ),
  // X - s * (X != 0), and X + s * (X == 0)
  rule("binary", (node, make) => {
    const [x, product] = node.inputs;
    const [s, mask] = scaled(product) ?? [];
    if (!x || !s) return undefined;
    if (node.params.fn === "-" && against(mask, "!=", 0) === x) return make.binary(x, "-nz", s);
    return node.params.fn === "+" && against(mask, "==", 0) === x ? make.node("replace", [x, 0, s], {}) : undefined;
  }),
];

/** Neighbours that run as one instruction, with no matrix between them. */
export const fusionRules: readonly Rule[] = [
  // t(X) %*% X and X %*% t(X)
  rule("matmul", (node, make) => {
    const [left, right] = factors(node);
    if (right && operandOf(left, "transpose") === right) return make.node("tsmm", [right], { side: "left" });
    return left && operandOf(right, "transpose") === left ? make.node("tsmm", [left], { side: "right" }) : undefined;
  }),
  // t(X) %*% (X %*% v), with w * (…) or (…) - y in between
  rule("matmul", (node, make) => {
    const [flipped, inner] = factors(node);
    const x = operandOf(flipped, "transpose");
    if (!x || size(node).cols !== 1 || size(x).cols === 1) return undefined;
    const [[weights, weighted], [predicted, targets]] = [sides(inner, "*"), sides(inner, "-")];
    const [again, v] = factors(weighted ?? predicted ?? inner);
    const extra = weights ?? targets;
    if (again !== x || !v || (extra && !isMatrixNode(extra))) return undefined;
    return make.node("mmchain", extra ? [x, v, extra] : [x, v], targets ? { subtracts: true } : {});
  }),
  // sum(X ^ 2)
  rule("aggregate", (node, make) => {
    const x = against(sole(aggregated(node, "sum")), "^", 2);
    return x && size(x).cols > 1 ? make.aggregate("sumsq", node.params.direction as "all", x) : undefined;
  }),
  // sum(A * B * C) and colSums(A * B)
  rule("aggregate", (node, make) => {
    const { direction } = node.params;
    const product = sole(aggregated(node, "sum"));
    const cubed = against(product, "^", 3);
    const pair = sides(product, "*");
    const split = (factor: Node) => {
      const squared = against(factor, "^", 2);
      return squared ? [squared, squared] : sides(factor, "*");
    };
    const triple = eitherWay(pair, (first, last) => (split(first).length > 0 ? [...split(first), last] : undefined));
    const all = cubed ? [cubed, cubed, cubed] : (triple ?? pair);
    if ((direction !== "all" && direction !== "cols") || all.length === 0) return undefined;
    return all.every((factor) => haveSameSize(factor, product))
      ? make.node("sumOfProducts", all, { direction })
      : undefined;
  }),
  // rowSums(outer(a, b, "<"))
  rule("aggregate", (node, make) => {
    const [pairs] = node.inputs;
    const [column, row] = isComparison(pairs?.params.fn) ? operandsOf(pairs, "binary") : [];
    const isOuter = size(column).cols === 1 && size(column).rows > 1 && size(row).rows === 1 && size(row).cols > 1;
    if (!column || !row || !isOuter || !OUTER_AGGREGATES.includes(node.params.fn)) return undefined;
    const fused = make.node("outerAggregate", [column, row], { direction: node.params.direction as "all" });
    return isScalarNode(node) ? make.cast("scalar", fused) : fused;
  }),
  // X + s * Y and X - s * Y
  rule("binary", (node, make) => {
    const fuse = (fn: "+*" | "-*") => (x: Maybe, product: Maybe) => {
      const pair = haveSameSize(x, product) ? scaled(sole(product)) : undefined;
      return x && pair && make.node("ternary", [x, ...pair], { fn });
    };
    const [minuend, subtrahend] = sides(node, "-");
    return eitherWay(sides(node, "+"), fuse("+*")) ?? fuse("-*")(minuend, subtrahend);
  }),
  // 1 - X * Y
  rule("binary", (node, make) => {
    const [left, right] = sides(sole(complemented(node)), "*");
    return left && right && isMatrixNode(left) && isMatrixNode(right) ? make.binary(left, "1-*", right) : undefined;
  }),
  // A + B + C, and likewise for *, min and max
  rule("binary", (node, make) => {
    const fn = VARIADIC.find((each) => each === node.params.fn);
    const isWhole = (operand: Node) => isScalarNode(operand) || haveSameSize(operand, node);
    if (!fn || !isMatrixNode(node) || !node.inputs.every(isWhole)) return undefined;
    const operands: Node[] = [];
    for (const open = node.inputs.toReversed(); open.length > 0; ) {
      const operand = open.pop() as Node;
      const inner = isMatrixNode(operand) ? sides(sole(operand), fn) : [];
      if (inner.length > 0 && inner.every(isWhole)) open.push(...inner.toReversed());
      else operands.push(operand);
    }
    return operands.length > 2 ? make.node("nary", operands, { fn }) : undefined;
  }),
  // X ^ 2 and X * 2 have kernels of their own.
  rule("binary", (node, make) => {
    const [squared, doubled] = [against(node, "^", 2), against(node, "*", 2)];
    const x = squared ?? doubled;
    return x && isMatrixNode(x) ? make.binary(x, squared ? "^2" : "*2", 2) : undefined;
  }),
  // bias_add(conv2d(X, F), b)
  rule("channelwise", (node, make) => {
    const [convolved, bias] = operandsOf(node, "channelwise", "biasAdd");
    const isPlain = convolved?.params.pass === "forward" && !convolved.params.bias;
    const [images, ...rest] = isPlain ? operandsOf(sole(convolved), "convolution") : [];
    return images && bias && make.node("convolution", [images, bias, ...rest], { pass: "forward", bias: true });
  }),
  // max_pool(max(X, 0))
  rule("pooling", (node, make) => {
    const [rectified, ...rest] = operandsOf(node, "pooling", "max");
    const x = against(rectified, "max", 0);
    return x && make.node("pooling", [x, ...rest], { fn: "reluMax", gradient: node.params.gradient === true });
  }),
];
