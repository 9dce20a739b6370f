import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { StartedTasks, TaskPool } from "@plancast/sdk";
import { ANSWERED, type Answer, type Batch, claimTask, type HelperData, type HelperSetup } from "./messages.js";

/** A helper takes about this long to start and warm up, so shorter work is done without any. */
const START_AFTER_MS = 200;
/** Each helper holds its own copy of the inputs. */
const MOST_THREADS = 16;
/** A reblock reads and spills on the main thread, which bounds its speed. This limit is estimated from a profile. */
const MOST_REBLOCK_THREADS = 6;
/** A blocked thread cannot see a helper die. It takes a task back after this many times its own longest task. */
const PATIENCE = 4;
/** A reblock's task cannot be taken back, as a helper that was only slow would go on writing to its memory. */
const MOST_REBLOCK_WAITS = 300;

interface PoolOptions {
  readonly pluginNames?: readonly string[];
  /** Starts the helpers with the first tasks, for work that is known to be long. */
  readonly isLarge?: boolean;
}

/** A batch whose results have not been taken yet. */
interface OpenBatch {
  readonly batch: Batch;
  readonly run: (index: number) => unknown;
  /** By the index of the task. A task that threw has none. */
  readonly results: Map<number, unknown>;
  /** How many tasks the main thread has claimed. */
  ownTasks: number;
  isShared: boolean;
}

/** A pool of the main thread and a helper for each further core. */
export function openPool(setup: HelperSetup, options: PoolOptions = {}): TaskPool {
  return new ThreadPool(setup, options);
}

/**
 * The sdk's functions are synchronous, which rules out the usual pools: this one blocks, and all its threads take a
 * batch's tasks from one shared counter.
 */
class ThreadPool implements TaskPool {
  readonly threads: number;
  readonly #open = new Map<number, OpenBatch>();
  /** A reblock opens a pool only if it is large. Its tasks come one by one, and write to shared memory. */
  readonly #isReblock: boolean;
  #ports: MessagePort[] | undefined;
  #batches = 0;
  #busyMs = 0;
  #longestMs = 0;

  constructor(
    private readonly setup: HelperSetup,
    private readonly options: PoolOptions,
  ) {
    this.#isReblock = setup.question === "reblock";
    const wanted = Math.max(1, Math.trunc(Number(process.env.PLANCAST_THREADS)) || availableParallelism());
    this.threads = Math.min(this.#isReblock ? MOST_REBLOCK_THREADS : MOST_THREADS, wanted);
  }

  start<Task, Result>(tasks: readonly Task[], run: (task: Task) => Result): StartedTasks<Result> {
    const batch: Batch = { id: ++this.#batches, tasks, counters: new Int32Array(new SharedArrayBuffer(8)) };
    const runAt = (index: number) => run(tasks[index] as Task);
    const open: OpenBatch = { batch, run: runAt, results: new Map(), ownTasks: 0, isShared: false };
    this.#open.set(batch.id, open);
    this.#share(open);
    return { finish: () => this.#finish(open) as Result[] };
  }

  #finish(open: OpenBatch): unknown[] {
    const { batch, results, run } = open;
    try {
      while (this.#runNext(open)) this.#share(open);
      this.#awaitHelpers(open);
      for (const answer of (this.#ports ?? []).flatMap(receiveAnswers))
        if ("result" in answer) this.#open.get(answer.id)?.results.set(answer.index, answer.result);
    } finally {
      this.#open.delete(batch.id);
    }
    return batch.tasks.map((_, index) => (results.has(index) ? results.get(index) : run(index)));
  }

  #share(open: OpenBatch): void {
    const { pluginNames = [], isLarge = false } = this.options;
    const isLong = open.batch.tasks.length > 1 && (isLarge || this.#busyMs >= START_AFTER_MS);
    if (open.isShared || !(isLong || this.#isReblock)) return;
    open.isShared = true;
    this.#ports ??= Array.from({ length: this.threads - 1 }, () => startHelper(this.setup, pluginNames));
    for (const port of this.#ports) port.postMessage(open.batch);
  }

  /** Runs a task that no thread has claimed yet. Returns false if the batch has none. */
  #runNext(open: OpenBatch): boolean {
    const index = claimTask(open.batch);
    if (index === undefined) return false;
    open.ownTasks++;
    const startMs = performance.now();
    open.results.set(index, open.run(index));
    const tookMs = performance.now() - startMs;
    this.#longestMs = Math.max(this.#longestMs, tookMs);
    this.#busyMs += tookMs;
    return true;
  }

  /** Runs a task of any open batch. If it throws, it is run again when its own batch is finished. */
  #runAny(): boolean {
    try {
      return [...this.#open.values()].some((open) => this.#runNext(open));
    } catch {
      return true;
    }
  }

  #awaitHelpers({ batch: { tasks, counters }, ownTasks }: OpenBatch): void {
    const patienceMs = START_AFTER_MS + PATIENCE * this.#longestMs;
    for (let waits = 0; waits < MOST_REBLOCK_WAITS; ) {
      const answered = Atomics.load(counters, ANSWERED);
      if (answered + ownTasks >= tasks.length) return;
      if (this.#runAny()) continue;
      if (Atomics.wait(counters, ANSWERED, answered, patienceMs) !== "timed-out") continue;
      if (!this.#isReblock) return;
      waits++;
    }
    throw new Error("a helper thread stopped answering; set PLANCAST_THREADS=1 to work without helpers");
  }
}

function startHelper(setup: HelperSetup, pluginNames: readonly string[]): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const workerData: HelperData = { setup, pluginNames, port: port2 };
  const helper = new Worker(helperPath, { workerData, transferList: [port2] });
  // The main thread does whatever a helper leaves undone.
  helper.on("error", () => {}).unref();
  return port1;
}

function receiveAnswers(port: MessagePort): Answer[] {
  const answers: Answer[] = [];
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) answers.push(next.message);
  return answers;
}
