import { InputError } from "@plancast/diagnostics";
import type { Grid } from "../grid.js";
import type { Doubles } from "./doubles.js";

export const DUPLICATE_POLICIES = ["error", "sum", "first", "last"] as const;
/** What becomes of a cell that is given more than once. First and last are in the order of the input. */
export type DuplicatePolicy = (typeof DUPLICATE_POLICIES)[number];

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

/** Leaves one non-zero cell for each offset of a block's sorted cells, and returns how many were repeats. */
export function settle(cells: Doubles, policy: DuplicatePolicy, grid: Grid, key: number): number {
  const { array, length } = cells;
  let kept = 0;
  let repeats = 0;
  for (let at = 0; at < length; ) {
    const offset = array[at] ?? 0;
    let value = array[at + 1] ?? 0;
    for (at += 2; at < length && array[at] === offset; at += 2) {
      if (policy === "error") throw duplicateAt(grid, key, offset);
      if (policy === "sum") value += array[at + 1] ?? 0;
      if (policy === "last") value = array[at + 1] ?? 0;
      repeats++;
    }
    if (value === 0) continue;
    array[kept++] = offset;
    array[kept++] = value;
  }
  cells.length = kept;
  return repeats;
}

function duplicateAt(grid: Grid, key: number, offset: number): DuplicateCellError {
  const width = grid.widthOf(grid.blockColOf(key));
  return new DuplicateCellError(
    grid.blockRowOf(key) * grid.height + Math.floor(offset / width) + 1,
    grid.blockColOf(key) * grid.width + (offset % width) + 1,
  );
}
