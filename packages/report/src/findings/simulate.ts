import type { Diagnostic } from "@plancast/diagnostics";
import type { SimulationOutcome } from "@plancast/simulator";
import type { LoadedScheduler, QueueGoal, Replay, TriedFix, Workload } from "@plancast/yarn";
import { checkGoals, diffSchedulers, findWaitMismatches } from "@plancast/yarn";
import { formatSeconds } from "../format.js";
import type { SimulateReport } from "../schemas/simulate.js";
import { describeTriedFixes } from "./causes.js";
import { describeQueueDiagnostics, listSettingAssumptions } from "./settings.js";
import { describeApplication, describeRun } from "./simulated-run.js";
import { describeWaiting } from "./waiting.js";

const TIMELINE_CUT: Diagnostic = {
  code: "timeline-cut",
  severity: "warning",
  message: "the timeline holds only the first 100,000 events of each kind",
  fix: "simulate a shorter time",
};
const BEFORE_REFUSED: Diagnostic = {
  code: "nothing-to-compare",
  severity: "warning",
  message: "Hadoop refuses the configuration before the changes, so there is nothing to compare with",
  fix: "see why with plancast queues",
};

/** A workload as it ran on a configuration, and on the configuration before any changes. */
export interface SimulatedWorkload {
  readonly workload: Workload;
  readonly file?: string;
  readonly seed?: number;
  readonly loaded: LoadedScheduler;
  readonly replay: Replay;
  /** The configuration without the changes. It is `loaded` itself if there are none. */
  readonly current: LoadedScheduler;
  readonly before?: SimulationOutcome;
  readonly triedFixes?: readonly TriedFix[];
  readonly goals?: readonly QueueGoal[];
}

/** The report of `simulate`. */
export function simulateReport({
  workload,
  file,
  seed,
  loaded,
  replay,
  current,
  before,
  triedFixes = [],
  goals,
}: SimulatedWorkload): SimulateReport {
  const { outcome, timeline, schedule } = replay;
  const unlike = findWaitMismatches(before ?? outcome, workload).map(
    ({ queue, recordedMs, replayedMs }): Diagnostic => ({
      code: "replay-unlike-record",
      severity: "warning",
      message: `in ${queue} the p95 wait to start was really ${formatSeconds(recordedMs / 1000)}, and the replay gives ${formatSeconds(replayedMs / 1000)}`,
      fix: "give the masters' size with `masterMemory`, and the configuration and nodes of that time; or write the jobs in YAML",
      file,
    }),
  );
  return {
    version: 1,
    ok: loaded.isAccepted,
    approximate: workload.kind === "apps-reply",
    nodes: loaded.nodes.reduce((sum, { count }) => sum + count, 0),
    seed: workload.seed === undefined ? undefined : (seed ?? workload.seed),
    ...describeRun(outcome, loaded),
    applications: outcome.accounts.map((account) => describeApplication(account, loaded)),
    waiting: describeWaiting(workload, current),
    recordedWaits: workload.hourlyWaits && [...workload.hourlyWaits],
    triedFixes: describeTriedFixes(triedFixes, loaded.configuration),
    goals: goals && checkGoals(goals, outcome.accounts),
    changedKeys: loaded === current ? undefined : diffSchedulers(current, loaded).keys,
    before: before && describeRun(before, current),
    schedule,
    timeline: timeline && { traceEvents: timeline.traceEvents },
    assumptions: listSettingAssumptions(loaded),
    diagnostics: describeQueueDiagnostics([
      ...loaded.diagnostics,
      ...replay.diagnostics,
      ...workload.diagnostics,
      ...unlike,
      ...(timeline?.isCut ? [TIMELINE_CUT] : []),
      ...(loaded.isAccepted && !current.isAccepted ? [BEFORE_REFUSED] : []),
    ]),
  };
}
