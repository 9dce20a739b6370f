import { BufferPool } from "./buffer-pool.js";
import { type Data, matricesOf } from "./data.js";
import type { Ledger } from "./ledger.js";
import { Lineage } from "./lineage.js";
import { Transfers } from "./transfers.js";

/** The state of one imagined run. */
export class Runtime {
  readonly ledger: Ledger;
  readonly lineage: Lineage;
  readonly pool: BufferPool;
  readonly transfers: Transfers;

  constructor(ledger: Ledger, blockSize: number) {
    this.ledger = ledger;
    this.lineage = new Lineage(this.ledger);
    this.pool = new BufferPool(this.ledger);
    this.transfers = new Transfers(this.ledger, this.lineage, this.pool, blockSize);
  }

  retain(data: Data | undefined): void {
    for (const matrix of matricesOf(data)) matrix.references++;
  }

  release(data: Data | undefined): void {
    for (const matrix of matricesOf(data)) {
      if (--matrix.references > 0) continue;
      this.pool.free(matrix);
      if (matrix.dataset) this.lineage.drop(matrix.dataset);
    }
  }
}

/** The names of one function call. A matrix is freed when the last name for it goes. */
export class Variables {
  readonly #runtime: Runtime;
  readonly #bound = new Map<string, Data>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get(name: string): Data | undefined {
    return this.#bound.get(name);
  }

  /** Binds all at once, so that names can swap values. */
  setAll(entries: readonly (readonly [name: string, data: Data | undefined])[]): void {
    for (const [, data] of entries) this.#runtime.retain(data);
    for (const [name, data] of entries) {
      this.#runtime.release(this.#bound.get(name));
      if (data) this.#bound.set(name, data);
      else this.#bound.delete(name);
    }
  }

  free(names: Iterable<string>): void {
    for (const name of names) {
      this.#runtime.release(this.#bound.get(name));
      this.#bound.delete(name);
    }
  }

  freeAll(): void {
    this.free([...this.#bound.keys()]);
  }
}
