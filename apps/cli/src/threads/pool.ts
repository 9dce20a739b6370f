import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { TaskPool, ThreadSetup } from "@plancast/sdk";
import { ANSWERED, type Answer, type Batch, claimTasks, type HelperData } from "./messages.js";

/** A helper takes about this long to start and warm up, so shorter work is done without any. */
const START_AFTER_MS = 200;
/** Each helper holds its own copy of the inputs. */
const MOST_THREADS = 16;
/** A blocked thread cannot see a helper die. It takes a task back after this many times its own longest task. */
const PATIENCE = 4;

/**
 * A pool of the main thread and a helper for each further core. The sdk's functions are synchronous, which rules out the
 * usual pools: this one blocks, and all its threads take tasks from one shared counter.
 */
export function openPool(setup: ThreadSetup, pluginNames: readonly string[] = []): TaskPool {
  const threads = Math.min(
    MOST_THREADS,
    Math.max(1, Math.trunc(Number(process.env.PLANCAST_THREADS)) || availableParallelism()),
  );
  let ports: MessagePort[] | undefined;
  let batches = 0;
  let busyMs = 0;
  let longestMs = 0;
  return {
    threads,
    map<Task, Result>(tasks: readonly Task[], run: (task: Task) => Result): Result[] {
      const batch: Batch = { id: ++batches, tasks, counters: new Int32Array(new SharedArrayBuffer(8)) };
      const share = () => {
        for (const port of ports ?? []) port.postMessage(batch);
      };
      if (tasks.length > 1) share();
      const results = new Map<number, Result>();
      for (const index of claimTasks(batch)) {
        const startMs = performance.now();
        results.set(index, run(tasks[index] as Task));
        const tookMs = performance.now() - startMs;
        longestMs = Math.max(longestMs, tookMs);
        busyMs += tookMs;
        if (ports || busyMs < START_AFTER_MS) continue;
        ports = Array.from({ length: threads - 1 }, () => startHelper(setup, pluginNames));
        share();
      }
      awaitAnswers(batch, tasks.length - results.size, START_AFTER_MS + PATIENCE * longestMs);
      for (const answer of (ports ?? []).flatMap(receiveAnswers))
        if (answer.id === batch.id && "result" in answer) results.set(answer.index, answer.result as Result);
      return tasks.map((task, index) => (results.has(index) ? (results.get(index) as Result) : run(task)));
    },
  };
}

function startHelper(setup: ThreadSetup, pluginNames: readonly string[]): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const workerData: HelperData = { setup, pluginNames, port: port2 };
  const helper = new Worker(helperPath, { workerData, transferList: [port2] });
  // The main thread does whatever a helper leaves undone.
  helper.on("error", () => {}).unref();
  return port1;
}

function awaitAnswers({ counters }: Batch, count: number, patienceMs: number): void {
  for (let seen = Atomics.load(counters, ANSWERED); seen < count; seen = Atomics.load(counters, ANSWERED))
    if (Atomics.wait(counters, ANSWERED, seen, patienceMs) === "timed-out") return;
}

function receiveAnswers(port: MessagePort): Answer[] {
  const answers: Answer[] = [];
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) answers.push(next.message);
  return answers;
}
