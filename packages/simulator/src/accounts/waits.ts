import type { Attempt } from "../manager/state.js";
import type { ApplicationAccount, Wait, WaitCause } from "./account.js";
import type { WaitDiagnoser } from "./diagnose.js";

/**
 * When more attempts than this are waiting, their causes are reviewed proportionally less often. This keeps a run
 * linear.
 */
const ATTEMPTS_PER_REVIEW = 100;

interface WaitInterval {
  wait: Wait | undefined;
  sinceMs: number;
}

/**
 * Times every interval of waiting exactly, and attributes it to a cause. Causes are diagnosed only when the clock
 * advances, because the state within a millisecond is transient. An attempt that has just begun to wait is diagnosed at
 * the next advance, and the other attempts at each periodic review.
 */
export class WaitTracker {
  /** If set, the waits of all other applications go without a cause, which saves much of a run's time. */
  only: ApplicationAccount | undefined = undefined;
  private readonly diagnoser: WaitDiagnoser;
  private readonly reviewMs: number;
  private readonly onInterval: ((attempt: Attempt, wait: Wait, sinceMs: number, ms: number) => void) | undefined;
  private readonly intervals = new Map<Attempt, WaitInterval>();
  /** The waiting attempts whose cause can change because of what other applications do. */
  private readonly active = new Set<Attempt>();
  private undiagnosed: Attempt[] = [];
  private reviewedVersion = -1;
  private nextReviewMs = 0;

  constructor(
    diagnoser: WaitDiagnoser,
    reviewMs: number,
    onInterval?: (attempt: Attempt, wait: Wait, sinceMs: number, ms: number) => void,
  ) {
    this.diagnoser = diagnoser;
    this.reviewMs = reviewMs;
    this.onInterval = onInterval;
  }

  /**
   * Records whether an attempt is waiting now. Set `mayHaveNewCause` to have an attempt that was already waiting
   * diagnosed again.
   */
  update(attempt: Attempt, nowMs: number, mayHaveNewCause: boolean): void {
    const isWaiting = attempt.unmetRequests > 0;
    if (isWaiting && !mayHaveNewCause && attempt.isWaiting) return;
    attempt.isWaiting = isWaiting;
    const interval = this.intervals.get(attempt);
    if (isWaiting) {
      if (!interval) this.intervals.set(attempt, { wait: undefined, sinceMs: nowMs });
      if (attempt.status === "active") this.active.add(attempt);
      this.undiagnosed.push(attempt);
    } else if (interval) {
      this.chargeInterval(attempt, interval, nowMs);
      this.intervals.delete(attempt);
      this.active.delete(attempt);
    }
  }

  /** Call this before the clock advances from `nowMs` to `untilMs`. */
  settle(nowMs: number, untilMs: number, version: number): void {
    if (this.undiagnosed.length > 0) {
      for (const attempt of this.undiagnosed) this.diagnose(attempt, nowMs);
      this.undiagnosed = [];
    }
    if (untilMs <= this.nextReviewMs || (version === this.reviewedVersion && untilMs - nowMs <= this.reviewMs)) return;
    for (const attempt of this.active) this.diagnose(attempt, nowMs);
    this.reviewedVersion = version;
    this.nextReviewMs = nowMs + this.reviewMs * Math.ceil(this.active.size / ATTEMPTS_PER_REVIEW);
  }

  /** Ends all intervals, and returns the attempts that were still waiting, with their causes. */
  close(nowMs: number): Map<Attempt, WaitCause> {
    for (const [attempt, interval] of this.intervals) this.chargeInterval(attempt, interval, nowMs);
    const waiting = [...this.intervals.keys()].filter((attempt) => this.isDiagnosed(attempt));
    return new Map(waiting.map((attempt) => [attempt, this.diagnoser.diagnose(attempt)]));
  }

  private isDiagnosed({ account }: Attempt): boolean {
    return this.only === undefined || account === this.only;
  }

  private diagnose(attempt: Attempt, nowMs: number): void {
    const interval = this.isDiagnosed(attempt) && this.intervals.get(attempt);
    if (!interval) return;
    const cause = this.diagnoser.diagnose(attempt);
    const { waits, startedMs } = attempt.account;
    const phase = startedMs === undefined ? "start" : "running";
    const isSame = (wait: Wait) =>
      wait.reason === cause.reason &&
      wait.phase === phase &&
      wait.queue === cause.queue &&
      wait.setting === cause.setting &&
      wait.partition === cause.partition;
    if (interval.wait && isSame(interval.wait)) return;
    this.chargeInterval(attempt, interval, nowMs);
    const known = waits.find(isSame);
    interval.wait = known ?? { ...cause, phase, ms: 0 };
    if (!known) waits.push(interval.wait);
  }

  private chargeInterval(attempt: Attempt, interval: WaitInterval, nowMs: number): void {
    const { wait, sinceMs } = interval;
    interval.sinceMs = nowMs;
    if (!wait || nowMs <= sinceMs) return;
    wait.ms += nowMs - sinceMs;
    this.onInterval?.(attempt, wait, sinceMs, nowMs - sinceMs);
  }
}
