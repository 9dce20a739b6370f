import { type ExecutionMode, type MatrixValue, memoryBytes } from "@plancast/ir";
import type { Limits } from "../limits.js";
import type { PlacementRule } from "../placement-rule.js";
import { operand, rule } from "./shared.js";

// From SystemDS's Recompiler.checkCPReblock: text is taken as 3.5 times its size in memory, and 1 GiB of it
// for each core is still read on the driver.
const TEXT_PER_MEMORY_BYTE = 3.5;
const DRIVER_TEXT_BYTES_PER_CORE = 2 ** 30;

/** OptimizerUtils.exceedsCachingThreshold, which spark mode does not ask. */
export function isWorthCaching(
  matrix: MatrixValue,
  { limits, mode }: { limits: Limits; mode: ExecutionMode },
): boolean {
  return mode === "spark" || !limits.fitsDriver(memoryBytes(matrix) * (matrix.cols > 1 ? 2 : 3));
}

/** Both pass their input on, so the unplaced plan has neither. */
export const storageRules: readonly PlacementRule[] = [
  rule("checkpoint", {
    fitsDriver: (input) => !isWorthCaching(operand(input), input),
    lift: ({ inputs }) => inputs[0],
  }),
  rule("reblock", {
    fitsDriver(input) {
      const bytes = memoryBytes(operand(input));
      const cores = input.params.format === "binary" ? 0 : (TEXT_PER_MEMORY_BYTE * bytes) / DRIVER_TEXT_BYTES_PER_CORE;
      return input.limits.fitsDriver(bytes) && input.limits.hasDriverCores(cores);
    },
    lift: ({ inputs }) => inputs[0],
  }),
];

/** These stand in the plan as Spark instructions, and leave their work to the driver if it has room. */
export const DECIDED_AT_RUN_TIME: ReadonlySet<string> = new Set(storageRules.map(({ op }) => op));
