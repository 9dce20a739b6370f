/**
 * Runs independent tasks, on several threads if the app has them. Tasks and results are plain data. Another thread
 * answers a task with its own copy of `run`, so the results do not depend on the number of threads.
 */
export interface TaskPool {
  /** How many tasks can run at once. */
  readonly threads: number;
  /** The result of each task, in the order of the tasks. It blocks until all are there. */
  map<Task, Result>(tasks: readonly Task[], run: (task: Task) => Result): Result[];
}

/** The pool that runs every task on the calling thread. */
export const ONE_THREAD: TaskPool = { threads: 1, map: (tasks, run) => tasks.map((task) => run(task)) };
