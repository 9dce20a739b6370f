import { type ApplicationAccount, groupAccounts, queueOf, summarize } from "@plancast/simulator";
import type { Property } from "../configuration/property.js";
import type { NodeList } from "../nodes/node-list.js";
import { type LoadOptions, loadScheduler } from "../queues/load-scheduler.js";
import { type ReplayOptions, replayWorkload } from "../replay.js";
import { measureMs } from "./goals.js";
import { findLevers, stepsToTry } from "./levers.js";
import type { TuningQuestion } from "./trials.js";

/** A workload with more containers and Spark tasks than this takes too long to run again unasked. */
const MAX_WORK = 200_000;
/** A smaller value is preferred if it gains this much of what the largest value gains. */
const ENOUGH_OF_GAIN = 0.9;

/** The fix for a run's main cause of waiting, and what a run with it gave. Times are null if they are endless. */
export interface TriedFix {
  readonly edits: readonly Pick<Property, "key" | "value">[];
  /** The leaf that waits most for that cause, with its mean time with an unmet request. */
  readonly queue: string;
  readonly beforeMs: number | null;
  readonly afterMs: number | null;
  /** The other leaf whose p95 turnaround grows most, if any grows by a tenth. */
  readonly worst?: { readonly queue: string; readonly beforeMs: number | null; readonly afterMs: number | null };
}

/**
 * Runs a workload again with up to three values of the setting behind its main cause of waiting. Undefined if no
 * setting is behind that cause, or the workload is large.
 */
export function tryFix(
  { workload, loaded }: Pick<TuningQuestion, "workload" | "loaded">,
  accounts: readonly ApplicationAccount[],
  { nodeList, loadOptions, seed, join, fail }: ReplayOptions & { nodeList: NodeList; loadOptions?: LoadOptions },
): TriedFix | undefined {
  if (workload.size.containers + workload.size.sparkTasks > MAX_WORK || workload.waiting?.length) return undefined;
  const [cause] = summarize(accounts).waits;
  if (cause?.setting === undefined) return undefined;
  const leaves = [...groupAccounts(accounts, queueOf)];
  const msFor = (some: readonly ApplicationAccount[]) =>
    summarize(some).waits.find(
      ({ reason, queue, setting }) => reason === cause.reason && queue === cause.queue && setting === cause.setting,
    )?.ms ?? 0;
  const { queue } = leaves
    .map(([queue, some]) => ({ queue, ms: msFor(some) }))
    .reduce((most, leaf) => (leaf.ms > most.ms ? leaf : most));
  const lever = findLevers(loaded, { ...cause, leaf: queue }).find(({ name }) => name.endsWith(cause.setting ?? ""));
  if (!lever) return undefined;

  const p95Ms = (path: string, some: readonly ApplicationAccount[]) =>
    measureMs({ queue: path, percentile: 95, measure: "turnaround" }, some) ?? Infinity;
  // A percentile could rest on one large application, and hide what all the others gain.
  const meanWaitMs = (some: readonly ApplicationAccount[]) => {
    const own = some.filter((account) => queueOf(account) === queue);
    return own.flatMap(({ waits }) => waits).reduce((sum, { ms }) => sum + ms, 0) / own.length;
  };
  const runs = stepsToTry(lever).flatMap((step) => {
    const edits = lever.steps[step] ?? [];
    const changed = loadScheduler(loaded.configuration.withEdits(edits), nodeList, loadOptions);
    if (!changed.isAccepted) return [];
    const after = replayWorkload(workload, changed, { seed, join, fail }).outcome.accounts;
    return [{ edits, after, ms: meanWaitMs(after) }];
  });
  const beforeMs = meanWaitMs(accounts);
  const leastMs = Math.min(...runs.map(({ ms }) => ms));
  const run = runs.find(({ ms }) => ms === leastMs || beforeMs - ms >= ENOUGH_OF_GAIN * (beforeMs - leastMs));
  if (!run) return undefined;
  const [worst] = leaves
    .map(([path]) => ({
      queue: path,
      beforeMs: p95Ms(path, accounts),
      afterMs: p95Ms(path, run.after),
    }))
    .filter((leaf) => leaf.queue !== queue && leaf.afterMs > 1.1 * leaf.beforeMs)
    .sort((a, b) => b.afterMs / b.beforeMs - a.afterMs / a.beforeMs);
  return {
    edits: run.edits.map(({ key, value }) => ({ key, value })),
    ...rounded({ queue, beforeMs, afterMs: run.ms }),
    worst: worst && rounded(worst),
  };
}

function rounded({ queue, ...times }: { queue: string; beforeMs: number; afterMs: number }) {
  const [beforeMs = null, afterMs = null] = [times.beforeMs, times.afterMs].map((ms) =>
    ms === Infinity ? null : Math.ceil(ms),
  );
  return { queue, beforeMs, afterMs };
}
