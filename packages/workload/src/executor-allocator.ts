import type { JobRun } from "./job-run.js";

/** How a Spark application asks for executors, and gives them back. */
export interface DynamicAllocation {
  readonly minExecutors: number;
  /** May be `Infinity`. */
  readonly maxExecutors: number;
  /**
   * How long tasks wait before the application requests more executors. It adds 1 executor, then 2, then 4, and so on.
   */
  readonly backlogMs: number;
  /** How long an executor is idle before the application releases it. */
  readonly idleMs: number;
}

/** The number of executors that a job wants, adjusted roughly as Spark's `ExecutorAllocationManager` does. */
export class ExecutorAllocator {
  target: number;
  private readonly policy: DynamicAllocation;
  private readonly slotsPerExecutor: number;
  /** When the target next rises if tasks are still waiting, and by how much. */
  private raiseMs = Infinity;
  private raiseBy = 1;

  constructor(policy: DynamicAllocation, initialExecutors: number, slotsPerExecutor: number) {
    this.target = initialExecutors;
    this.policy = policy;
    this.slotsPerExecutor = slotsPerExecutor;
  }

  /**
   * Adjusts the target, and takes executors that were idle too long out of the run and the set. Returns when to review
   * again. The run's own clock began at `startedMs`.
   */
  review<Id>(
    run: JobRun<Id>,
    executors: Set<Id>,
    { nowMs, startedMs }: { readonly nowMs: number; readonly startedMs: number },
    release?: (executor: Id) => void,
  ): number {
    const { minExecutors, maxExecutors, backlogMs, idleMs } = this.policy;
    const needed = Math.max(minExecutors, Math.min(maxExecutors, Math.ceil(run.demand / this.slotsPerExecutor)));
    // The initial executors stay requested until the first stage has been submitted.
    const isInitial = run.demand === 0 && this.raiseBy === 1 && nowMs < startedMs + idleMs;
    if (needed <= this.target) {
      if (!isInitial) this.target = needed;
      this.raiseMs = Infinity;
      this.raiseBy = 1;
    } else if (this.raiseMs === Infinity) this.raiseMs = nowMs + backlogMs;
    else if (nowMs >= this.raiseMs) {
      this.target = Math.min(needed, Math.max(this.target, executors.size) + this.raiseBy);
      this.raiseBy *= 2;
      this.raiseMs = nowMs + backlogMs;
    }

    let reviewMs = this.raiseMs;
    for (const executor of executors) {
      if (executors.size <= needed) break;
      const expiryMs = startedMs + 1000 * (run.idleSinceSeconds(executor) ?? Infinity) + idleMs;
      if (expiryMs > nowMs) {
        reviewMs = Math.min(reviewMs, expiryMs);
        continue;
      }
      executors.delete(executor);
      this.target = Math.min(this.target, Math.max(needed, executors.size));
      run.removeExecutor(executor);
      release?.(executor);
    }
    return reviewMs;
  }
}
