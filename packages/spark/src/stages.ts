import { type JobProfile, profileSeconds } from "@plancast/workload";
import type { EventLog, StageTotals } from "./event-log.js";
import { endOf } from "./profile.js";

/** A stage's time, its skew and its traffic. */
export interface StageSummary {
  readonly id: number;
  readonly name: string;
  readonly tasks: number;
  /** With the slots to itself. */
  readonly seconds: number;
  /** From its first task's launch to its last one's end, as logged. */
  readonly loggedSeconds: number;
  /** The sum over its tasks. */
  readonly taskSeconds: number;
  readonly medianTaskSeconds: number;
  readonly longestTaskSeconds: number;
  /** The longest task over the median one. */
  readonly skew: number;
  /** The same for the records that they read. Near 1, the skew is not the data's. */
  readonly recordSkew: number;
  /** As logged, whatever the profile's scale. */
  readonly totals: StageTotals & { readonly inputBytes: number; readonly fetchWaitMs: number };
}

/** Each stage of a log's profile, on that many slots. */
export function summarizeStages(log: EventLog, profile: JobProfile, slots: number): StageSummary[] {
  const measured = profile.steps.flatMap((step) => (step.kind === "measured" ? step.stages : []));
  return log.stages.map((stage, position) => {
    const { id, name, tasks, totals } = stage;
    const taskSeconds = measured[position]?.taskSeconds ?? [];
    const alone: JobProfile = { steps: [{ kind: "measured", stages: [{ taskSeconds, after: [], lagSeconds: 0 }] }] };
    const [times, records] = [spreadOf(taskSeconds), spreadOf(tasks.map((task) => task.records))];
    const sumOf = (part: "inputBytes" | "fetchWaitMs") => tasks.reduce((sum, task) => sum + task[part], 0);
    return {
      id,
      name,
      tasks: taskSeconds.length,
      seconds: profileSeconds(alone, slots),
      loggedSeconds: (endOf(stage) - (tasks[0]?.launchMs ?? 0)) / 1000,
      taskSeconds: taskSeconds.reduce((sum, seconds) => sum + seconds, 0),
      medianTaskSeconds: times.median,
      longestTaskSeconds: times.most,
      skew: Math.max(1, times.most / Math.max(times.median, 0.001)),
      recordSkew: Math.max(1, records.most / Math.max(records.median, 1)),
      totals: { ...totals, inputBytes: sumOf("inputBytes"), fetchWaitMs: sumOf("fetchWaitMs") },
    };
  });
}

export function spreadOf(values: readonly number[]): { median: number; most: number } {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return {
    median: ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2,
    most: sorted.at(-1) ?? 0,
  };
}
