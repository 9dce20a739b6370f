import type { MessagePort } from "node:worker_threads";
import { ANSWERED, type Answer, type Batch, claimTasks } from "./messages.js";

/** Answers the tasks that this thread wins. `buffersOf` names the memory of a result that can move without a copy. */
export function answerTasks<Result>(
  port: MessagePort,
  run: (task: never) => Result,
  buffersOf: (result: Result) => ArrayBuffer[] = () => [],
): void {
  port.on("message", (batch: Batch) => {
    for (const index of claimTasks(batch)) {
      try {
        const result = run(batch.tasks[index] as never);
        port.postMessage({ id: batch.id, index, result } satisfies Answer, buffersOf(result));
      } catch {
        // The main thread runs the task again, and so throws the error where it can be reported.
        port.postMessage({ id: batch.id, index } satisfies Answer);
      }
      Atomics.add(batch.counters, ANSWERED, 1);
      Atomics.notify(batch.counters, ANSWERED);
    }
  });
}
