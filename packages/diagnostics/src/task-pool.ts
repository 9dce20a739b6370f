/**
 * Runs independent tasks, on several threads if the app has them. Tasks and results are plain data. Another thread
 * answers a task with its own copy of `run`, so the results do not depend on the number of threads. A reblock's tasks
 * write to shared memory, so each of those must be run only once.
 */
export interface TaskPool {
  /** How many tasks can run at once. */
  readonly threads: number;
  /** Offers tasks to the other threads, and returns at once. */
  start<Task, Result>(tasks: readonly Task[], run: (task: Task) => Result): StartedTasks<Result>;
}

/** Tasks that other threads may be working on. */
export interface StartedTasks<Result> {
  /** Runs the tasks that are left, waits for the others, and gives the results in the order of the tasks. */
  finish(): Result[];
}

/** The pool that runs every task on the calling thread. */
export const ONE_THREAD: TaskPool = {
  threads: 1,
  start: (tasks, run) => ({ finish: () => tasks.map((task) => run(task)) }),
};
