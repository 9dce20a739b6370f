import type { BuiltinOp } from "../instructions/builtins.js";
import { asMatrix, asNumber, type MatrixValue } from "../values.js";
import type { Node } from "./node.js";

/** Each matcher takes what another may have failed to find, so that patterns nest. */
export type Maybe = Node | undefined;

/** The inputs of a node of this type and function, and none otherwise. */
export function operandsOf(node: Maybe, op: BuiltinOp, fn?: string): readonly Node[] {
  return node?.op === op && (fn === undefined || node.params.fn === fn) ? node.inputs : [];
}

export function operandOf(node: Maybe, op: BuiltinOp, fn?: string): Maybe {
  return operandsOf(node, op, fn)[0];
}

export function sides(node: Maybe, fn: string): readonly Node[] {
  return operandsOf(node, "binary", fn);
}

export function factors(node: Maybe): readonly Node[] {
  return node?.params.transposeLeft ? [] : operandsOf(node, "matmul");
}

/** The node, if nothing else needs it. */
export function sole(node: Maybe): Maybe {
  return node?.readers === 1 ? node : undefined;
}

/** For an operator that commutes. */
export function eitherWay<Found>(
  [left, right]: readonly Node[],
  find: (first: Node, second: Node) => Found | undefined,
): Found | undefined {
  return left && right && (find(left, right) ?? find(right, left));
}

/** Of a constant. What a variable is merely taken to hold does not count. */
export function numberOf(node: Maybe): number | undefined {
  return node?.operand && !("ref" in node.operand) ? asNumber(node.value) : undefined;
}

/** The left side, where the right is this constant. */
export function against(node: Maybe, fn: string, number: number): Maybe {
  const [left, right] = sides(node, fn);
  return numberOf(right) === number ? left : undefined;
}

/** X, from -X. */
export function negated(node: Maybe): Maybe {
  const [zero, x] = sides(node, "-");
  return numberOf(zero) === 0 ? x : undefined;
}

/** The input of an aggregate with this function. */
export function aggregated(node: Maybe, fn: string, direction?: string): Maybe {
  return direction === undefined || node?.params.direction === direction ? operandOf(node, "aggregate", fn) : undefined;
}

export function size(node: Maybe): MatrixValue {
  return asMatrix(node?.value);
}

export function isMatrixNode(node: Maybe): boolean {
  return node?.value.kind === "matrix";
}

export function isScalarNode(node: Maybe): boolean {
  return node?.value.kind === "scalar";
}

export function haveSameSize(a: Maybe, b: Maybe): boolean {
  return isMatrixNode(a) && isMatrixNode(b) && size(a).rows === size(b).rows && size(a).cols === size(b).cols;
}

/** Filled with zeros, which is more than being estimated to have no others. */
export function isEmpty(node: Maybe): boolean {
  return isMatrixNode(node) && size(node).nnz === 0 && size(node).largest === 0;
}

/** The scalar that every cell of a generated matrix holds. */
export function fillerOf(node: Maybe): Maybe {
  const [, , least, greatest, share] = operandsOf(node, "fill");
  return node?.params.distribution === "uniform" && least === greatest && numberOf(share) === 1 ? least : undefined;
}

/** n, from seq(1, n). */
export function countedTo(node: Maybe): Maybe {
  const [from, to, step] = operandsOf(node, "sequence");
  return numberOf(from) === 1 && numberOf(step) === 1 ? to : undefined;
}

/** Whether a scalar is surely the number of a matrix's rows or columns. */
export function measures(count: Maybe, x: Maybe, axis: "rows" | "cols"): boolean {
  const isMeasured = count?.params.of === axis && operandOf(count, "dimension") === x;
  return x !== undefined && (isMeasured || numberOf(count) === size(x)[axis]);
}

/** Each comparison, with the one that holds where it fails. */
export const OPPOSITES = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==" } as const;

export function isComparison(fn: unknown): fn is keyof typeof OPPOSITES {
  return Object.hasOwn(OPPOSITES, String(fn));
}

/** An input whose metadata counts its non-zeros. */
export function isCountedInput(node: Maybe): boolean {
  return node?.op === "read" && node.origin?.instruction.outputs[0]?.nnz !== undefined;
}
