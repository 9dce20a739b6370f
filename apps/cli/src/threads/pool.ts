import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { TaskPool } from "@plancast/sdk";
import { ANSWERED, type Answer, type Batch, claimTasks, type HelperData, type HelperSetup } from "./messages.js";

/** A helper takes about this long to start and warm up, so shorter work is done without any. */
const START_AFTER_MS = 200;
/** Each helper holds its own copy of the inputs. */
const MOST_THREADS = 16;
/** A blocked thread cannot see a helper die. It takes a task back after this many times its own longest task. */
const PATIENCE = 4;

interface PoolOptions {
  readonly pluginNames?: readonly string[];
  /** Starts the helpers with the first tasks, for work that is known to be long. */
  readonly isLarge?: boolean;
}

/**
 * A pool of the main thread and a helper for each further core. The sdk's functions are synchronous, which rules out the
 * usual pools: this one blocks, and all its threads take tasks from one shared counter.
 */
export function openPool(setup: HelperSetup, { pluginNames = [], isLarge = false }: PoolOptions = {}): TaskPool {
  const threads = Math.min(
    MOST_THREADS,
    Math.max(1, Math.trunc(Number(process.env.PLANCAST_THREADS)) || availableParallelism()),
  );
  let ports: MessagePort[] | undefined;
  /** The results of each unfinished batch, by the index of the task. */
  const unfinished = new Map<number, Map<number, unknown>>();
  let batches = 0;
  let busyMs = 0;
  let longestMs = 0;
  const share = (batch: Batch) => {
    if (batch.tasks.length < 2 || !(isLarge || busyMs >= START_AFTER_MS)) return false;
    ports ??= Array.from({ length: threads - 1 }, () => startHelper(setup, pluginNames));
    for (const port of ports) port.postMessage(batch);
    return true;
  };
  return {
    threads,
    start<Task, Result>(tasks: readonly Task[], run: (task: Task) => Result) {
      const batch: Batch = { id: ++batches, tasks, counters: new Int32Array(new SharedArrayBuffer(8)) };
      const results = new Map<number, Result>();
      unfinished.set(batch.id, results);
      let isShared = share(batch);
      const finish = () => {
        let ownTasks = 0;
        for (const index of claimTasks(batch)) {
          const startMs = performance.now();
          results.set(index, run(tasks[index] as Task));
          const tookMs = performance.now() - startMs;
          longestMs = Math.max(longestMs, tookMs);
          busyMs += tookMs;
          ownTasks++;
          if (!isShared) isShared = share(batch);
        }
        awaitAnswers(batch, tasks.length - ownTasks, START_AFTER_MS + PATIENCE * longestMs);
        for (const answer of (ports ?? []).flatMap(receiveAnswers))
          if ("result" in answer) unfinished.get(answer.id)?.set(answer.index, answer.result);
        unfinished.delete(batch.id);
        return tasks.map((task, index) => (results.has(index) ? (results.get(index) as Result) : run(task)));
      };
      return { finish };
    },
  };
}

function startHelper(setup: HelperSetup, pluginNames: readonly string[]): MessagePort {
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
