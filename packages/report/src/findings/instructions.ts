import { density, isMatrix, type SizedInstruction, type Value } from "@plancast/ir";
import type { OpcodeTable } from "@plancast/systemds";
import type { EstimateReport } from "../schemas/estimate.js";

type Identity = Pick<EstimateReport["unknown"][number], "opcode" | "lines" | "function" | "planLine">;

/** An instruction's opcode and position. */
export function identify(
  { instruction, placement, lines, functionName }: SizedInstruction,
  table: OpcodeTable,
): Identity {
  return {
    opcode: table.spell(instruction, placement) ?? instruction.op,
    ...(lines && { lines: [lines[0], lines[1]] }),
    ...(functionName !== undefined && { function: functionName }),
    ...(instruction.planLine !== undefined && { planLine: instruction.planLine }),
  };
}

const MAX_DESCRIBED_OPERANDS = 4;

/** Such as `1000x10, 10x1 -> 1000x1`. A sparse matrix has its density after it. */
export function describeOperands({ instruction, inputs, outputs }: SizedInstruction): string {
  const describe = (values: readonly Value[]) => {
    const shapes = values.filter(isMatrix).map((matrix) => {
      const share = density(matrix);
      return `${matrix.rows}x${matrix.cols}${share < 0.4 ? ` (${Number((100 * share).toPrecision(2))}%)` : ""}`;
    });
    return shapes.slice(0, MAX_DESCRIBED_OPERANDS).join(", ") + (shapes.length > MAX_DESCRIBED_OPERANDS ? ", ..." : "");
  };
  const from = instruction.op === "read" ? String(instruction.params?.path) : describe(inputs);
  return [from, describe(outputs)].filter(Boolean).join(" -> ");
}

/** The matrices that these instructions read, each path once. */
export function listInputs(instructions: readonly SizedInstruction[]): EstimateReport["inputs"] {
  const inputs = new Map<string, { path: string; rows: number; cols: number }>();
  for (const {
    instruction,
    outputs: [matrix],
  } of instructions) {
    const path = instruction.params?.path;
    if (instruction.op === "read" && typeof path === "string" && matrix && isMatrix(matrix))
      inputs.set(path, { path, rows: matrix.rows, cols: matrix.cols });
  }
  return inputs.size > 0 ? [...inputs.values()] : undefined;
}
