import { type ApplicationAccount, groupAccounts, queueOf } from "@plancast/simulator";
import { isUnder, measureMs, type QueueGoal, timeMsOf } from "./goals.js";
import type { Complaint } from "./levers.js";

/** Any change shifts heartbeats, and so each time by a few seconds. That is no harm. */
const JITTER_MS = 5000;
/** The most that one time can miss a limit by, as a logarithm. An application that never finishes misses by this. */
const WORST_MISS = 12;

/** How a run stands against some limits. */
export interface Verdict {
  /** 0 if every limit holds. It falls as more applications come nearer to their limit, and so guides a search. */
  readonly miss: number;
  /** Why the applications that miss a limit wait, the longest first. */
  readonly complaints: readonly Complaint[];
}

/**
 * The limits that keep the leaves without a goal of their own from getting worse: their p95 turnaround may grow by `tolerance`, a
 * fraction, and all their applications must finish if all did.
 */
export function findSafeguards(
  goals: readonly QueueGoal[],
  before: readonly ApplicationAccount[],
  tolerance: number,
): QueueGoal[] {
  const others = before.filter((account) => !goals.some(({ queue }) => queueOf(account) === queue));
  return [...groupAccounts(others, queueOf)].flatMap(([queue, accounts]) => {
    const safeguard = { queue, percentile: 95, measure: "turnaround" } as const;
    const limitMs = (measureMs(safeguard, accounts) ?? Infinity) * (1 + tolerance) + JITTER_MS;
    const finishedPercent = (100 * accounts.filter(({ state }) => state === "finished").length) / accounts.length;
    const finishing = { ...safeguard, percentile: finishedPercent - 1e-9, limitMs: Number.MAX_VALUE };
    return [{ ...safeguard, limitMs }, ...(finishedPercent > 0 ? [finishing] : [])];
  });
}

export function judge(limits: readonly QueueGoal[], accounts: readonly ApplicationAccount[]): Verdict {
  const byQueue = [...groupAccounts(accounts, queueOf)];
  const complaints = new Map<string, Complaint & { ms: number }>();
  const complain = (complaint: Complaint, ms: number) => {
    const key = [complaint.leaf, complaint.reason, complaint.queue, complaint.partition].join("\n");
    complaints.set(key, { ...complaint, ms: ms + (complaints.get(key)?.ms ?? 0) });
  };
  let miss = 0;
  for (const limit of limits) {
    const covered = byQueue.flatMap(([queue, some]) => (isUnder(queue, limit.queue) ? some : []));
    const missOf = (ms: number) =>
      ms <= limit.limitMs ? 0 : Math.min(WORST_MISS, Math.log((ms + 1) / (limit.limitMs + 1)));
    const ofPercentile = missOf(measureMs(limit, covered) ?? 0);
    if (ofPercentile === 0) continue;
    miss += ofPercentile;
    for (const account of covered) {
      const own = missOf(timeMsOf(account, limit.measure));
      if (own === 0) continue;
      miss += own / covered.length;
      const leaf = queueOf(account);
      const { rejection, waits } = account;
      if (rejection) complain({ ...rejection, reason: rejection.code, leaf }, Number.MAX_SAFE_INTEGER);
      for (const wait of waits)
        if (limit.measure !== "start" || wait.phase === "start") complain({ ...wait, leaf }, wait.ms);
    }
  }
  return { miss, complaints: [...complaints.values()].sort((a, b) => b.ms - a.ms) };
}
