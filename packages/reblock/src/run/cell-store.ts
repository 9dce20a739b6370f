import { DoubleList } from "./doubles.js";

const CHUNK_CELLS = 2 ** 8;
/** With the default buffer, a band of evenly spread cells then fits in a core's cache. */
const MOST_BANDS = 2 ** 8;
const LEAST_BAND_CELLS = 2 ** 12;
const INITIAL_CELLS = 2 ** 17;
/** A store that outgrows its first allocation jumps straight to its capacity, up to this size, to avoid copying. */
const PREALLOCATED_CELLS = 2 ** 23;

/**
 * Holds a buffer's cells in bands, each for a range of block keys. Sorting a whole buffer by block would miss the
 * processor's cache at every cell, and sorting one band does not. A band is a list of chunks of two shared arrays.
 */
export class CellStore {
  /** Each cell's offset in its block, and its value. */
  cells = new Float64Array(0);
  /** The slot of each cell's block. */
  slots = new Int32Array(0);
  /** For each band, the index for its next cell. At a multiple of the chunk size, the band needs a new chunk. */
  readonly #ends: Int32Array;
  readonly #chunks: number[][];
  readonly #bandsPerKey: number;
  readonly #mostCells: number;
  readonly #sorted = new DoubleList();
  #usedCells = 0;

  constructor(blocks: number, capacityCells: number) {
    const bands = Math.min(MOST_BANDS, blocks, Math.ceil(capacityCells / LEAST_BAND_CELLS));
    this.#ends = new Int32Array(bands + 1);
    this.#chunks = Array.from(this.#ends, () => []);
    this.#bandsPerKey = bands / blocks;
    this.#mostCells = capacityCells + this.#slackCells;
  }

  get #slackCells(): number {
    return this.#ends.length * CHUNK_CELLS;
  }

  bandOf(key: number): number {
    return (key * this.#bandsPerKey) | 0;
  }

  /** Makes room for this many cells in all. This may replace the arrays. */
  reserve(count: number): void {
    const needed = count + this.#slackCells;
    if (needed <= this.slots.length) return;
    const wanted = needed <= INITIAL_CELLS ? INITIAL_CELLS : Math.max(PREALLOCATED_CELLS, 2 * needed);
    const { cells, slots } = this;
    this.slots = new Int32Array(Math.min(this.#mostCells, wanted));
    this.slots.set(slots);
    this.cells = new Float64Array(2 * this.slots.length);
    this.cells.set(cells);
  }

  /** The index at which to put the next cell of a block. */
  claim(key: number): number {
    const band = this.bandOf(key);
    let index = this.#ends[band] ?? 0;
    if ((index & (CHUNK_CELLS - 1)) === 0) index = this.#addChunk(band);
    this.#ends[band] = index + 1;
    return index;
  }

  /**
   * A band's `count` cells, sorted by block and then by arrival. `positions` has, by slot, where each block starts among
   * them. The next call overwrites the result.
   */
  sortBand(band: number, count: number, positions: Int32Array): Float64Array {
    const { cells, slots } = this;
    const sorted = this.#sorted.reserve(2 * count);
    let left = count;
    for (const start of this.#chunks[band] ?? []) {
      const end = start + Math.min(left, CHUNK_CELLS);
      for (let cell = start; cell < end; cell++) {
        const slot = slots[cell] ?? 0;
        const position = positions[slot] ?? 0;
        positions[slot] = position + 1;
        sorted[2 * position] = cells[2 * cell] ?? 0;
        sorted[2 * position + 1] = cells[2 * cell + 1] ?? 0;
      }
      left -= CHUNK_CELLS;
    }
    return sorted;
  }

  clear(): void {
    this.#usedCells = 0;
    this.#ends.fill(0);
    for (const chunks of this.#chunks) chunks.length = 0;
  }

  #addChunk(band: number): number {
    const start = this.#usedCells;
    this.#usedCells += CHUNK_CELLS;
    this.#chunks[band]?.push(start);
    return start;
  }
}
