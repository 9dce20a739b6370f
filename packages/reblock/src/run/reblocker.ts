import { ONE_THREAD, type TaskPool } from "@plancast/diagnostics";
import type { Cell, Cells, MatrixBlock, SpillFile } from "../data.js";
import { EngineRules, type ReblockJob, refuse } from "../job.js";
import { CellBuffer } from "./cell-buffer.js";
import { DUPLICATE_POLICIES, type DuplicatePolicy } from "./duplicates.js";
import { Flusher } from "./flush.js";
import { applyTransform, batchCells, keysOverlapping, type Transform, unpackBlock } from "./input.js";
import type { CellPlacement, PlacedCells } from "./placement.js";
import { blockAt, Reducer } from "./reducer.js";
import { RunCursor } from "./run-cursor.js";
import { SortedRuns } from "./runs.js";
import { CompensatedSum } from "./sum.js";
import { type ReblockCount, Tally } from "./tally.js";

/** How a `Reblocker` treats its cells, and where it spills. */
export interface ReblockerOptions {
  /** What to do with a cell that is given more than once. The default is `error`. */
  readonly duplicates?: DuplicatePolicy;
  /**
   * MapReduce only: applied to each cell before it is buffered. Give the job the size of the transformed matrix. It is
   * not applied to the zeros of an input block.
   */
  readonly transform?: Transform;
  /** Opens scratch space for the cells that outgrow the buffer, at most once. Without it they stay in memory. */
  readonly openSpill?: () => SpillFile;
  /** Saves memory by not keeping the cells. Only `count` then works, and duplicates are not detected. */
  readonly countOnly?: boolean;
  /** Called with the share of the cells that have been merged into final blocks. */
  readonly onProgress?: (share: number) => void;
  /** Sorts on several threads. The other threads answer with `runReblockTask`. */
  readonly pool?: TaskPool;
}

const MAX_MAPPERS = 100_000;
/** The largest row or column index that a `Reblocker` accepts. Its arithmetic on doubles is exact up to twice this. */
export const MAX_INDEX = 1e15;
/** Keeps every offset in a block exact as a double. */
const MAX_BLOCK_LENGTH = 10_000_000;
/** When Spark reads blocks, it creates a partial block for every new block, even an empty one. So does a count. */
const MAX_CUT_BLOCKS = 100_000_000;
const PROGRESS_STEP_CELLS = 2 ** 18;

/**
 * Turns cells into blocks, and counts exactly what the engine would do. First `add` the input, one mapper after
 * another. Then call `blocks`, `count`, or both in that order. With `openSpill`, it holds only the buffer and one block
 * in memory.
 *
 * @example
 * const reblocker = new Reblocker({ rows: 4, cols: 4, blockSize: 2 });
 * reblocker.add([{ row: 3, col: 2, value: 7 }]);
 * for (const block of reblocker.blocks()) console.log(reblocker.cellsOf(block));
 * console.log(reblocker.count().shuffleBytes);
 */
export class Reblocker {
  readonly #rules: EngineRules;
  readonly #options: ReblockerOptions;
  readonly #buffer: CellBuffer;
  readonly #flusher: Flusher;
  readonly #runs: SortedRuns;
  readonly #tally: Tally;
  readonly #sum = new CompensatedSum();
  #mapper = 0;
  #cells = 0;
  #nextProgressCells = 0;
  #reducer: Reducer | undefined;
  /** Stays set if an error interrupts a batch, which leaves the buffer half updated. */
  #isAppending = false;

  constructor(job: ReblockJob, options: ReblockerOptions = {}) {
    this.#rules = new EngineRules(job);
    this.#options = options;
    checkLimits(this.#rules, options);
    const { countOnly, openSpill, pool = ONE_THREAD } = options;
    this.#buffer = new CellBuffer(this.#rules, !countOnly, pool);
    this.#flusher = new Flusher(this.#buffer, pool);
    this.#runs = new SortedRuns(!countOnly, openSpill);
    this.#tally = new Tally(this.#rules);
  }

  /** With this, `placeCells` can prepare cells for `add` on another thread. Undefined if this job cannot use them. */
  get placement(): CellPlacement | undefined {
    const { transform, countOnly } = this.#options;
    return this.#rules.input === "cells" && !transform && !countOnly ? this.#buffer.placement : undefined;
  }

  /**
   * Adds cells to a job whose input is `cells` or `rows`. Give them as `{ row, col, value }` objects, or as three
   * parallel arrays, which is faster. Mappers count from 0, and a later call cannot go back to an earlier mapper.
   * `placed` has the same cells, as `placeCells` prepared them with this reblocker's `placement`.
   */
  add(cells: Cells | Iterable<Cell>, mapper = 0, placed?: readonly PlacedCells[]): void {
    if (this.#rules.input === "blocks") refuse("this job's input is blocks", "call addBlock");
    if (Symbol.iterator in cells) {
      for (const batch of batchCells(cells)) this.add(batch, mapper);
      return;
    }
    if (cells.rows.length !== cells.values.length || cells.cols.length !== cells.values.length)
      refuse("rows, cols and values differ in length", "give one of each for every cell");
    this.#switchToMapper(mapper);
    this.#append(cells, this.placement && placed);
  }

  /** Adds one block to a job whose input is blocks of another size. */
  addBlock(block: MatrixBlock, mapper = 0): void {
    const { input, inputGrid, grid, isBuffered } = this.#rules;
    if (input !== "blocks") refuse(`this job's input is ${input}`, "call add, or give the input's block size");
    this.#switchToMapper(mapper);
    this.#append(unpackBlock(block, inputGrid));
    if (isBuffered) return;
    let partialBlocks = 0;
    for (const key of keysOverlapping(block, inputGrid, grid)) {
      if (this.#buffer.isFull) this.#flush();
      this.#buffer.touch(key);
      partialBlocks++;
    }
    this.#tally.recordInputBlock(mapper, partialBlocks);
  }

  /** Ends the input and yields the final blocks in row-major order. Call it only once, and before `count`. */
  *blocks(): Generator<MatrixBlock, void> {
    if (this.#options.countOnly || this.#reducer)
      refuse("the cells are no longer available", "call blocks() only once, before count(), and without countOnly");
    const { grid, emptyBlocks } = this.#rules;
    const reducer = this.#reduce();
    for (let key = 0; ; key = reducer.key + 1) {
      const isFound = this.#next(reducer);
      for (const end = isFound ? reducer.key : grid.blocks; emptyBlocks && key < end; key++) yield blockAt(grid, key);
      if (!isFound) return;
      yield reducer.block();
    }
  }

  /** The non-zeros of one of the final blocks, with their rows and columns in the whole matrix. */
  cellsOf(block: MatrixBlock): Cell[] {
    const { rows, cols, values } = unpackBlock(block, this.#rules.grid);
    return Array.from(values, (value, index) => ({ row: rows[index] ?? 0, col: cols[index] ?? 0, value }));
  }

  /** Ends the input and returns the exact figures. Blocks that have not been taken from `blocks` are discarded. */
  count(): ReblockCount {
    const reducer = this.#reduce();
    while (this.#next(reducer));
    return {
      ...this.#tally.figures(),
      sum: this.#sum.total,
      nonFiniteCells: this.#sum.nonFinite,
      storedZeros: this.#buffer.storedZeros,
      duplicateCells: reducer.duplicateCells,
      spilledBytes: this.#runs.spilledBytes,
    };
  }

  /** Closes the spill file. This is needed only if you stop before `count` or before the last block. */
  close(): void {
    this.#runs.close();
  }

  #switchToMapper(mapper: number): void {
    this.#checkWhole();
    if (this.#reducer) refuse("the input has ended", "add all of it before taking the blocks or the count");
    if (!(Number.isInteger(mapper) && mapper >= this.#mapper && mapper < this.#rules.mappers))
      refuse(
        `mapper ${mapper} cannot follow mapper ${this.#mapper}`,
        `add the input in the order of the mappers, from 0 to ${this.#rules.mappers - 1}`,
      );
    if (mapper !== this.#mapper) this.#flush();
    this.#mapper = mapper;
  }

  #append(input: Cells, placed?: readonly PlacedCells[]): void {
    const { transform, countOnly } = this.#options;
    this.#isAppending = true;
    const cells = transform ? applyTransform(input, transform) : input;
    if (countOnly) this.#sum.add(cells.values, 0, cells.values.length, 1);
    if (!(placed && this.#buffer.appendPlaced(placed))) {
      // One engine flushes a full buffer at once and the other at the next cell. The figures are the same.
      for (let next = 0; next < cells.values.length; next = this.#buffer.append(cells, next)) {
        if (this.#buffer.isFull) this.#flush();
      }
    }
    this.#isAppending = false;
  }

  #checkWhole(): void {
    if (this.#isAppending)
      refuse("an earlier call failed partway through its cells", "start again with a new Reblocker");
  }

  #flush(): void {
    const run = this.#startFlush();
    if (!run) return;
    this.#runs.add(run);
    this.#buffer.clear();
  }

  /** Adds the buffer to the tally as one flush, and returns its run. An empty buffer has none. */
  #startFlush(): IterableIterator<Float64Array> | undefined {
    this.#buffer.settle();
    if (this.#buffer.table.size === 0) return undefined;
    const run = this.#flusher.runOf(this.#mapper);
    this.#tally.flush(this.#mapper, this.#buffer);
    this.#cells += this.#buffer.length;
    return run;
  }

  /** Starts the final merge. The last flush is merged straight from the buffer, without being spilled. */
  #reduce(): Reducer {
    if (this.#reducer) return this.#reducer;
    this.#checkWhole();
    const { countOnly, duplicates = "error", pool = ONE_THREAD } = this.#options;
    const last = this.#startFlush();
    const cursors = [...this.#runs.open(), ...(last ? [new RunCursor(last, !countOnly)] : [])];
    const policy = countOnly ? undefined : duplicates;
    this.#reducer = new Reducer(this.#rules.grid, cursors, policy, this.#tally, this.#sum, pool);
    return this.#reducer;
  }

  #next(reducer: Reducer): boolean {
    const isFound = reducer.next();
    if (!isFound) this.close();
    else if (reducer.mergedCells >= this.#nextProgressCells) {
      this.#nextProgressCells = reducer.mergedCells + PROGRESS_STEP_CELLS;
      this.#options.onProgress?.(reducer.mergedCells / this.#cells);
    }
    return isFound;
  }
}

function checkLimits(
  { grid, mappers, engine, input }: EngineRules,
  { transform, duplicates = "error" }: ReblockerOptions,
): void {
  if (![grid.rows, grid.cols].every((length) => Number.isInteger(length) && length <= MAX_INDEX))
    refuse(`a matrix of ${grid.rows} x ${grid.cols} cannot be counted`, `give whole numbers up to ${MAX_INDEX}`);
  if (grid.blocks > Number.MAX_SAFE_INTEGER)
    refuse(`the grid has ${grid.blocks.toPrecision(3)} blocks, past the limit of 2^53`, "give a larger block size");
  if (Math.max(grid.heightOf(0), grid.widthOf(0)) > MAX_BLOCK_LENGTH)
    refuse(`a block may be at most ${MAX_BLOCK_LENGTH} long`, "give a smaller block size");
  if (engine === "spark" && input === "blocks" && grid.blocks > MAX_CUT_BLOCKS)
    refuse(`blocks can be cut into at most ${MAX_CUT_BLOCKS} new ones, not ${grid.blocks}`, "give a larger block size");
  if (mappers > MAX_MAPPERS) refuse(`at most ${MAX_MAPPERS} mappers can be counted`, "give fewer");
  if (transform && engine === "spark") refuse("Spark's reblock has no transform", "use the mapreduce engine");
  if (!DUPLICATE_POLICIES.includes(duplicates))
    refuse(`there is no policy "${duplicates}" for duplicates`, `use one of: ${DUPLICATE_POLICIES.join(", ")}`);
}
