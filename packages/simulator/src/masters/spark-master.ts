import { ExecutorAllocator, JobRun } from "@plancast/workload";
import type { Container, ContainerOwner, ResourceRequest } from "../manager/state.js";
import type { SparkWork } from "../scenario.js";
import type { Master, MasterContext } from "./master.js";

const EXECUTOR_PRIORITY = 1;

/** Runs a Spark job on the executors that YARN grants, and requests replacements for executors that YARN takes away. */
export class SparkMaster implements Master, ContainerOwner {
  peakExecutors = 0;
  private readonly work: SparkWork;
  private readonly executors = new Set<Container>();
  private run: JobRun<Container> | undefined;
  private context!: MasterContext;
  private request!: ResourceRequest;
  private readonly allocator: ExecutorAllocator | undefined;
  private wakeMs = Infinity;
  private lostBeforeSeconds = 0;
  private startedMs = 0;
  private attemptStartedMs = 0;

  constructor(work: SparkWork) {
    this.work = work;
    this.allocator = work.dynamic && new ExecutorAllocator(work.dynamic, work.executors, work.slotsPerExecutor);
  }

  /** The delay caused by lost work, assuming that the work is redone evenly on all the executors that the job wants. */
  get redoneMs(): number {
    const { executors, slotsPerExecutor } = this.work;
    const slots = Math.max(1, executors, this.executors.size) * slotsPerExecutor;
    return 1000 * (this.lostBeforeSeconds + (this.run?.lostSeconds ?? 0) / slots);
  }

  start(context: MasterContext): void {
    this.context = context;
    this.wakeMs = Infinity;
    this.attemptStartedMs = context.clock.nowMs;
    if (!this.run) this.startedMs = context.clock.nowMs;
    // The job's own clock starts at 0, so that a late submission loses no floating-point precision.
    this.run ??= new JobRun(this.work.profile);
    this.request = context.openRequest(EXECUTOR_PRIORITY, this.work.executorSize, this);
    this.update();
  }

  interrupted(): void {
    const run = this.advance();
    for (const executor of this.executors) run.removeExecutor(executor);
    this.executors.clear();
    if (!this.work.isDriverInMaster) return;
    this.lostBeforeSeconds += (this.context.clock.nowMs - this.startedMs) / 1000;
    this.run = undefined;
  }

  describe(nowMs: number): readonly unknown[] {
    const nextEventMs = this.startedMs + 1000 * (this.run?.nextEventSeconds ?? Infinity);
    const untilMs = (ms: number) => Math.max(0, Math.round(ms - nowMs));
    return [this.run?.progress, untilMs(nextEventMs), untilMs(this.wakeMs), this.allocator?.target];
  }

  granted(container: Container): void {
    this.executors.add(container);
    this.peakExecutors = Math.max(this.peakExecutors, this.executors.size);
    this.advance().addExecutor(container, this.work.slotsPerExecutor);
    this.wakeAt(this.context.clock.nowMs);
  }

  lost(container: Container): void {
    this.executors.delete(container);
    this.advance().removeExecutor(container);
    this.wakeAt(this.context.clock.nowMs);
  }

  private advance(): JobRun<Container> {
    const run = this.run as JobRun<Container>;
    run.advanceTo((this.context.clock.nowMs - this.startedMs) / 1000);
    return run;
  }

  private update(): void {
    const run = this.advance();
    if (run.finishedSeconds !== undefined) {
      // If the driver finished while the application had no master, the application ends when it has a master again.
      this.context.finish(Math.max(this.attemptStartedMs, this.startedMs + 1000 * run.finishedSeconds));
      return;
    }
    const clock = { nowMs: this.context.clock.nowMs, startedMs: this.startedMs };
    const release = (executor: Container) => this.context.release(executor);
    const reviewMs = this.allocator?.review(run, this.executors, clock, release) ?? Infinity;
    const lacking = Math.max(0, (this.allocator?.target ?? this.work.executors) - this.executors.size);
    if (lacking !== this.request.count) this.context.requestContainers(this.request, lacking - this.request.count);
    const nextMs = Math.min(reviewMs, this.startedMs + 1000 * run.nextEventSeconds);
    this.wakeAt(Math.max(this.context.clock.nowMs + 1, Math.ceil(nextMs)));
  }

  private wakeAt(ms: number): void {
    if (ms >= this.wakeMs) return;
    const context = this.context;
    this.wakeMs = ms;
    const fire = () => {
      if (!context.isLive || this.wakeMs !== ms) return;
      this.wakeMs = Infinity;
      this.update();
    };
    context.clock.at(ms, { fire });
  }
}
