import { type Gauge, memoryBytes, serializedBytes } from "@plancast/ir";
import type { Matrix } from "./data.js";
import type { Ledger } from "./ledger.js";
import { Once, type Scope } from "./scope.js";

/** A queue of matrices, oldest first, that knows its size. */
class Queue {
  readonly #members = new Map<Matrix, number>();
  bytes = 0;

  push(matrix: Matrix): void {
    this.remove(matrix);
    const bytes = memoryBytes(matrix.value);
    this.#members.set(matrix, bytes);
    this.bytes += bytes;
  }

  remove(matrix: Matrix): void {
    this.bytes -= this.#members.get(matrix) ?? 0;
    this.#members.delete(matrix);
  }

  /** Removes and returns the oldest until the rest fit. */
  trim(limitBytes: Gauge, spared: readonly Matrix[] = []): Matrix[] {
    const removed: Matrix[] = [];
    if (limitBytes.covers(this.bytes)) return removed;
    for (const matrix of this.#members.keys()) {
      if (limitBytes.covers(this.bytes)) break;
      if (spared.includes(matrix)) continue;
      this.remove(matrix);
      removed.push(matrix);
    }
    return removed;
  }
}

/** The driver's memory: what is written to local disk, what is dropped from the heap, and what must be read back. */
export class BufferPool {
  readonly #ledger: Ledger;
  readonly #unwritten = new Queue();
  readonly #resident = new Queue();
  readonly #reloads = new WeakMap<Matrix, Once>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** Takes in a new result. One that is larger than the whole write buffer goes straight to disk. */
  admit(matrix: Matrix, times: number, scope: Scope): void {
    const limitBytes = this.#ledger.setting.writeBufferBytes;
    const isOversized = !limitBytes.covers(memoryBytes(matrix.value));
    if (!isOversized) this.#unwritten.push(matrix);
    for (const victim of isOversized ? [matrix] : this.#unwritten.trim(limitBytes)) {
      const bytes = serializedBytes(victim.value);
      const writes = Math.min(times, victim.scope.runs);
      this.#ledger.onDriver(
        victim.origin,
        { serializedBytes: bytes, diskWriteBytes: bytes, serial: true },
        writes,
        scope,
      );
      this.#ledger.counters.evictedBytes += writes * bytes;
    }
  }

  /** Has the operands of one instruction in the heap at once, reading back those that were dropped. */
  hold(operands: readonly Matrix[], times: number, scope: Scope): void {
    for (const matrix of operands) {
      const reloads = this.#reloads.get(matrix)?.claim(times) ?? 0;
      if (reloads > 0) {
        const bytes = serializedBytes(matrix.value);
        const work = matrix.source ?? { serializedBytes: bytes, diskReadBytes: bytes, serial: true };
        this.#ledger.onDriver(matrix.origin, work, reloads, scope);
      }
      this.#resident.push(matrix);
    }
    const limitBytes = this.#ledger.setting.residentBytes;
    for (const victim of this.#resident.trim(limitBytes, operands)) this.#reloads.set(victim, new Once(scope));
  }

  free(matrix: Matrix): void {
    this.#unwritten.remove(matrix);
    this.#resident.remove(matrix);
  }
}
