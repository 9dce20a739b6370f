import { type TaskPool, TaskQueue } from "@plancast/diagnostics";
import { allocateBytes } from "./memory.js";
import { type BufferSort, sortBands } from "./sort-buffer.js";
import { type BlockSort, sortBlocks } from "./sort-cells.js";

/** Work is cut into tasks of about this many doubles. A smaller task would be mostly overhead. */
export const TASK_DOUBLES = 2 ** 17;
const LEAST_SHARED_DOUBLES = 2 ** 12;
const MOST_SHARED_DOUBLES = 2 ** 19;

/** A part of a flush or of the final merge, which any thread can sort. */
export type ReblockTask = BufferSort | BlockSort;

/** How another thread answers the tasks of a `Reblocker`. */
export function runReblockTask(task: ReblockTask): Float64Array {
  return task.kind === "buffer" ? sortBands(task) : sortBlocks(task);
}

/** A task that still needs memory for its result. */
export interface PlannedTask {
  readonly doubles: number;
  /** Without `shared` memory the task is run at once, so it may use memory that the next one reuses. */
  create(shared?: Float64Array): ReblockTask;
}

/** Runs tasks ahead on a pool. Those that are too small or too large to share stay on this thread. */
export class TaskLine {
  readonly #queue: TaskQueue<ReblockTask, Float64Array, ArrayBufferLike>;

  constructor(private readonly pool: TaskPool) {
    this.#queue = new TaskQueue(pool, runReblockTask, () => allocateBytes(8 * MOST_SHARED_DOUBLES, true));
  }

  /** The results in order. Each is valid until the next is asked for. */
  *resultsOf(tasks: Iterable<PlannedTask>): Generator<Float64Array, void> {
    const queue = this.#queue;
    for (const { doubles, create } of tasks) {
      if (this.pool.threads > 1 && doubles >= LEAST_SHARED_DOUBLES && doubles <= MOST_SHARED_DOUBLES) {
        queue.push((memory) => create(new Float64Array(memory, 0, doubles)));
        if (queue.isFull) yield queue.shift() as Float64Array;
      } else {
        yield* queue.drain();
        yield runReblockTask(create());
      }
    }
    yield* queue.drain();
  }
}
