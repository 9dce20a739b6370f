// Finds each cell's block and its place in it, and groups cells by band. Any thread can do this for a mapper.
import type { Cells } from "../data.js";
import { BlockGrid, type MatrixShape } from "../grid.js";
import { type EngineRules, refuse } from "../job.js";

/** With the default buffer, a band of evenly spread cells then fits in a core's cache. */
const MOST_BANDS = 2 ** 8;
const LEAST_BAND_CELLS = 2 ** 12;
/** Cells are placed in batches that fit in a core's cache. */
export const BATCH_CELLS = 2 ** 14;
const FIRST_STEP_CELLS = 16;

// V8 compiles a module's arrays into the code, which makes a loop over them over twice as fast as one over arguments.
const LOCATED = new Float64Array(3 * BATCH_CELLS);
const KEYS = new Float64Array(BATCH_CELLS);
const CELLS = new Float64Array(2 * BATCH_CELLS);
/** One more than the bands, since rounding can put the last keys of a huge grid one band too far. */
const BAND_ENDS = new Int32Array(MOST_BANDS + 1);

/** What a thread must know to place cells for a `Reblocker`. It is plain data. */
export interface CellPlacement extends MatrixShape {
  readonly blockSize: MatrixShape;
  /**
   * A band is a range of block keys. Sorting a whole buffer by block would miss the processor's cache at every cell, and
   * sorting one band does not.
   */
  readonly bandsPerKey: number;
}

/** A batch of cells as a mapper's buffer holds them: grouped by band, and within a band in the order of the input. */
export interface PlacedCells {
  /** The key of each cell's block. */
  readonly keys: Float64Array;
  /** Each cell's offset in its block, and its value. */
  readonly cells: Float64Array;
  /** For each band, the index after its last cell. */
  readonly bandEnds: Int32Array;
  readonly hasZeros: boolean;
}

export function placementOf({ grid, capacityCells }: EngineRules): CellPlacement {
  const bands = Math.min(MOST_BANDS, grid.blocks, Math.ceil(capacityCells / LEAST_BAND_CELLS));
  const blockSize = { rows: grid.height, cols: grid.width };
  return { rows: grid.rows, cols: grid.cols, blockSize, bandsPerKey: bands / grid.blocks };
}

export function bandOf(key: number, bandsPerKey: number): number {
  return (key * bandsPerKey) | 0;
}

/**
 * Does a mapper's work on cells ahead of `Reblocker.add`, on any thread. The batches are written to `memory`, which needs
 * three doubles for each cell.
 */
export function placeCells(input: Cells, placement: CellPlacement, memory: Float64Array): PlacedCells[] {
  const grid = new BlockGrid(placement, placement.blockSize);
  const batches: PlacedCells[] = [];
  for (let start = 0; start < input.values.length; start += BATCH_CELLS) {
    const end = Math.min(input.values.length, start + BATCH_CELLS);
    const batch = groupByBand(locateCells(input, start, end, grid), placement);
    const keys = memory.subarray(3 * start, 2 * start + end);
    const cells = memory.subarray(2 * start + end, 3 * end);
    keys.set(batch.keys);
    cells.set(batch.cells);
    batches.push({ ...batch, keys, cells });
  }
  return batches;
}

/**
 * Gives the key, the offset and the value of each of at most `BATCH_CELLS` cells, valid until the next call. With
 * `onZero`, zeros are left out, and it is told their keys.
 */
export function locateCells(
  cells: Cells,
  start: number,
  end: number,
  grid: BlockGrid,
  onZero?: (key: number) => void,
): Float64Array {
  // The first step is short. If V8 compiles a function inside its first loop, the code fails at every return.
  const middle = Math.min(end, start + FIRST_STEP_CELLS);
  return LOCATED.subarray(0, locate(cells, middle, end, grid, locate(cells, start, middle, grid, 0, onZero), onZero));
}

function locate(
  { rows, cols, values }: Cells,
  start: number,
  end: number,
  grid: BlockGrid,
  firstDouble: number,
  onZero: ((key: number) => void) | undefined,
): number {
  const { height, width, blockCols, rows: allRows, cols: allCols } = grid;
  // Multiplying is faster than dividing. Adding 0.5 to an index below 2^51 keeps rounding from changing its block.
  const perHeight = 1 / height;
  const perWidth = 1 / width;
  const lastBlockCol = blockCols - 1;
  const lastWidth = grid.widthOf(lastBlockCol);
  let at = firstDouble | 0;
  for (let index = start | 0; index < end; index++) {
    const row = (rows[index] ?? 0) - 1;
    const col = (cols[index] ?? 0) - 1;
    const value = values[index] ?? 0;
    const isWhole = Math.floor(row) === row && Math.floor(col) === col;
    if (!(isWhole && row >= 0 && row < allRows && col >= 0 && col < allCols)) refuseCell(grid, row, col);
    const blockRow = Math.floor((row + 0.5) * perHeight);
    const blockCol = Math.floor((col + 0.5) * perWidth);
    const key = blockRow * blockCols + blockCol;
    if (value === 0 && onZero) {
      onZero(key);
      continue;
    }
    const ownWidth = blockCol === lastBlockCol ? lastWidth : width;
    LOCATED[at] = key;
    LOCATED[at + 1] = (row - blockRow * height) * ownWidth + (col - blockCol * width);
    LOCATED[at + 2] = value;
    at += 3;
  }
  return at;
}

/** Groups at most `BATCH_CELLS` located cells. The keys and cells are valid until the next call. */
export function groupByBand(located: Float64Array, { bandsPerKey }: CellPlacement): PlacedCells {
  if (located.buffer !== LOCATED.buffer) LOCATED.set(located);
  BAND_ENDS.fill(0);
  const hasZeros = countBands(located.length, bandsPerKey);
  for (let band = 0, start = 0; band < BAND_ENDS.length; band++) {
    const size = BAND_ENDS[band] ?? 0;
    BAND_ENDS[band] = start;
    start += size;
  }
  moveToBands(located.length, bandsPerKey);
  const count = located.length / 3;
  return { keys: KEYS.subarray(0, count), cells: CELLS.subarray(0, 2 * count), bandEnds: BAND_ENDS.slice(), hasZeros };
}

/** Also returns whether any value is zero. */
function countBands(doubles: number, bandsPerKey: number): boolean {
  let hasZeros = false;
  for (let at = 0; at < doubles; at += 3) {
    const band = bandOf(LOCATED[at] ?? 0, bandsPerKey);
    BAND_ENDS[band] = (BAND_ENDS[band] ?? 0) + 1;
    if (LOCATED[at + 2] === 0) hasZeros = true;
  }
  return hasZeros;
}

function moveToBands(doubles: number, bandsPerKey: number): void {
  for (let at = 0; at < doubles; at += 3) {
    const key = LOCATED[at] ?? 0;
    const band = bandOf(key, bandsPerKey);
    const to = BAND_ENDS[band] ?? 0;
    BAND_ENDS[band] = to + 1;
    KEYS[to] = key;
    CELLS[2 * to] = LOCATED[at + 1] ?? 0;
    CELLS[2 * to + 1] = LOCATED[at + 2] ?? 0;
  }
}

function refuseCell({ rows, cols }: BlockGrid, row: number, col: number): never {
  const message = `a matrix of ${rows} x ${cols} has no cell (${row + 1}, ${col + 1})`;
  refuse(message, "count rows and columns from 1, or give the right size", "index-out-of-range");
}
