import type { Cells } from "../data.js";
import type { Grid } from "../grid.js";
import { type JobRules, refuse } from "../job.js";
import { type BlockTable, blockTableFor } from "./block-table.js";
import type { Doubles } from "./doubles.js";
import type { Pieces } from "./runs.js";

/** 2.4 GB. */
const MAX_HELD_CELLS = 100_000_000;
const FIRST_ROOM_CELLS = 2 ** 16;
/** Up to this size a buffer that outgrows its first room is allocated whole, so that it is never copied. */
const WHOLE_UP_TO_CELLS = 2 ** 23;
const STEP_CELLS = 2 ** 12;

/** A mapper's buffer. It takes 24 bytes a cell, as SystemDS budgets: offset, value, block and sorted place. */
export class CellBuffer {
  length = 0;
  /** Zeros that took a place in the buffer, over its whole life. */
  storedZeros = 0;
  readonly table: BlockTable;
  readonly #rules: JobRules;
  readonly #keepsCells: boolean;
  #cells = new Float64Array(0);
  #blockOfCell = new Int32Array(0);
  #order = new Int32Array(0);

  constructor(rules: JobRules, keepsCells: boolean) {
    this.#rules = rules;
    this.#keepsCells = keepsCells;
    this.table = blockTableFor(rules.grid.blocks, rules.capacityCells);
  }

  get isFull(): boolean {
    return Math.max(this.length, this.table.size) >= this.#rules.capacityCells;
  }

  /** Makes the next flush hold a piece of this block, even if no cell of it comes. */
  reach(key: number): void {
    this.table.reserve(1);
    this.table.numberOf(key);
  }

  /** Takes some of the cells from `start` on, never more than fit, and returns the index of the first one left. */
  append({ rows, cols, values }: Cells, start: number): number {
    const { grid, capacityCells, input, isBuffered } = this.#rules;
    const end = Math.min(values.length, start + Math.min(STEP_CELLS, capacityCells - this.length));
    this.#reserve(end - start);
    const { table } = this;
    const { cells: cellCounts, zeros: zeroCounts } = table;
    const { height, width, blockCols, rows: allRows, cols: allCols } = grid;
    // Half a cell keeps a product with these clear of rounding, for any index below 2^51.
    const perHeight = 1 / height;
    const perWidth = 1 / width;
    const lastBlockCol = blockCols - 1;
    const lastWidth = grid.widthOf(lastBlockCol);
    const cells = this.#cells;
    const blockOfCell = this.#blockOfCell;
    const keepsCells = this.#keepsCells;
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
      const block = table.numberOf(key);
      if (value === 0) {
        if (!keepsZeros) continue;
        zeroCounts[block] = (zeroCounts[block] ?? 0) + 1;
        this.storedZeros++;
      }
      cellCounts[block] = (cellCounts[block] ?? 0) + 1;
      if (keepsCells) {
        const ownWidth = blockCol === lastBlockCol ? lastWidth : width;
        cells[2 * length] = (row - blockRow * height) * ownWidth + (col - blockCol * width);
        cells[2 * length + 1] = value;
        blockOfCell[length] = block;
      }
      length++;
    }
    this.length = length;
    return end;
  }

  /** The contents by block row, then block column, in order of arrival within a block. Valid until `clear`. */
  sorted(mapper: number): Pieces {
    const { table } = this;
    const keys = table.keys.slice(0, table.size).sort();
    const blocks = new Int32Array(keys.length);
    const nextPlace = table.places;
    for (let rank = 0, place = 0; rank < keys.length; rank++) {
      const block = table.numberOf(keys[rank] ?? 0);
      blocks[rank] = block;
      nextPlace[block] = place;
      place += table.cells[block] ?? 0;
    }
    if (this.#keepsCells) placeCells(this.#blockOfCell, this.length, nextPlace, this.#order);
    return new BufferPieces(table, keys, blocks, mapper, this.#keepsCells ? this.#cells : undefined, this.#order);
  }

  clear(): void {
    this.length = 0;
    this.table.clear();
  }

  #reserve(count: number): void {
    this.table.reserve(count);
    const needed = this.length + count;
    if (needed > MAX_HELD_CELLS)
      refuse(`a buffer may hold at most ${MAX_HELD_CELLS} cells`, "give a smaller buffer", "buffer-too-large");
    if (!this.#keepsCells || needed <= this.#order.length) return;
    const wanted = needed <= FIRST_ROOM_CELLS ? FIRST_ROOM_CELLS : Math.max(WHOLE_UP_TO_CELLS, 2 * needed);
    const room = Math.min(this.#rules.capacityCells, MAX_HELD_CELLS, wanted);
    const [cells, blockOfCell] = [this.#cells, this.#blockOfCell];
    this.#cells = new Float64Array(2 * room);
    this.#cells.set(cells);
    this.#blockOfCell = new Int32Array(room);
    this.#blockOfCell.set(blockOfCell);
    this.#order = new Int32Array(room);
  }
}

/** The last step of a counting sort. */
function placeCells(blockOfCell: Int32Array, length: number, nextPlace: Int32Array, order: Int32Array): void {
  for (let cell = 0; cell < length; cell++) {
    const block = blockOfCell[cell] ?? 0;
    const place = nextPlace[block] ?? 0;
    order[place] = cell;
    nextPlace[block] = place + 1;
  }
}

function refuseCell({ rows, cols }: Grid, row: number, col: number): never {
  const message = `a matrix of ${rows} x ${cols} has no cell (${row + 1}, ${col + 1})`;
  refuse(message, "count rows and columns from 1, or give the right size", "index-out-of-range");
}

class BufferPieces implements Pieces {
  key = 0;
  cells = 0;
  nonZeros = 0;
  #rank = -1;
  #place = 0;

  constructor(
    private readonly table: BlockTable,
    private readonly keys: Float64Array,
    private readonly blocks: Int32Array,
    readonly mapper: number,
    private readonly source: Float64Array | undefined,
    private readonly order: Int32Array,
  ) {
    this.#advance();
  }

  moveTo(target: Doubles): void {
    const { source, order, cells } = this;
    if (source) {
      const array = target.reserve(2 * cells);
      for (let place = this.#place, end = place + cells, at = target.length; place < end; place++, at += 2) {
        const from = 2 * (order[place] ?? 0);
        array[at] = source[from] ?? 0;
        array[at + 1] = source[from + 1] ?? 0;
      }
      target.length += 2 * cells;
    }
    this.#place += cells;
    this.#advance();
  }

  #advance(): void {
    if (++this.#rank >= this.blocks.length) {
      this.key = Number.POSITIVE_INFINITY;
      return;
    }
    const block = this.blocks[this.#rank] ?? 0;
    this.key = this.keys[this.#rank] ?? 0;
    this.cells = this.table.cells[block] ?? 0;
    this.nonZeros = this.cells - (this.table.zeros[block] ?? 0);
  }
}
