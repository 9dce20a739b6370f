import { against, isCountedInput, operandOf } from "./match.js";
import type { Node } from "./node.js";

const MOVES = ["transpose", "reverse", "reshape"] as const;
const ZERO_KEEPING = ["abs", "sqrt", "sprop"];

/** The results whose non-zeros SystemDS knows from an input's metadata. It has to count any others before it caches them. */
export function findCounted(order: readonly Node[]): Set<Node> {
  const counted = new Set<Node>();
  for (const node of order) {
    const sources = [
      against(node, "!=", 0),
      ...MOVES.map((op) => operandOf(node, op)),
      ...ZERO_KEEPING.map((fn) => operandOf(node, "unary", fn)),
    ];
    if (isCountedInput(node) || sources.some((source) => source && counted.has(source))) counted.add(node);
  }
  return counted;
}
