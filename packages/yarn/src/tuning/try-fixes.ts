// Gives each suggested fix a value, by simulating some values of it.
import { DEFAULT_PARTITION } from "@plancast/scheduler";
import {
  type ApplicationAccount,
  type Forecast,
  groupAccounts,
  queueOf,
  summarize,
  turnaroundSecondsOf,
} from "@plancast/simulator";
import type { LoadedScheduler } from "../queues/load-scheduler.js";
import { type ReplayOptions, replayWorkload } from "../replay.js";
import { buildScenario, type NodeChanges } from "../scenario.js";
import type { Workload } from "../workloads/workload.js";
import { measureMs, timeMsOf } from "./goals.js";
import { type Complaint, findLevers, stepsToTry } from "./levers.js";
import { type ConfiguredCluster, loadProposal, type Proposal } from "./proposal.js";
import { findUsualNode } from "./resize-nodes.js";

/** The most containers and Spark tasks, over all runs, that are simulated unasked. */
const MAX_WORK = 1_000_000;
const MOST_FIXES = 3;
const MOST_VALUES = 3;
/** A cause of less than this part of the waiting is not worth a fix. */
const LEAST_SHARE = 0.1;
/** A smaller value is preferred if it gains this much of what the best value gains. */
const ENOUGH_OF_GAIN = 0.9;
const NODE_GROWTHS = [0.25, 0.5, 1];
const LACK_OF_ROOM = ["cluster-full", "fragmentation", "shared-label-occupied"];

/** A time in one leaf, without a fix and with it. Null stands for endless. */
interface TimeChange {
  readonly queue: string;
  readonly beforeMs: number | null;
  readonly afterMs: number | null;
}

/** The fix for one cause of waiting or rejection, and what a run with it gave. */
export interface TriedFix extends TimeChange, Proposal {
  readonly cause: Complaint;
  /** The other leaf whose p95 turnaround grows most, if any grows by a tenth. */
  readonly worst?: TimeChange;
}

/**
 * Runs a workload again with the fixes for its main causes of waiting. The time is the mean waiting in the leaf that a
 * cause holds up most. A large workload gets fewer runs, or none.
 */
export function tryWorkloadFixes(
  workload: Workload,
  cluster: ConfiguredCluster,
  accounts: readonly ApplicationAccount[],
  { seed, join, fail }: ReplayOptions = {},
): TriedFix[] {
  if (workload.waiting?.length) return [];
  const leaves = [...groupAccounts(accounts, queueOf)].map(([leaf, some]) => ({ leaf, waits: summarize(some).waits }));
  const { waits } = summarize(accounts);
  const complaints = mainCauses(waits).map((cause) => {
    const msIn = ({ waits }: (typeof leaves)[number]) =>
      waits.find(
        ({ reason, queue, setting, partition }) =>
          reason === cause.reason &&
          queue === cause.queue &&
          setting === cause.setting &&
          partition === cause.partition,
      )?.ms ?? 0;
    return { ...cause, leaf: leaves.reduce((most, leaf) => (msIn(leaf) > msIn(most) ? leaf : most)).leaf };
  });
  const rejections = accounts.flatMap(complaintOfRejection).slice(0, 1);
  return tryFixes(cluster, [...rejections, ...complaints], workload, {
    before: accounts,
    run: (changed) => replayWorkload(workload, changed, { seed, join, fail }).outcome.accounts,
    // A percentile could rest on one large application, and hide what all the others gain.
    msOf(complaint, all) {
      const own = all.filter((account) => queueOf(account) === complaint.leaf);
      const times = rejections.includes(complaint)
        ? own.map((account) => timeMsOf(account, "wait"))
        : own.flatMap(({ waits }) => waits.map(({ ms }) => ms));
      return times.reduce((sum, ms) => sum + ms, 0) / own.length;
    },
  });
}

/** Repeats a forecast's median run with the fixes for its main delays. The time is the job's turnaround. */
export function tryForecastFixes(
  forecast: Forecast,
  cluster: ConfiguredCluster,
  background: Workload | undefined,
  changes: NodeChanges,
): TriedFix[] {
  const [best] = forecast.queueForecasts;
  if (!best) return [];
  const { median, clusterDelays } = best;
  const causes = [
    ...(median.stuckOn ? [median.stuckOn] : []),
    ...mainCauses(clusterDelays.filter(({ reason }) => reason !== "heartbeat")),
  ];
  const complaints = [...complaintOfRejection(median), ...causes.map((cause) => ({ ...cause, leaf: queueOf(median) }))];
  return tryFixes(cluster, complaints, background, {
    before: [median],
    run: (changed) => forecast.repeatMedian(buildScenario(changed, changes, background?.startMs ?? 0)),
    msOf: (_, [job]) => 1000 * ((job && turnaroundSecondsOf(job)) ?? Infinity),
  });
}

function mainCauses<Cause extends { readonly ms: number }>(causes: readonly Cause[]): Cause[] {
  const totalMs = causes.reduce((sum, { ms }) => sum + ms, 0);
  return causes.filter(({ ms }, index) => index === 0 || ms >= LEAST_SHARE * totalMs);
}

function complaintOfRejection(account: ApplicationAccount): Complaint[] {
  const { rejection } = account;
  return rejection?.code === "too-many-applications"
    ? [{ ...rejection, reason: rejection.code, leaf: queueOf(account) }]
    : [];
}

interface Experiment {
  readonly before: readonly ApplicationAccount[];
  run(changed: LoadedScheduler): readonly ApplicationAccount[];
  msOf(complaint: Complaint, accounts: readonly ApplicationAccount[]): number;
}

function tryFixes(
  cluster: ConfiguredCluster,
  complaints: readonly Complaint[],
  workload: Workload | undefined,
  { before, run, msOf }: Experiment,
): TriedFix[] {
  // Preemption can grant many times the containers that a workload states.
  const granted = before.reduce((sum, { allocations }) => sum + allocations, 1);
  const { containers = 0, sparkTasks = 0 } = workload?.size ?? {};
  const runCount = Math.floor(MAX_WORK / (Math.max(granted, containers) + sparkTasks));
  const fixable = complaints
    .map((cause) => ({ cause, proposals: listProposals(cluster, cause) }))
    .filter(({ proposals }) => proposals.length > 0)
    .slice(0, Math.min(MOST_FIXES, runCount));
  return fixable.flatMap(({ cause, proposals }) => {
    const runs = proposals.slice(-Math.min(MOST_VALUES, Math.floor(runCount / fixable.length))).flatMap((proposal) => {
      const changed = loadProposal(cluster, proposal, cause.partition);
      const after = changed.isAccepted ? run(changed) : undefined;
      return after ? [{ proposal, after, ms: msOf(cause, after) }] : [];
    });
    const beforeMs = msOf(cause, before);
    const leastMs = Math.min(...runs.map(({ ms }) => ms));
    const chosen = runs.find(({ ms }) => ms === leastMs || beforeMs - ms >= ENOUGH_OF_GAIN * (beforeMs - leastMs));
    if (!chosen) return [];
    const worst = findWorst(cause.leaf, before, chosen.after);
    return [{ cause, ...chosen.proposal, ...timeChange(cause.leaf, beforeMs, chosen.ms), worst }];
  });
}

/** Up to three sizes of the fix that a report suggests for a cause, the smallest first. */
function listProposals({ loaded, nodeList }: ConfiguredCluster, cause: Complaint): Proposal[] {
  if (LACK_OF_ROOM.includes(cause.reason)) {
    const count = findUsualNode(nodeList, cause.partition ?? DEFAULT_PARTITION)?.count ?? 0;
    const added = new Set(NODE_GROWTHS.map((growth) => Math.ceil(growth * count)));
    return [...added].filter(Boolean).map((addedNodes) => ({ edits: [], addedNodes }));
  }
  const lever = findLevers(loaded, cause).find(({ name }) =>
    cause.setting === undefined ? name.startsWith("capacities") : name.endsWith(cause.setting),
  );
  return lever ? stepsToTry(lever).map((step) => ({ edits: lever.steps[step] ?? [], addedNodes: 0 })) : [];
}

function findWorst(
  helped: string,
  before: readonly ApplicationAccount[],
  after: readonly ApplicationAccount[],
): TimeChange | undefined {
  const p95Ms = (queue: string, accounts: readonly ApplicationAccount[]) =>
    measureMs({ queue, percentile: 95, measure: "turnaround" }, accounts) ?? Infinity;
  const [worst] = [...groupAccounts(before, queueOf).keys()]
    .map((queue) => ({ queue, beforeMs: p95Ms(queue, before), afterMs: p95Ms(queue, after) }))
    .filter(({ queue, beforeMs, afterMs }) => queue !== helped && afterMs > 1.1 * beforeMs)
    .sort((a, b) => b.afterMs / b.beforeMs - a.afterMs / a.beforeMs);
  return worst && timeChange(worst.queue, worst.beforeMs, worst.afterMs);
}

function timeChange(queue: string, beforeMs: number, afterMs: number): TimeChange {
  const whole = (ms: number) => (ms === Infinity ? null : Math.ceil(ms));
  return { queue, beforeMs: whole(beforeMs), afterMs: whole(afterMs) };
}
