import type { SizedInstruction } from "../inference/sized-plan.js";
import { literal } from "../operand.js";
import type { Literal, Operand, Params } from "../plan.js";
import type { Value } from "../values.js";

/** A value in a straight run of instructions: a constant, a variable from before the run, or a result. */
export interface Node {
  /** Empty for a constant or a variable. */
  readonly op: string;
  params: Params;
  readonly inputs: Node[];
  value: Value;
  /** Of a constant or a variable. */
  readonly operand?: Operand;
  /** The instruction that it is, or that a rewrite derived it from. */
  readonly origin?: SizedInstruction;
  readonly isDerived?: boolean;
  /** It is derived, and has taken over the result of its origin. */
  isHeir?: boolean;
  /** The instructions and variables that take it, as last counted. */
  readers: number;
  replacement?: Node;
}

/** The `op` of a node that picks one of several results of its input, by the parameter `position`. */
export const RESULT = "#result";

export function leaf(operand: Operand, value: Value): Node {
  return { op: "", params: {}, inputs: [], value, operand, readers: 0 };
}

export function constant(value: Literal): Node {
  return leaf(literal(value), { kind: "scalar", basis: "exact", value });
}

export function variableName({ operand }: Node): string | undefined {
  return operand && "ref" in operand ? operand.ref : undefined;
}

/** What has taken a node's place, if anything has. */
export function current(node: Node): Node {
  let latest = node;
  while (latest.replacement) latest = latest.replacement;
  return latest;
}
