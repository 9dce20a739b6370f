import { allocateBytes } from "./memory.js";
import type { PlacedCells } from "./placement.js";

const INITIAL_CELLS = 2 ** 17;
/** A store that outgrows its first allocation jumps straight to its capacity, up to this size, to avoid copying. */
const PREALLOCATED_CELLS = 2 ** 23;

/** Holds a buffer's cells, as batches that are each grouped by band. */
export class CellStore {
  /** Each cell's offset in its block, and its value. */
  cells: Float64Array = new Float64Array(0);
  /** The slot of each cell's block. */
  slots: Int32Array = new Int32Array(0);
  #length = 0;
  readonly #batches: { readonly start: number; readonly bandEnds: Int32Array }[] = [];

  constructor(
    private readonly capacityCells: number,
    private readonly isShared: boolean,
  ) {}

  /** Copies a batch, and returns the part of `slots` that the caller must fill for it. */
  add({ keys, cells, bandEnds }: PlacedCells): Int32Array {
    const start = this.#length;
    this.#length += keys.length;
    if (this.#length > this.slots.length) this.#grow();
    this.cells.set(cells, 2 * start);
    this.#batches.push({ start, bandEnds });
    return this.slots.subarray(start, this.#length);
  }

  /** Where the cells of these bands lie, as pairs of a start and an end: band by band, and then in order of arrival. */
  rangesOf(firstBand: number, lastBand: number): Int32Array {
    const ranges = new Int32Array(2 * (lastBand - firstBand + 1) * this.#batches.length);
    for (let band = firstBand, at = 0; band <= lastBand; band++) {
      for (const { start, bandEnds } of this.#batches) {
        ranges[at++] = start + (band > 0 ? (bandEnds[band - 1] ?? 0) : 0);
        ranges[at++] = start + (bandEnds[band] ?? 0);
      }
    }
    return ranges;
  }

  clear(): void {
    this.#length = 0;
    this.#batches.length = 0;
  }

  #grow(): void {
    const wanted = this.#length <= INITIAL_CELLS ? INITIAL_CELLS : Math.max(PREALLOCATED_CELLS, 2 * this.#length);
    const size = Math.min(this.capacityCells, wanted);
    const { cells, slots } = this;
    this.slots = new Int32Array(allocateBytes(4 * size, this.isShared));
    this.slots.set(slots);
    this.cells = new Float64Array(allocateBytes(16 * size, this.isShared));
    this.cells.set(cells);
  }
}
