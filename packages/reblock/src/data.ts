import type { MatrixShape } from "./grid.js";

/** One cell. Rows and columns count from 1. */
export interface Cell {
  readonly row: number;
  readonly col: number;
  readonly value: number;
}

/** Many cells, as three lists of equal length. */
export interface Cells {
  readonly rows: ArrayLike<number>;
  readonly cols: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/** A block of `rows` x `cols`, whose place in the grid counts from 1. */
export interface MatrixBlock extends MatrixShape {
  readonly blockRow: number;
  readonly blockCol: number;
  /** Of its non-zeros, ascending: `row * cols + col`, both counted from 0 within the block. */
  readonly offsets: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/** Scratch space that is written from start to end, and read anywhere. */
export interface SpillFile {
  append(bytes: Uint8Array): void;
  /** Fills `target` with the bytes from `position` on. */
  read(target: Uint8Array, position: number): void;
  /** The contents are no longer needed. */
  close(): void;
}
