import type { Cells } from "../data.js";
import type { BlockGrid } from "../grid.js";
import { type EngineRules, refuse } from "../job.js";
import { type BlockTable, createBlockTable } from "./block-table.js";
import { CellStore } from "./cell-store.js";
import type { DoubleList } from "./doubles.js";
import type { BlockCursor } from "./runs.js";

/** This many cells take 2 GB. */
const MAX_HELD_CELLS = 100_000_000;
const FIRST_STEP_CELLS = 16;
const STEP_CELLS = 2 ** 12;
const NO_STORE = { cells: new Float64Array(0), slots: new Int32Array(0) };

/** A mapper's buffer. It counts the cells of each block, and keeps them unless only counts are wanted. */
export class CellBuffer {
  length = 0;
  /** The number of zeros that were buffered, over all flushes. */
  storedZeros = 0;
  readonly table: BlockTable;
  readonly #rules: EngineRules;
  readonly #store: CellStore | undefined;

  constructor(rules: EngineRules, keepsCells: boolean) {
    this.#rules = rules;
    this.#store = keepsCells
      ? new CellStore(rules.grid.blocks, Math.min(rules.capacityCells, MAX_HELD_CELLS))
      : undefined;
    this.table = createBlockTable(rules.grid.blocks, rules.capacityCells);
  }

  get isFull(): boolean {
    return Math.max(this.length, this.table.size) >= this.#rules.capacityCells;
  }

  /** Makes the next flush include a partial block for this key, even if none of its cells arrives. */
  touch(key: number): void {
    this.table.reserve(1);
    this.table.slotOf(key);
  }

  /**
   * Appends cells from index `start` on, never more than fit. Returns the index of the first cell that was not taken.
   */
  append({ rows, cols, values }: Cells, start: number): number {
    const { grid, capacityCells, input, isBuffered } = this.#rules;
    // The first steps are short. If V8 compiles this function inside its first loop, the code fails at every return.
    const step = Math.min(STEP_CELLS, FIRST_STEP_CELLS + this.length);
    const end = Math.min(values.length, start + Math.min(step, capacityCells - this.length));
    this.#reserve(end - start);
    const { table } = this;
    const { cells: cellCounts, zeros: zeroCounts } = table;
    const { height, width, blockCols, rows: allRows, cols: allCols } = grid;
    // Multiplying is faster than dividing. Adding 0.5 to an index below 2^51 keeps rounding from changing its block.
    const perHeight = 1 / height;
    const perWidth = 1 / width;
    const lastBlockCol = blockCols - 1;
    const lastWidth = grid.widthOf(lastBlockCol);
    const store = this.#store;
    const { cells, slots } = store ?? NO_STORE;
    const keepsZeros = input === "cells";
    let length = this.length;
    for (let index = start; index < end; index++) {
      const row = (rows[index] ?? 0) - 1;
      const col = (cols[index] ?? 0) - 1;
      const value = values[index] ?? 0;
      const isWhole = Math.floor(row) === row && Math.floor(col) === col;
      if (!(isWhole && row >= 0 && row < allRows && col >= 0 && col < allCols)) refuseCell(grid, row, col);
      if (value === 0 && !keepsZeros && isBuffered) continue;
      const blockRow = Math.floor((row + 0.5) * perHeight);
      const blockCol = Math.floor((col + 0.5) * perWidth);
      const key = blockRow * blockCols + blockCol;
      const block = table.slotOf(key);
      if (value === 0) {
        if (!keepsZeros) continue;
        zeroCounts[block] = (zeroCounts[block] ?? 0) + 1;
        this.storedZeros++;
      }
      cellCounts[block] = (cellCounts[block] ?? 0) + 1;
      if (store) {
        const at = store.claim(key);
        const ownWidth = blockCol === lastBlockCol ? lastWidth : width;
        cells[2 * at] = (row - blockRow * height) * ownWidth + (col - blockCol * width);
        cells[2 * at + 1] = value;
        slots[at] = block;
      }
      length++;
    }
    this.length = length;
    return end;
  }

  /** A cursor over the contents, ordered by block key and then by arrival. It is valid until `clear` is called. */
  sorted(mapper: number): BlockCursor {
    return new BufferCursor(this.table, this.table.sortedKeys(), mapper, this.#store);
  }

  clear(): void {
    this.length = 0;
    this.table.clear();
    this.#store?.clear();
  }

  #reserve(count: number): void {
    this.table.reserve(count);
    const needed = this.length + count;
    if (needed > MAX_HELD_CELLS)
      refuse(`a buffer may hold at most ${MAX_HELD_CELLS} cells`, "give a smaller buffer", "buffer-too-large");
    this.#store?.reserve(needed);
  }
}

function refuseCell({ rows, cols }: BlockGrid, row: number, col: number): never {
  const message = `a matrix of ${rows} x ${cols} has no cell (${row + 1}, ${col + 1})`;
  refuse(message, "count rows and columns from 1, or give the right size", "index-out-of-range");
}

class BufferCursor implements BlockCursor {
  key = 0;
  cells = 0;
  nonZeros = 0;
  #rank = -1;
  /** The sorted cells of the current band, where the current block starts in them, and the first rank after the band. */
  #band: Float64Array = NO_STORE.cells;
  #position = 0;
  #bandEnd = 0;

  constructor(
    private readonly table: BlockTable,
    private readonly keys: Float64Array,
    readonly mapper: number,
    private readonly store: CellStore | undefined,
  ) {
    this.#advance();
  }

  moveTo(target: DoubleList): void {
    if (this.store) {
      if (this.#rank === this.#bandEnd) this.#sortBand(this.store);
      target.append(this.#band, 2 * this.#position, 2 * this.cells);
      this.#position += this.cells;
    }
    this.#advance();
  }

  #sortBand(store: CellStore): void {
    const { table, keys } = this;
    const band = store.bandOf(this.key);
    let count = 0;
    for (; this.#bandEnd < keys.length && store.bandOf(keys[this.#bandEnd] ?? 0) === band; this.#bandEnd++) {
      const slot = table.slotOf(keys[this.#bandEnd] ?? 0);
      table.positions[slot] = count;
      count += table.cells[slot] ?? 0;
    }
    this.#band = store.sortBand(band, count, table.positions);
    this.#position = 0;
  }

  #advance(): void {
    if (++this.#rank >= this.keys.length) {
      this.key = Number.POSITIVE_INFINITY;
      return;
    }
    this.key = this.keys[this.#rank] ?? 0;
    const slot = this.table.slotOf(this.key);
    this.cells = this.table.cells[slot] ?? 0;
    this.nonZeros = this.cells - (this.table.zeros[slot] ?? 0);
  }
}
