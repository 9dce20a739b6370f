import { InputError } from "@plancast/diagnostics";
import type { BlockGrid } from "../grid.js";

/** The ways to handle a cell that is given more than once. */
export const DUPLICATE_POLICIES = ["error", "sum", "first", "last"] as const;
/** How to handle a cell that is given more than once. `first` and `last` refer to the order of the input. */
export type DuplicatePolicy = (typeof DUPLICATE_POLICIES)[number];

/** Thrown under the `error` policy when a cell is given more than once. `row` and `col` count from 1. */
export class DuplicateCellError extends InputError {
  constructor(
    readonly row: number,
    readonly col: number,
  ) {
    super({
      code: "duplicate-cell",
      message: `cell (${row}, ${col}) is given more than once`,
      fix: "remove the duplicates, or choose a policy for them: sum, first or last",
    });
  }
}

/** Applies a policy to the blocks of a matrix, and counts the cells that repeat an earlier one. */
export class DuplicateResolver {
  duplicateCells = 0;

  constructor(
    private readonly policy: DuplicatePolicy,
    private readonly grid: BlockGrid,
  ) {}

  /** Merges those of a block's sorted cells that share an offset, and drops zeros. Returns where the cells now end. */
  resolve(key: number, cells: Float64Array, start: number, end: number): number {
    const { policy } = this;
    let kept = start;
    for (let at = start; at < end; ) {
      const offset = cells[at] ?? 0;
      let value = cells[at + 1] ?? 0;
      for (at += 2; at < end && cells[at] === offset; at += 2) {
        if (policy === "error") throw duplicateAt(this.grid, key, offset);
        if (policy === "sum") value += cells[at + 1] ?? 0;
        if (policy === "last") value = cells[at + 1] ?? 0;
        this.duplicateCells++;
      }
      if (value === 0) continue;
      cells[kept++] = offset;
      cells[kept++] = value;
    }
    return kept;
  }
}

function duplicateAt(grid: BlockGrid, key: number, offset: number): DuplicateCellError {
  const width = grid.widthOf(grid.blockColOf(key));
  return new DuplicateCellError(
    grid.blockRowOf(key) * grid.height + Math.floor(offset / width) + 1,
    grid.blockColOf(key) * grid.width + (offset % width) + 1,
  );
}
