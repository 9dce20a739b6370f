import type { Diagnostic } from "@plancast/diagnostics";
import type { EventLog, LogSource, StageSummary } from "@plancast/spark";
import { executorSecondsOf, holdingsOf, peakSlots, platformOf, replaySeconds } from "@plancast/spark";
import { formatSeconds } from "../format.js";
import type { LogEstimateReport } from "../schemas/estimate.js";
import { pluralize } from "../text/amounts.js";
import { nameStage } from "./log-findings.js";

type Totals = StageSummary["totals"];
type Application = LogEstimateReport["application"];

const MOST_HOLDINGS = 200;
const MOST_STAGE_TIMES = 200;
const MOST_REPLAY_MISS = 0.1;

export function collectTotals(read: (part: keyof Totals) => number) {
  return {
    inputBytes: read("inputBytes"),
    shuffleBytes: read("shuffleBytes"),
    spilledBytes: read("spilledBytes"),
    failedTasks: read("failedTasks"),
  };
}

export function describeLoggedRun(source: LogSource, stages: readonly StageSummary[]): Application {
  const { log, logged } = source.measured;
  const { count, cores, heapBytes } = logged.cluster.executors;
  const sum = (part: keyof Totals) => stages.reduce((total, { totals }) => total + totals[part], 0);
  const holdings = holdingsOf(log).filter(({ ms }, at, all) => ms <= log.endMs && ms !== all[at + 1]?.ms);
  const stride = Math.ceil(holdings.length / MOST_HOLDINGS);
  return {
    name: log.name,
    sparkVersion: log.sparkVersion,
    complete: log.isComplete,
    outcome: log.outcome,
    failure: log.failure,
    missingTasks: log.missingTasks,
    seconds: (log.endMs - log.startMs) / 1000,
    replayedSeconds: replaySeconds(source),
    slots: peakSlots(log),
    jobs: log.jobs,
    stages: log.stages.length,
    tasks: log.stages.reduce((total, { tasks }) => total + tasks.length, 0),
    ...collectTotals(sum),
    garbageCollectionSeconds: sum("garbageCollectionMs") / 1000,
    fetchWaitSeconds: sum("fetchWaitMs") / 1000,
    platform: platformOf(log),
    machine: { name: logged.machine.name, basis: logged.basis },
    executors: { count, cores, heapBytes },
    executorSeconds: executorSecondsOf(log),
    executorsOverTime: holdings
      .filter((_, at) => at % stride === 0)
      .map(({ ms, executors }) => ({ seconds: Math.max(0, ms - log.startMs) / 1000, executors })),
    stageTimes: listStageTimes(log, stages),
    lostExecutors: log.executors.flatMap(({ id, loss }) => (loss ? { id, reason: loss } : [])),
    speculativeTasks: sum("speculativeTasks"),
    queries: log.queries,
    peakTaskBytes: log.stages.reduce(
      (most, { tasks }) => tasks.reduce((peak, task) => Math.max(peak, task.peakBytes), most),
      0,
    ),
    peakHeapBytes: log.peakHeapBytes,
  };
}

function listStageTimes(log: EventLog, summaries: readonly StageSummary[]): Application["stageTimes"] {
  return summaries
    .map((summary, position) => {
      const { tasks = [], submittedMs = log.startMs } = log.stages[position] ?? {};
      const fromSeconds = Math.max(0, (tasks[0]?.launchMs ?? submittedMs) - log.startMs) / 1000;
      const toSeconds = fromSeconds + Math.max(0, summary.loggedSeconds);
      return { ...nameStage(summary), tasks: summary.tasks, fromSeconds, toSeconds };
    })
    .sort((a, b) => b.toSeconds - b.fromSeconds - (a.toSeconds - a.fromSeconds))
    .slice(0, MOST_STAGE_TIMES)
    .sort((a, b) => a.fromSeconds - b.fromSeconds);
}

/** Warns where the model cannot repeat the run, or where the run was not a typical one. */
export function findReplayFaults({
  seconds,
  replayedSeconds = seconds,
  lostExecutors = [],
}: Application): Diagnostic[] {
  const faults: Diagnostic[] = [];
  if (Math.abs(replayedSeconds - seconds) > MOST_REPLAY_MISS * seconds) {
    const message = `the model gives ${formatSeconds(replayedSeconds)} for the logged run, which took ${formatSeconds(seconds)}, so its other answers are at least as far off`;
    faults.push({
      code: "replay-misses",
      severity: "warning",
      message,
      fix: "give the log of another run, if there is one",
    });
  }
  const [lost] = lostExecutors;
  if (lost) {
    const message = `the run lost ${pluralize(lostExecutors.length, "executor")}, the first with ${JSON.stringify(lost.reason.slice(0, 200))}. The estimate keeps the repeated work, and assumes that none is lost`;
    faults.push({ code: "executors-lost", severity: "warning", message, fix: "give the log of a run that lost none" });
  }
  return faults;
}
