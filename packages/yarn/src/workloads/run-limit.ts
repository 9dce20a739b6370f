import { InputError } from "@plancast/diagnostics";
import type { Workload } from "./workload.js";
import { WORKLOAD_LIMITS } from "./workload.js";

/** How many runs of the largest accepted workload are allowed. This equals the default number of runs for one queue. */
const RUNS_AT_LIMIT = 20;

/** Throws an `InputError` if simulating a background workload `runs` times would take too long. */
export function requireRunsWithinLimit(background: Workload, runs: number, file: string | undefined): void {
  for (const [key, noun, limit] of WORKLOAD_LIMITS) {
    const each = Math.round(background.size[key]);
    if (each * runs <= RUNS_AT_LIMIT * limit) continue;
    const message = `${runs} runs of a background with ${each} ${noun} are more than the limit of ${RUNS_AT_LIMIT * limit} ${noun}`;
    const fix = "name one queue with `queue`, lower `runs`, or give a shorter background";
    throw new InputError({ code: "too-many-runs", message, fix, file });
  }
}

/** About this many containers and Spark tasks are simulated in ten seconds. */
const QUICK_WORK = 2_000_000;

/**
 * The runs to make in each queue against a recorded background, unless the user says: 20, or fewer if they would be
 * slow. Undefined for recurring jobs.
 */
export function countRunsOnRecording({ seed, size }: Workload, queueCount: number): number | undefined {
  // Even an empty run costs about as much as a thousand containers.
  const work = Math.max(1000, size.containers + size.sparkTasks + size.applications);
  const affordable = Math.floor(QUICK_WORK / (work * queueCount));
  return seed === undefined ? Math.max(1, Math.min(RUNS_AT_LIMIT, affordable)) : undefined;
}
