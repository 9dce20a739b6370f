import type { StartedTasks, TaskPool } from "./task-pool.js";

/** While the caller works on one result, each of the other threads then still has tasks. */
const TASKS_PER_THREAD = 3;

/**
 * Keeps a pool busy with a stream of tasks, and gives their results in order. Each task under way has `Memory` of its
 * own, which a later task reuses. So a result that lies in that memory is valid until the next `push`.
 */
export class TaskQueue<Task, Result, Memory> {
  readonly #started: { readonly memory: Memory; readonly tasks: StartedTasks<Result> }[] = [];
  readonly #free: Memory[] = [];

  constructor(
    private readonly pool: TaskPool,
    private readonly run: (task: Task) => Result,
    private readonly allocate: () => Memory,
  ) {}

  /** Whether a result should be taken before the next task is pushed. */
  get isFull(): boolean {
    return this.#started.length >= TASKS_PER_THREAD * this.pool.threads;
  }

  push(createTask: (memory: Memory) => Task): void {
    const memory = this.#free.pop() ?? this.allocate();
    this.#started.push({ memory, tasks: this.pool.start([createTask(memory)], this.run) });
  }

  /** The result of the oldest task, or undefined if there is none. */
  shift(): Result | undefined {
    const oldest = this.#started.shift();
    if (!oldest) return undefined;
    const [result] = oldest.tasks.finish();
    this.#free.push(oldest.memory);
    return result;
  }

  /** The results of all tasks under way. */
  *drain(): Generator<Result, void> {
    while (this.#started.length > 0) yield this.shift() as Result;
  }
}
