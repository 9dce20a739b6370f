import type { Account, WaitCause } from "../accounts/account.js";
import { totalByCause } from "./summary.js";

/** The causes of delay other than waiting. The last two may also be gains. */
export const OTHER_DELAYS = ["redone-work", "dynamic-allocation", "task-order"] as const;

export interface Delay extends Omit<WaitCause, "reason"> {
  readonly reason: WaitCause["reason"] | (typeof OTHER_DELAYS)[number];
  readonly ms: number;
}

/** Below this, a difference is the rounding of floating point. */
const NOISE_MS = 1e-3;

/**
 * Why a finished Spark job took longer than `undisturbedMs`, its time with all executors from the start. The parts sum
 * to the difference, the largest first. A wait before the start counts in full. Later waits delay the job by less than
 * they last, as it runs on the executors that it has, so they share what is left in proportion to their lengths.
 */
export function delaysOf(
  { application, startedMs = 0, finishedMs = 0, waits, redoneMs }: Account,
  undisturbedMs: number,
): Delay[] {
  const isDynamic = application.work.kind === "spark" && application.work.dynamic !== undefined;
  const overrunMs = finishedMs - startedMs - undisturbedMs;
  const lostMs = Math.max(0, Math.min(redoneMs, overrunMs));
  const runningWaitMs = waits.reduce((sum, { phase, ms }) => sum + (phase === "running" ? ms : 0), 0);
  const mostMs = isDynamic || runningWaitMs === 0 ? runningWaitMs : Infinity;
  const lackMs = Math.max(0, Math.min(mostMs, overrunMs - lostMs));
  const delays: Delay[] = [
    ...totalByCause(
      waits.map((wait) => (wait.phase === "start" ? wait : { ...wait, ms: (wait.ms * lackMs) / runningWaitMs })),
    ),
    { reason: "redone-work", ms: lostMs },
    { reason: isDynamic ? "dynamic-allocation" : "task-order", ms: overrunMs - lostMs - lackMs },
  ];
  return delays.filter(({ ms }) => Math.abs(ms) > NOISE_MS).sort((a, b) => b.ms - a.ms);
}
