import type { Cluster } from "@plancast/cluster";
import type { Cliff, Estimate, WorstCase } from "@plancast/cost-model";
import { costsByLines } from "@plancast/cost-model";
import type { Diagnostic } from "@plancast/diagnostics";
import type { InstructionRegistry, Plan } from "@plancast/ir";
import { countExecutedOpcodes, countOpcodes, type OpcodeTable } from "@plancast/systemds";
import type { TimeRange } from "@plancast/workload";
import { COMPONENTS } from "@plancast/workload";
import type { PlanEstimateReport } from "../schemas/estimate.js";
import { blockSizeAssumptions, listAssumptions, rateAssumptions } from "./assumptions.js";
import { describeEndlessLoops, findPlanCaveats } from "./caveats.js";
import { describeDisks, diskAssumptions, shortDisk } from "./disks.js";
import { describeOperands, identify, listInputs } from "./instructions.js";
import type { FindingsOptions, JobFindings } from "./job-findings.js";
import { findMismatches } from "./mismatches.js";
import { memoryShortage, shortfallFix } from "./shortfalls.js";

/** The input of `describePlan`: a plan and its estimate on one cluster. */
export interface EstimatedPlan {
  readonly plan: Plan;
  readonly file?: string;
  /** The warnings of the plan's reader. */
  readonly diagnostics: readonly Diagnostic[];
  /** The block size, if it is a guess from the plan's inputs. */
  readonly assumedBlockSize?: number;
  readonly estimate: Estimate;
  readonly range: TimeRange;
  /** From `rangeWithoutGuesses`. */
  readonly oddsRange?: TimeRange;
  /** Past runs have shown how long the job takes, whatever is guessed about it. */
  readonly hasPastRuns?: boolean;
  readonly worstCase?: WorstCase;
  readonly cliffs?: readonly Cliff[];
  readonly opcodes: OpcodeTable;
  readonly registry: InstructionRegistry;
}

/** Puts a plan's estimate into words. */
export function describePlan(
  estimated: EstimatedPlan,
  cluster: Cluster,
  options: FindingsOptions,
): JobFindings<PlanEstimateReport> {
  const { plan, file, estimate, opcodes: table, registry, cliffs = [] } = estimated;
  const { scale = 1, top, profile } = options;
  const { seconds, split, unknown, shortfalls, compiled } = estimate;
  const { mode, fromScratch } = compiled.mode;
  const untyped = unknown.find(
    ({ sized: { instruction } }) =>
      fromScratch && !registry.has(instruction.op) && instruction.params?.opcode === undefined,
  );
  const disks = describeDisks(estimate.disks, cluster);
  const ranked = estimate.instructions.toSorted((a, b) => b.seconds - a.seconds);
  const endless = describeEndlessLoops(compiled.sized);
  const details: JobFindings<PlanEstimateReport>["details"] = {
    kind: "plan",
    fits: estimate.fits,
    disks,
    ...(endless.length > 0 && { endless }),
    seconds,
    mode,
    bottleneck: COMPONENTS.reduce((largest, component) => (split[component] > split[largest] ? component : largest)),
    split,
    movementSeconds: estimate.movementSeconds,
    ...(cliffs.length > 0 && { cliffs: [...cliffs] }),
    instructions: ranked.slice(0, top).map(({ sized, blockedSeconds, ...cost }) => ({
      ...identify(sized, table),
      operands: describeOperands(sized),
      ...cost,
    })),
    otherInstructionSeconds: ranked.slice(top).reduce((sum, cost) => sum + cost.seconds, 0),
    scriptLines: costsByLines(estimate.instructions),
    startUpSeconds: estimate.startUpSeconds,
    activity: estimate.activity,
    inputs: listInputs(estimate.instructions.map(({ sized }) => sized)),
    assumptions: [
      ...listAssumptions(estimate, scale),
      ...blockSizeAssumptions(estimated.assumedBlockSize),
      ...diskAssumptions(disks, cluster),
      ...(estimated.hasPastRuns ? [] : rateAssumptions(profile, cluster)),
    ],
    unknown: unknown.map(({ sized, reason, fix }) => ({ ...identify(sized, table), reason, fix })),
    shortfalls: shortfalls.map((shortfall) => {
      const { sized, isCertain, ampleBytes, ...memory } = shortfall;
      const fix = shortfallFix(shortfall, cluster, mode);
      return { ...identify(sized, table), operands: describeOperands(sized), ...memory, certain: isCertain, fix };
    }),
    opcodes: countOpcodes(
      { plan, ...compiled, isPlacedFromScratch: fromScratch, isAsPrinted: scale === 1 && mode !== "singlenode" },
      table,
    ),
    executedOpcodes: countExecutedOpcodes(estimate.instructions, table),
    diagnostics: [...estimated.diagnostics, ...findMismatches(plan, cluster, compiled, file)],
  };
  return {
    details,
    jobProfile: estimate.jobProfile,
    range: estimated.range,
    oddsRange: estimated.oddsRange,
    shortage: shortfalls[0] ? memoryShortage(shortfalls[0]) : shortDisk(disks),
    caveats: findPlanCaveats({ ...estimated, sized: compiled.sized }, details, cluster, untyped?.sized.instruction.op),
  };
}
