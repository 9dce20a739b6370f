import { isSparse } from "../../sizes.js";
import {
  against,
  aggregated,
  eitherWay,
  factors,
  haveSameSize,
  isScalarNode,
  type Maybe,
  negated,
  operandOf,
  sides,
  size,
} from "../match.js";
import type { Node } from "../node.js";
import { type Maker, type Rule, rule } from "../rule.js";

const WEIGHTED_FUNCTIONS: readonly unknown[] = [
  "abs",
  "round",
  "ceil",
  "floor",
  "exp",
  "log",
  "sqrt",
  "sin",
  "cos",
  "sigmoid",
  "sprop",
];

/** U and V, from U %*% t(V). The operators need each row of a factor within one block. */
function lowRank(product: Maybe, make: Maker): [Node, Node] | undefined {
  const [u, flippedV] = factors(product);
  return u && flippedV && size(u).cols <= make.blockSize ? [u, make.transpose(flippedV)] : undefined;
}

/** The same, if the product is larger than both factors. */
function outerProduct(product: Maybe, make: Maker): [Node, Node] | undefined {
  const rank = size(factors(product)[0]).cols;
  return size(product).rows > rank && size(product).cols > rank ? lowRank(product, make) : undefined;
}

/** X and s, from X + s. Anything else is X alone. */
function withoutEpsilon(node: Maybe): [Maybe, ...Node[]] {
  return eitherWay<[Node, Node]>(sides(node, "+"), (x, s) => (isScalarNode(s) ? [x, s] : undefined)) ?? [node];
}

/** The two sides of an operator between matrices of one size that are no columns. */
function cellwise(node: Maybe, fn: string): readonly Node[] {
  const [left, right] = sides(node, fn);
  return haveSameSize(left, right) && size(left).cols > 1 ? sides(node, fn) : [];
}

function isOneOf(a: Maybe, b: Maybe): boolean {
  return a === b || (a?.op === "transpose" && b?.op === "transpose" && a.inputs[0] === b.inputs[0]);
}

/** The inputs of wdivmm, from W / (U %*% t(V) + s), W * (U %*% t(V)) or W * (U %*% t(V) - X). */
function weightedProduct(node: Maybe, make: Maker): Node[] | undefined {
  const [dividend, divisor] = cellwise(node, "/");
  const [product, ...epsilon] = withoutEpsilon(divisor);
  const divided = outerProduct(product, make);
  if (dividend && divided) return [dividend, ...divided, ...epsilon];
  const [weights, weighted] = cellwise(node, "*");
  const [prediction = weighted, observed] = cellwise(weighted, "-");
  const pair = outerProduct(prediction, make);
  if (!weights || !pair) return undefined;
  if (!observed) return [weights, ...pair];
  return against(weights, "!=", 0) === observed ? [observed, ...pair] : [weights, ...pair, observed];
}

/** Operators that compute U %*% t(V) only where a sparse matrix is not zero. */
export const weightedRules: readonly Rule[] = [
  // sum(W * (X - U %*% t(V)) ^ 2), sum((X - W * (U %*% t(V))) ^ 2) and sum((X - U %*% t(V)) ^ 2)
  rule("aggregate", (node, make) => {
    const summed = aggregated(node, "sum", "all");
    const [outerWeights, squares = summed] = cellwise(summed, "*");
    return eitherWay(cellwise(against(squares, "^", 2), "-"), (x, prediction) => {
      const [innerWeights, product = prediction] = outerWeights ? [] : cellwise(prediction, "*");
      const pair = lowRank(product, make);
      if (!pair) return undefined;
      if (against(outerWeights, "!=", 0) === x) return make.node("wsloss", [x, ...pair], { weights: "nonZeros" });
      if (outerWeights) return make.node("wsloss", [x, ...pair, outerWeights], { weights: "post" });
      return make.node("wsloss", [x, ...pair, ...(innerWeights ? [innerWeights] : [])], {
        weights: innerWeights ? "pre" : "none",
      });
    });
  }),
  // sum(X * log(U %*% t(V) + s))
  rule("aggregate", (node, make) => {
    const [x, logarithm] = cellwise(aggregated(node, "sum", "all"), "*");
    const [product, ...epsilon] = withoutEpsilon(operandOf(logarithm, "unary", "log"));
    const pair = lowRank(product, make);
    return x && pair && make.node("wcemm", [x, ...pair, ...epsilon], {});
  }),
  // t(U) %*% (W / (U %*% t(V))) and (W / (U %*% t(V))) %*% V
  rule("matmul", (node, make) => {
    const [left, right] = factors(node);
    const onRight = size(node).cols > 1 ? weightedProduct(right, make) : undefined;
    if (left && onRight && isOneOf(make.transpose(left), onRight[1]))
      return make.transpose(make.node("wdivmm", onRight, { side: "left" }));
    const onLeft = weightedProduct(left, make);
    return onLeft && isOneOf(right, onLeft[2]) ? make.node("wdivmm", onLeft, { side: "right" }) : undefined;
  }),
  // W * sigmoid(U %*% t(V)), with or without a minus inside and a logarithm outside
  rule("binary", (node, make) => {
    const [weights, weighted] = cellwise(node, "*");
    const argument = operandOf(operandOf(weighted, "unary", "log") ?? weighted, "unary", "sigmoid");
    const pair = lowRank(negated(argument) ?? argument, make);
    return weights && pair && make.node("wsigmoid", [weights, ...pair], {});
  }),
  // W * f(U %*% t(V)) and W * (U %*% t(V)), where W is wider than a block
  rule("binary", (node, make) => {
    const [weights, weighted] = cellwise(node, node.params.fn === "/" ? "/" : "*");
    if (!weights || size(weights).cols <= make.blockSize) return undefined;
    const applied = WEIGHTED_FUNCTIONS.includes(weighted?.params.fn) ? operandOf(weighted, "unary") : undefined;
    const inner = lowRank(applied ?? against(weighted, "^", 2) ?? against(weighted, "*", 2), make);
    if (inner) return make.node("wumm", [weights, ...inner], {});
    const pair = node.params.fn === "*" ? outerProduct(weighted, make) : undefined;
    return pair?.every((factor) => !isSparse(size(factor)))
      ? make.node("wdivmm", [weights, ...pair], { side: "none" })
      : undefined;
  }),
];
