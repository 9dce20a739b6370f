import FlatQueue from "flatqueue";
import { type JobProfile, type MeasuredStep, type StageStep, waves } from "./job-profile.js";

interface Executor {
  readonly slots: number;
  free: number;
  idleSinceSeconds: number;
  readonly batches: Set<Batch>;
}

/** Tasks of one length that started together on one executor. */
interface Batch {
  readonly stage: Stage;
  readonly executor: Executor;
  readonly count: number;
  readonly startSeconds: number;
  readonly seconds: number;
}

interface Stage {
  readonly position: number;
  /** The tasks still to launch, as pairs of duration and count. The next to launch is last. */
  readonly waiting: [seconds: number, count: number][];
  readonly lagSeconds: number;
  readonly dependents: Stage[];
  unfinished: number;
  blockers: number;
}

/** Repetitions of a stage that are simulated as one event, as long as the executors stay the same. */
interface Stride {
  readonly startSeconds: number;
  readonly eachSeconds: number;
}

/** A job in progress, on whatever executors it holds at the moment. It has no clock: the caller advances it. */
export class JobRun<Id = unknown> {
  /** Set once the last step has ended. */
  finishedSeconds: number | undefined;
  /** Slot time that was spent on tasks whose executor was then taken away. */
  lostSeconds = 0;

  // The fields are not `#private`, because the simulator saves and restores them.
  private readonly profile: JobProfile;
  private readonly executors = new Map<Id, Executor>();
  private readonly withRoom = new Set<Executor>();
  /** A batch ends, a stage is submitted, or a driver step ends. */
  private readonly events = new FlatQueue<Batch | Stage | "step">();
  private ready: Stage[] = [];
  private nowSeconds: number;
  private slots = 0;
  private stepIndex = -1;
  private openStages = 0;
  private dueTasks = 0;
  private repetitionsLeft = 0;
  private stride: Stride | undefined;

  constructor(profile: JobProfile, startSeconds = 0) {
    this.profile = profile;
    this.nowSeconds = startSeconds;
    this.nextStep();
  }

  /** When something next happens by itself. Infinite when the job has ended, or waits for an executor. */
  get nextEventSeconds(): number {
    const stride = this.stride;
    return stride
      ? stride.startSeconds + this.repetitionsLeft * stride.eachSeconds
      : (this.events.peekValue() ?? Infinity);
  }

  /** The tasks that are running or could run now. */
  get demand(): number {
    return this.dueTasks;
  }

  /** Where the job stands. Two moments with the same progress have the same work left. */
  get progress(): readonly number[] {
    const { stepIndex, repetitionsLeft, openStages, dueTasks } = this;
    return [stepIndex, repetitionsLeft, openStages, dueTasks];
  }

  /** The time since which an executor has been idle. Undefined while it runs a task. */
  idleSinceSeconds(id: Id): number | undefined {
    const executor = this.executors.get(id);
    return executor?.batches.size === 0 && executor.idleSinceSeconds <= this.nowSeconds
      ? executor.idleSinceSeconds
      : undefined;
  }

  advanceTo(seconds: number): void {
    for (let next = this.nextEventSeconds; next <= seconds && next < Infinity; next = this.nextEventSeconds) {
      this.nowSeconds = next;
      const event = this.stride ? "step" : this.events.pop();
      if (event === "step") this.nextStep();
      else if (event && "executor" in event) this.endBatch(event);
      else if (event) this.submit(event);
      this.launch();
    }
    if (seconds < Infinity) this.nowSeconds = Math.max(this.nowSeconds, seconds);
  }

  addExecutor(id: Id, slots: number): void {
    this.breakStride();
    const executor = { slots, free: slots, idleSinceSeconds: this.nowSeconds, batches: new Set<Batch>() };
    this.executors.set(id, executor);
    this.withRoom.add(executor);
    this.slots += slots;
    this.launch();
  }

  /**
   * Removes an executor. Its running tasks start again elsewhere. Its finished output is kept, as with an external
   * shuffle service.
   */
  removeExecutor(id: Id): void {
    const executor = this.executors.get(id);
    if (!executor) return;
    this.breakStride();
    for (const { stage, count, seconds, startSeconds } of executor.batches) {
      this.lostSeconds += count * (this.nowSeconds - startSeconds);
      stage.waiting.push([seconds, count]);
      if (stage.waiting.length === 1) this.enlist(stage);
    }
    executor.batches.clear();
    this.executors.delete(id);
    this.withRoom.delete(executor);
    this.slots -= executor.slots;
    this.launch();
  }

  private nextStep(): void {
    const step = this.profile.steps[++this.stepIndex];
    this.stride = undefined;
    this.dueTasks = 0;
    this.repetitionsLeft = step?.kind === "stage" ? Math.ceil(step.times) : 0;
    this.events.clear();
    if (!step) this.finishedSeconds = this.nowSeconds;
    else if (step.kind === "measured" && step.stages.length > 0) this.startMeasured(step);
    else if (step.kind === "stage" && step.tasks > 0 && step.times > 0) this.repeat(step);
    else this.events.push("step", this.nowSeconds + (step.kind === "driver" ? step.seconds : 0));
  }

  private startMeasured({ stages: measured }: MeasuredStep): void {
    const stages: Stage[] = [];
    for (const [position, { taskSeconds, after, lagSeconds }] of measured.entries()) {
      const waiting = taskSeconds.map((seconds): [number, number] => [seconds, 1]).reverse();
      const blockers = after.flatMap((earlier) => stages[earlier] ?? []);
      const stage = {
        position,
        waiting,
        lagSeconds,
        dependents: [],
        unfinished: waiting.length,
        blockers: blockers.length,
      };
      for (const blocker of blockers) blocker.dependents.push(stage);
      if (blockers.length === 0) this.events.push(stage, this.nowSeconds + lagSeconds);
      stages.push(stage);
    }
    this.openStages = stages.length;
  }

  private repeat(step: StageStep): void {
    this.events.clear();
    if (this.slots === 0) {
      this.startRepetition(step);
      return;
    }
    this.dueTasks = step.tasks;
    this.stride = {
      startSeconds: this.nowSeconds,
      eachSeconds: waves(step.tasks, this.slots) * taskSecondsOf(step),
    };
    this.markBusy(step.tasks, this.nextEventSeconds);
  }

  private markBusy(tasks: number, untilSeconds: number): void {
    let left = tasks;
    for (const executor of this.withRoom) {
      if (left <= 0) break;
      executor.idleSinceSeconds = untilSeconds;
      left -= executor.slots;
    }
  }

  private startRepetition(step: StageStep): void {
    this.repetitionsLeft--;
    this.openStages = 1;
    this.dueTasks = 0;
    const waiting: Stage["waiting"] = [[taskSecondsOf(step), step.tasks]];
    this.submit({ position: 0, waiting, lagSeconds: 0, dependents: [], unfinished: step.tasks, blockers: 0 });
  }

  /** Goes back to the start of the current repetition, and runs it task by task up to now. */
  private breakStride(): void {
    const stride = this.stride;
    const step = this.profile.steps[this.stepIndex];
    const nowSeconds = this.nowSeconds;
    if (!stride || step?.kind !== "stage") return;
    const done = Math.min(
      this.repetitionsLeft - 1,
      Math.floor((nowSeconds - stride.startSeconds) / stride.eachSeconds) || 0,
    );
    this.stride = undefined;
    this.repetitionsLeft -= done;
    this.nowSeconds = stride.startSeconds + done * stride.eachSeconds;
    this.markBusy(step.tasks, this.nowSeconds);
    this.startRepetition(step);
    this.launch();
    // Rounding must not end the repetition here, which would start another stride.
    for (
      let next = this.nextEventSeconds;
      next < nowSeconds && this.dueTasks > this.peekCount();
      next = this.nextEventSeconds
    ) {
      this.nowSeconds = next;
      this.endBatch(this.events.pop() as Batch);
      this.launch();
    }
    this.nowSeconds = nowSeconds;
  }

  private peekCount(): number {
    return (this.events.peek() as Batch).count;
  }

  private submit(stage: Stage): void {
    this.dueTasks += stage.unfinished;
    if (stage.unfinished > 0) this.enlist(stage);
    else this.endStage(stage);
  }

  private enlist(stage: Stage): void {
    this.ready = [...this.ready, stage].sort((a, b) => a.position - b.position);
  }

  private launch(): void {
    for (const executor of this.withRoom) {
      while (executor.free > 0) {
        const stage = this.ready[0];
        const next = stage?.waiting.at(-1);
        if (!stage || !next) return;
        const batch = {
          stage,
          executor,
          count: Math.min(next[1], executor.free),
          startSeconds: this.nowSeconds,
          seconds: next[0],
        };
        next[1] -= batch.count;
        if (next[1] === 0) stage.waiting.pop();
        if (stage.waiting.length === 0) this.ready.shift();
        executor.free -= batch.count;
        executor.batches.add(batch);
        this.events.push(batch, this.nowSeconds + batch.seconds);
      }
      this.withRoom.delete(executor);
    }
  }

  private endBatch(batch: Batch): void {
    const { executor, stage, count } = batch;
    if (!executor.batches.delete(batch)) return;
    executor.free += count;
    executor.idleSinceSeconds = this.nowSeconds;
    this.withRoom.add(executor);
    this.dueTasks -= count;
    stage.unfinished -= count;
    if (stage.unfinished === 0) this.endStage(stage);
  }

  private endStage(stage: Stage): void {
    for (const dependent of stage.dependents) {
      if (--dependent.blockers === 0) this.events.push(dependent, this.nowSeconds + dependent.lagSeconds);
    }
    if (--this.openStages > 0) return;
    const step = this.profile.steps[this.stepIndex];
    if (step?.kind === "stage" && this.repetitionsLeft > 0) this.repeat(step);
    else this.nextStep();
  }
}

/** A stage that is expected to run 2.5 times runs 3 times, each a little shorter. */
function taskSecondsOf({ taskSeconds, times }: StageStep): number {
  return (taskSeconds * times) / Math.ceil(times);
}

/** How long the job takes on a fixed number of task slots. With `Infinity`, this is the least time that it can take. */
export function profileSeconds(profile: JobProfile, slots: number): number {
  const run = new JobRun(profile);
  run.addExecutor(0, Math.min(slots, Number.MAX_SAFE_INTEGER));
  run.advanceTo(Infinity);
  return run.finishedSeconds ?? Infinity;
}
