import { cells, isSparse } from "../../sizes.js";
import { eitherWay, factors, haveSameSize, negated, operandOf, operandsOf, sides, size, sole } from "../match.js";
import { type Rule, rule } from "../rule.js";

/** Products of which only a part is needed, or that have a cheaper form. */
export const productRules: readonly Rule[] = [
  // diag(v) %*% X = X * v
  rule("matmul", (node, make) => {
    const [diagonal, x] = factors(node);
    const v = operandOf(diagonal, "diag");
    return v && x && size(v).cols === 1 && size(diagonal).cols > 1 ? make.binary(x, "*", v) : undefined;
  }),
  // diag(A %*% B) = rowSums(A * t(B))
  rule("diag", (node, make) => {
    const [left, right] = size(node).cols === 1 ? factors(node.inputs[0]) : [];
    return left && right && make.aggregate("sum", "rows", make.binary(left, "*", make.transpose(right)));
  }),
  // (A %*% B)[i, j] = A[i, ] %*% B[, j]
  rule("index", ({ inputs: [product, top, bottom, first, last] }, make) => {
    const [left, right] = factors(sole(product));
    if (!left || !right || !top || !first || top !== bottom || first !== last) return undefined;
    const shared = size(left).cols;
    const [row, column] = [
      [left, top, top, 1, shared],
      [right, 1, shared, first, first],
    ];
    return make.matmul(make.node("index", row, {}), make.node("index", column, {}));
  }),
  // (-A) %*% B = -(A %*% B), where the product is the smaller
  rule("matmul", (node, make) => {
    const position = factors(node).findIndex((factor) => negated(factor) && cells(size(factor)) > cells(size(node)));
    const positive = negated(node.inputs[position]);
    return positive && make.binary(0, "-", make.like(node, node.inputs.with(position, positive)));
  }),
  // A %*% B + A %*% C = A %*% (B + C)
  rule("binary", (node, make) => {
    const [[a, b] = [], [again, c] = []] = sides(node, "+").map((product) => factors(sole(product)));
    if (!a || !b || !c || a !== again || !haveSameSize(b, c) || isSparse(size(b)) || isSparse(size(c)))
      return undefined;
    return make.matmul(a, make.binary(b, "+", c));
  }),
  // X - Y * X = (1 - Y) * X, which is sparse where X is.
  rule("binary", (node, make) => {
    const fn = node.params.fn === "+" ? "+" : "-";
    const [x, product] = sides(node, fn);
    return eitherWay(sides(sole(product), "*"), (y, again) =>
      again === x && haveSameSize(x, y) ? make.binary(make.binary(1, fn, y), "*", x) : undefined,
    );
  }),
  // removeEmpty(diag(v), "rows") %*% X picks rows. SystemDS finds their positions in the selection matrix.
  rule("matmul", (node, make) => {
    const [selection, x] = factors(node);
    const [diagonal, select] = selection?.params.margin === "rows" ? operandsOf(sole(selection), "removeEmpty") : [];
    if (!selection || !x || select || !operandOf(diagonal, "diag")) return undefined;
    const flipped = make.transpose(selection);
    const positions = make.binary(
      make.aggregate("indexmax", "rows", flipped),
      "*",
      make.aggregate("max", "rows", flipped),
    );
    return make.node("permute", [positions, x, make.node("dimension", [selection], { of: "rows" })], {});
  }),
];
