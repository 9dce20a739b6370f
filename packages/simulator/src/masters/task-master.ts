import type { Container, ContainerOwner, ResourceRequest } from "../manager/state.js";
import type { TaskGroup, TaskWork } from "../scenario.js";
import type { Master, MasterContext } from "./master.js";

const DEFAULT_PRIORITY = 20;

/** A group of tasks in progress. */
interface Batch {
  readonly group: TaskGroup;
  readonly durationMs: number;
  unfinished: number;
}

/** Tasks that share one request. Each container goes to the first waiting task, whichever node that task prefers. */
class TaskQueue implements ContainerOwner {
  readonly request: ResourceRequest;
  private readonly master: TaskMaster;
  private readonly context: MasterContext;
  private readonly waiting: { batch: Batch; count: number }[] = [];
  private next = 0;

  constructor(master: TaskMaster, context: MasterContext, { priority = DEFAULT_PRIORITY, size }: TaskGroup) {
    this.master = master;
    this.context = context;
    this.request = context.openRequest(priority, size, this);
  }

  requestContainers(batch: Batch, count: number, host: string | undefined): void {
    this.waiting.push({ batch, count });
    this.context.requestContainers(this.request, count, host);
  }

  /**
   * The master launches the task on its next heartbeat. The node reports the task's end on its first heartbeat after
   * the task ends.
   */
  granted(container: Container): void {
    const context = this.context;
    const waiting = this.waiting[this.next] as { batch: Batch; count: number };
    if (--waiting.count === 0) this.next++;
    container.task = waiting.batch;
    context.clock.at(
      context.nodeHeartbeatMs(container.node, context.nextHeartbeatMs() + waiting.batch.durationMs),
      container,
    );
  }

  due(container: Container): void {
    this.context.release(container);
    this.master.taskDone(container.task as Batch);
  }

  /** Requests a new container for the task, on any node. */
  lost({ task }: Container): void {
    const context = this.context;
    context.clock.at(context.nextHeartbeatMs(), {
      fire: () => context.isLive && this.requestContainers(task as Batch, 1, undefined),
    });
  }
}

/**
 * A MapReduce master that behaves like the one in Hadoop's load simulator. A new attempt does not rerun finished tasks.
 */
export class TaskMaster implements Master {
  private readonly phases: TaskWork["phases"];
  private readonly left = new Set<Batch>();
  private phase = -1;
  /** When the last delayed group requests its containers. */
  private lastDelayedMs = 0;
  private context!: MasterContext;

  constructor({ phases }: TaskWork) {
    this.phases = phases;
  }

  start(context: MasterContext): void {
    this.context = context;
    this.proceedAtNextHeartbeat();
  }

  interrupted(): void {}

  describe(nowMs: number): readonly unknown[] {
    return [this.phase, [...this.left].map(({ unfinished }) => unfinished), Math.max(0, this.lastDelayedMs - nowMs)];
  }

  taskDone(batch: Batch): void {
    if (--batch.unfinished === 0 && this.left.delete(batch) && this.left.size === 0) this.proceedAtNextHeartbeat();
  }

  private proceedAtNextHeartbeat(): void {
    const context = this.context;
    context.clock.at(context.nextHeartbeatMs(), { fire: () => context.isLive && this.proceed(context) });
  }

  private proceed(context: MasterContext): void {
    while (this.left.size === 0 && ++this.phase < this.phases.length) {
      for (const group of this.phases[this.phase] ?? [])
        if (group.count > 0) this.left.add({ group, durationMs: group.durationMs, unfinished: group.count });
    }
    if (this.left.size === 0) context.finish();
    const queues = new Map<string, TaskQueue>();
    for (const batch of this.left) {
      const { group, unfinished } = batch;
      const key = `${group.priority ?? DEFAULT_PRIORITY} ${group.size}`;
      const queue = queues.get(key) ?? new TaskQueue(this, context, group);
      queues.set(key, queue);
      const fire = () => context.isLive && queue.requestContainers(batch, unfinished, group.host);
      this.lastDelayedMs = Math.max(this.lastDelayedMs, context.clock.nowMs + (group.delayMs ?? 0));
      if (group.delayMs) context.clock.at(context.clock.nowMs + group.delayMs, { fire });
      else fire();
    }
  }
}
