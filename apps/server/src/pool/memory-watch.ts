import { Session } from "node:inspector";
import { setFlagsFromString } from "node:v8";
import { MEMORY_CHECK } from "./messages.js";

/**
 * Has a busy worker check its memory. A thread's own `resourceLimits` would not do: they leave out typed arrays, and
 * one large allocation past them aborts the whole process. Only the inspector can interrupt a thread in Node 20. This
 * session is inside the process, and opens no port.
 */
export class MemoryWatch {
  readonly #session = new Session();
  readonly #sessionIds = new Map<number, string>();
  /** The workers that have yet to answer a check. */
  readonly #asked = new Set<string>();

  constructor() {
    setFlagsFromString("--expose-gc");
    this.#session.connect();
    this.#session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
      this.#sessionIds.set(Number(workerInfo.workerId), sessionId);
    });
    this.#session.on("NodeWorker.receivedMessageFromWorker", ({ params }) => this.#asked.delete(params.sessionId));
    this.#session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  }

  check(threadId: number): void {
    const sessionId = this.#sessionIds.get(threadId);
    if (sessionId === undefined || this.#asked.has(sessionId)) return;
    this.#asked.add(sessionId);
    const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression: `${MEMORY_CHECK}()` } });
    this.#session.post("NodeWorker.sendMessageToWorker", { sessionId, message });
  }

  forget(threadId: number): void {
    this.#asked.delete(this.#sessionIds.get(threadId) ?? "");
    this.#sessionIds.delete(threadId);
  }

  close(): void {
    this.#session.disconnect();
  }
}
