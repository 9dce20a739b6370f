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
  /** The checks that workers have yet to answer, by their sessions. */
  readonly #open = new Map<string, { readonly done: Promise<void>; readonly finish: () => void }>();

  constructor() {
    setFlagsFromString("--expose-gc");
    this.#session.connect();
    this.#session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
      // Only the title has the thread's id. `workerId` counts workers in the order in which they come up.
      this.#sessionIds.set(Number(/\d+/.exec(workerInfo.title)), sessionId);
    });
    this.#session.on("NodeWorker.receivedMessageFromWorker", ({ params }) => this.#finish(params.sessionId));
    this.#session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  }

  check(threadId: number): void {
    const sessionId = this.#sessionIds.get(threadId);
    if (sessionId === undefined || this.#open.has(sessionId)) return;
    let finish = () => {};
    const done = new Promise<void>((resolve) => (finish = resolve));
    this.#open.set(sessionId, { done, finish });
    const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression: `${MEMORY_CHECK}()` } });
    this.#session.post("NodeWorker.sendMessageToWorker", { sessionId, message });
  }

  /** A termination that arrives during a check ends only the check, and a loop that makes no native call runs on. */
  async settled(threadId: number): Promise<void> {
    await this.#open.get(this.#sessionIds.get(threadId) ?? "")?.done;
  }

  forget(threadId: number): void {
    this.#finish(this.#sessionIds.get(threadId) ?? "");
    this.#sessionIds.delete(threadId);
  }

  close(): void {
    this.#session.disconnect();
  }

  #finish(sessionId: string): void {
    this.#open.get(sessionId)?.finish();
    this.#open.delete(sessionId);
  }
}
