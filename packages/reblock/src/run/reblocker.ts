import type { Cells, MatrixBlock, SpillFile } from "../data.js";
import { JobRules, type ReblockJob, refuse } from "../job.js";
import { CellBuffer } from "./cell-buffer.js";
import { DUPLICATE_POLICIES, type DuplicatePolicy } from "./duplicates.js";
import { cellsOf, keysOverlapping, type Transform, transformed } from "./input.js";
import { blockAt, Reducer } from "./reducer.js";
import { Runs } from "./runs.js";
import { Sum } from "./sum.js";
import { type TalliedFigures, Tally } from "./tally.js";

/** How a `Reblocker` treats its cells, and where it spills. */
export interface ReblockerOptions {
  /** `error` when absent. */
  readonly duplicates?: DuplicatePolicy;
  /** MapReduce only: applied before buffering. The job's size is that of the result. A block's zeros are not visited. */
  readonly transform?: Transform;
  /** Called at most once, for what outgrows the buffer. Without it, that stays in memory. */
  readonly openSpill?: () => SpillFile;
  /** Promises that no cell comes twice and that only `count` is wanted. The cells are then not kept. */
  readonly countOnly?: boolean;
  /** Hears the share of the cells that have been merged into final blocks. */
  readonly onProgress?: (share: number) => void;
}

/** The exact figures of a reblock, and what it found in the cells. */
export interface ReblockCount extends TalliedFigures {
  readonly sum: number;
  /** Cells that are NaN or infinite. They are non-zeros. */
  readonly nonFiniteCells: number;
  /** Zeros listed as cells. They take room in the buffer, and none in a block. */
  readonly storedZeros: number;
  /** Cells that repeat an earlier one. They cross the shuffle like any other, and are settled in the final merge. */
  readonly duplicateCells: number;
  /** What this run put in its spill file. */
  readonly spilledBytes: number;
}

const MAX_MAPPERS = 100_000;
/** Indexes are doubles, and the buffer finds their blocks exactly up to twice this. */
export const MAX_INDEX = 1e15;
/** Keeps every offset in a block exact as a double. */
const MAX_BLOCK_LENGTH = 10_000_000;
/** Spark makes a piece of every new block from the old ones, however empty, and so does a count. */
const MAX_CUT_BLOCKS = 100_000_000;
const PROGRESS_STEP_CELLS = 2 ** 18;

/**
 * Counts or executes a reblock. Add the input, mapper after mapper; then take the `blocks`, the `count`, or both in
 * that order. Memory is the buffer and one block.
 */
export class Reblocker {
  readonly #rules: JobRules;
  readonly #options: ReblockerOptions;
  readonly #buffer: CellBuffer;
  readonly #runs: Runs;
  readonly #tally: Tally;
  readonly #sum = new Sum();
  #mapper = 0;
  #cells = 0;
  #nextProgressCells = 0;
  #reducer: Reducer | undefined;

  constructor(job: ReblockJob, options: ReblockerOptions = {}) {
    this.#rules = new JobRules(job);
    this.#options = options;
    checkLimits(this.#rules, options);
    this.#buffer = new CellBuffer(this.#rules, !options.countOnly);
    this.#runs = new Runs(!options.countOnly, options.openSpill);
    this.#tally = new Tally(this.#rules);
  }

  /** For a job whose input is `cells` or `rows`. Mappers count from 0. */
  add(cells: Cells, mapper = 0): void {
    if (this.#rules.input === "blocks") refuse("this job's input is blocks", "call addBlock");
    if (cells.rows.length !== cells.values.length || cells.cols.length !== cells.values.length)
      refuse("rows, cols and values differ in length", "give one of each for every cell");
    this.#turnTo(mapper);
    this.#append(cells);
  }

  /** For a job whose input is blocks. */
  addBlock(block: MatrixBlock, mapper = 0): void {
    const { input, inputGrid, grid, isBuffered } = this.#rules;
    if (input !== "blocks") refuse(`this job's input is ${input}`, "call add, or give the input's block size");
    this.#turnTo(mapper);
    this.#append(cellsOf(block, inputGrid));
    if (isBuffered) return;
    let pieces = 0;
    for (const key of keysOverlapping(block, inputGrid, grid)) {
      if (this.#buffer.isFull) this.#flush();
      this.#buffer.reach(key);
      pieces++;
    }
    this.#tally.inputBlock(mapper, pieces);
  }

  /** The final blocks, by rows of the grid. They can be taken once. */
  *blocks(): Generator<MatrixBlock, void> {
    if (this.#options.countOnly || this.#reducer)
      refuse("the cells are gone", "take the blocks once, without countOnly");
    const { grid, emptyBlocks } = this.#rules;
    const reducer = this.#reduce();
    for (let key = 0; ; key = reducer.key + 1) {
      const isFound = this.#next(reducer);
      for (const end = isFound ? reducer.key : grid.blocks; emptyBlocks && key < end; key++) yield blockAt(grid, key);
      if (!isFound) return;
      yield reducer.block();
    }
  }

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

  /** Closes the spill file of a run that is given up. One that is taken to its end does so itself. */
  close(): void {
    this.#runs.close();
  }

  #turnTo(mapper: number): void {
    if (this.#reducer) refuse("the input has ended", "add all of it before taking the blocks or the count");
    if (!(Number.isInteger(mapper) && mapper >= this.#mapper && mapper < this.#rules.mappers))
      refuse(`mapper ${mapper} cannot follow mapper ${this.#mapper}`, `go from 0 up to ${this.#rules.mappers - 1}`);
    if (mapper !== this.#mapper) this.#flush();
    this.#mapper = mapper;
  }

  #append(input: Cells): void {
    const { transform, countOnly } = this.#options;
    const cells = transform ? transformed(input, transform) : input;
    if (countOnly) this.#sum.add(cells.values, 0, cells.values.length, 1);
    // The engines differ in whether a full buffer goes at once or at the next cell, which changes no figure.
    for (let next = 0; next < cells.values.length; next = this.#buffer.append(cells, next)) {
      if (this.#buffer.isFull) this.#flush();
    }
  }

  #flush(): void {
    if (!this.#book()) return;
    this.#runs.add(this.#buffer.sorted(this.#mapper));
    this.#buffer.clear();
  }

  /** False for an empty buffer, which is no flush. */
  #book(): boolean {
    if (this.#buffer.table.size === 0) return false;
    this.#tally.flush(this.#mapper, this.#buffer);
    this.#cells += this.#buffer.length;
    return true;
  }

  /** The last flush is merged straight from the buffer. */
  #reduce(): Reducer {
    if (this.#reducer) return this.#reducer;
    this.#book();
    const { countOnly, duplicates = "error" } = this.#options;
    const cursors = [...this.#runs.open(), this.#buffer.sorted(this.#mapper)];
    this.#reducer = new Reducer(this.#rules.grid, cursors, countOnly ? undefined : duplicates, this.#tally, this.#sum);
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
  { grid, mappers, engine, input }: JobRules,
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
