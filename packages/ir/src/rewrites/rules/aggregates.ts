import { cells } from "../../sizes.js";
import {
  against,
  aggregated,
  eitherWay,
  factors,
  fillerOf,
  haveSameSize,
  isCountedInput,
  isMatrixNode,
  isScalarNode,
  measures,
  operandOf,
  sides,
  size,
  sole,
} from "../match.js";
import { constant, type Node } from "../node.js";
import { type Rule, rule } from "../rule.js";

type Direction = "all" | "rows" | "cols";
const directionOf = ({ params }: Node) => params.direction as Direction;

/** Aggregates that are the same whether they are taken at once or by rows first. */
const NESTING: readonly unknown[] = ["sum", "min", "max"];
/** Those that, of a single cell, are that cell. */
const SELECTING: readonly unknown[] = [...NESTING, "mean", "prod"];

/** Aggregates that need less than their input. */
export const aggregateRules: readonly Rule[] = [
  // sum(t(X)) = sum(X), and colSums(t(X)) = t(rowSums(X))
  rule("aggregate", (node, make) => {
    const [x] = node.inputs;
    const fn = node.params.fn as "sum";
    if (!SELECTING.includes(fn)) return undefined;
    const direction = directionOf(node);
    const flipped = operandOf(sole(x), "transpose");
    if (direction !== "all")
      return flipped && make.transpose(make.aggregate(fn, direction === "rows" ? "cols" : "rows", flipped));
    const partial = NESTING.includes(fn) ? aggregated(sole(x), fn) : undefined;
    const source = flipped ?? operandOf(sole(x), "reverse") ?? operandOf(sole(x), "reshape") ?? partial;
    return source && isMatrixNode(source) ? make.like(node, [source]) : undefined;
  }),
  // rowSums of a column is that column, and its colSums is its sum.
  rule("aggregate", (node, make) => {
    const [x] = node.inputs;
    const direction = directionOf(node);
    if (!x || !isMatrixNode(x) || direction === "all" || !SELECTING.includes(node.params.fn)) return undefined;
    if (size(x).basis === "exact" && haveSameSize(x, node)) return x;
    return size(x)[direction] === 1
      ? make.cast("matrix", make.aggregate(node.params.fn as "sum", "all", x))
      : undefined;
  }),
  // sum(s * X) = s * sum(X)
  rule("aggregate", (node, make) =>
    eitherWay(sides(sole(aggregated(node, "sum")), "*"), (scalar, x) =>
      isScalarNode(scalar) && isMatrixNode(x) ? make.binary(scalar, "*", make.like(node, [x])) : undefined,
    ),
  ),
  // sum(diag(X)) = trace(X), and trace(A %*% B) = sum(A * t(B))
  rule("aggregate", (node, make) => {
    const square = operandOf(aggregated(node, "sum", "all"), "diag");
    if (square && size(square).cols > 1) return make.aggregate("trace", "all", square);
    const [left, right] = factors(aggregated(node, "trace"));
    return left && right && make.aggregate("sum", "all", make.binary(left, "*", make.transpose(right)));
  }),
  // A file's metadata counts its non-zeros, and sum(matrix(s, m, n)) = s * m * n
  rule("aggregate", (node, make) => {
    const x = aggregated(node, "sum", "all");
    const file = against(x, "!=", 0);
    if (isCountedInput(file)) return constant(size(file).nnz);
    const filler = fillerOf(x);
    return filler && make.binary(filler, "*", cells(size(x)));
  }),
  // colSums(X) / nrow(X) = colMeans(X)
  rule("binary", (node, make) => {
    const [sums, count] = sides(node, "/");
    const x = aggregated(sole(sums), "sum");
    const direction = sums && directionOf(sums);
    if (!x || !direction || direction === "all") return undefined;
    return measures(count, x, direction === "rows" ? "cols" : "rows")
      ? make.aggregate("mean", direction, x)
      : undefined;
  }),
  // colSums(X * v) = t(v) %*% X, and rowSums(X * t(v)) = X %*% v
  rule("aggregate", (node, make) => {
    const [x, v] = sides(aggregated(node, "sum"), "*");
    if (!x || !v || Math.min(size(x).rows, size(x).cols) === 1) return undefined;
    const { rows, cols } = size(v);
    if (directionOf(node) === "cols" && cols === 1 && rows > 1) return make.matmul(make.transpose(v), x);
    return directionOf(node) === "rows" && rows === 1 && cols > 1 ? make.matmul(x, make.transpose(v)) : undefined;
  }),
];

/** Sums that are taken apart, once the fused operators have claimed theirs. */
export const sumRules: readonly Rule[] = [
  // sum(A + B) = sum(A) + sum(B)
  rule("aggregate", (node, make) => {
    const combined = sole(aggregated(node, "sum", "all"));
    const fn = combined?.params.fn === "+" ? "+" : "-";
    const [left, right] = sides(combined, fn);
    if (!left || !right || !haveSameSize(left, right)) return undefined;
    return make.binary(make.like(node, [left]), fn, make.like(node, [right]));
  }),
  // colSums(A %*% B) = colSums(A) %*% B, and so on: the product is never built.
  rule("aggregate", (node, make) => {
    const product = sole(aggregated(node, "sum"));
    const [left, right] = factors(product);
    if (!left || !right || cells(size(product)) === 1) return undefined;
    const [down, across] = [make.aggregate("sum", "cols", left), make.aggregate("sum", "rows", right)];
    if (directionOf(node) === "cols") return make.matmul(down, right);
    if (directionOf(node) === "rows") return make.matmul(left, across);
    return make.like(node, [make.binary(make.transpose(down), "*", across)]);
  }),
  // Of columns, sum(v * w) = t(v) %*% w
  rule("aggregate", (node, make) => {
    const product = sole(aggregated(node, "sum", "all"));
    const squared = against(product, "^", 2);
    const [left, right] = squared ? [squared, squared] : sides(product, "*");
    if (!left || !right || size(product).cols !== 1 || !haveSameSize(left, right)) return undefined;
    const hasThreeFactors = !squared && [left, right].some((side) => sides(side, "*")[0] ?? against(side, "^", 2));
    return hasThreeFactors ? undefined : make.cast("scalar", make.matmul(make.transpose(left), right));
  }),
];
