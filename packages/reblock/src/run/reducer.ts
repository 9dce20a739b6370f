import type { MatrixBlock } from "../data.js";
import type { Grid } from "../grid.js";
import { refuse } from "../job.js";
import { Doubles } from "./doubles.js";
import { type DuplicatePolicy, settle } from "./duplicates.js";
import { leastKey, type Pieces } from "./runs.js";
import { CellSorter } from "./sort-cells.js";
import type { Sum } from "./sum.js";
import type { Tally } from "./tally.js";

/** A block is put together in memory, and its record in a file must stay below 2 GiB. */
const MAX_BLOCK_CELLS = 50_000_000;

/** Merges the pieces of each block in turn. */
export class Reducer {
  /** Of the block in hand. */
  key = -1;
  duplicateCells = 0;
  /** Cells that have been taken from the cursors. */
  mergedCells = 0;
  readonly #cells = new Doubles();
  readonly #sorter = new CellSorter();

  /** Without a `policy` the pieces have counts but no cells. */
  constructor(
    private readonly grid: Grid,
    private readonly cursors: readonly Pieces[],
    private readonly policy: DuplicatePolicy | undefined,
    private readonly tally: Tally,
    private readonly sum: Sum,
  ) {}

  /** Goes on to the next block that has a non-zero. False if there is none. */
  next(): boolean {
    for (let key = leastKey(this.cursors); key < Number.POSITIVE_INFINITY; key = leastKey(this.cursors)) {
      const listed = this.#gather(key);
      const nonZeros = this.policy ? this.#assemble(key, this.policy) : listed;
      if (nonZeros === 0) continue;
      this.tally.finalBlock(key, nonZeros);
      this.key = key;
      return true;
    }
    return false;
  }

  /** A copy of the block in hand. */
  block(): MatrixBlock {
    const { array, length } = this.#cells;
    const [offsets, values] = [new Float64Array(length / 2), new Float64Array(length / 2)];
    for (let cell = 0; cell < values.length; cell++) {
      offsets[cell] = array[2 * cell] ?? 0;
      values[cell] = array[2 * cell + 1] ?? 0;
    }
    return blockAt(this.grid, this.key, offsets, values);
  }

  /** The cursors are in the order of the input, so the cells are too, and a mapper's pieces follow one another. */
  #gather(key: number): number {
    this.#cells.length = 0;
    let mapper = -1;
    let ofMapper = 0;
    let nonZeros = 0;
    for (const pieces of this.cursors) {
      while (pieces.key === key) {
        if (pieces.mapper !== mapper) {
          if (mapper >= 0) this.tally.mergedPiece(mapper, key, ofMapper);
          mapper = pieces.mapper;
          ofMapper = 0;
        }
        ofMapper += pieces.nonZeros;
        nonZeros += pieces.nonZeros;
        this.mergedCells += pieces.cells;
        if (this.policy && this.#cells.length / 2 + pieces.cells > MAX_BLOCK_CELLS)
          refuse(`a block may hold at most ${MAX_BLOCK_CELLS} cells`, "give a smaller block size", "block-too-large");
        pieces.moveTo(this.#cells);
      }
    }
    this.tally.mergedPiece(mapper, key, ofMapper);
    return nonZeros;
  }

  #assemble(key: number, policy: DuplicatePolicy): number {
    const cells = this.#cells;
    this.#sorter.sort(cells, this.grid.heightOf(0) * this.grid.widthOf(0));
    this.duplicateCells += settle(cells, policy, this.grid, key);
    this.sum.add(cells.array, 1, cells.length, 2);
    return cells.length / 2;
  }
}

const NOTHING = new Float64Array(0);

export function blockAt(grid: Grid, key: number, offsets = NOTHING, values = NOTHING): MatrixBlock {
  const { rows, cols } = grid.statsOf(key, 0);
  return { blockRow: grid.blockRowOf(key) + 1, blockCol: grid.blockColOf(key) + 1, rows, cols, offsets, values };
}
