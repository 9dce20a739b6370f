import type { MessagePort } from "node:worker_threads";
import { ANSWERED, type Answer, type Batch, claimTask } from "./messages.js";

/** Answers the tasks that this thread wins. */
export function answerTasks(port: MessagePort, run: (task: unknown) => unknown): void {
  port.on("message", (batch: Batch) => {
    for (let index = claimTask(batch); index !== undefined; index = claimTask(batch)) {
      try {
        const result = run(batch.tasks[index]);
        port.postMessage({ id: batch.id, index, result } satisfies Answer);
      } catch {
        // The main thread runs the task again, and so throws the error where it can be reported.
        port.postMessage({ id: batch.id, index } satisfies Answer);
      }
      Atomics.add(batch.counters, ANSWERED, 1);
      Atomics.notify(batch.counters, ANSWERED);
    }
  });
}
