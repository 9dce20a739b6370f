/** The size of a matrix or of a block. */
export interface MatrixShape {
  readonly rows: number;
  readonly cols: number;
}

/** The length of a square block, or the rows and columns of any other. */
export type BlockSize = number | MatrixShape;

/** A matrix cut into blocks. Indexes count from 0 here, and blocks at the edges are cut short, never padded. */
export class Grid {
  readonly rows: number;
  readonly cols: number;
  readonly height: number;
  readonly width: number;
  readonly blockRows: number;
  readonly blockCols: number;
  readonly blocks: number;

  constructor({ rows, cols }: MatrixShape, blockSize: BlockSize) {
    this.rows = rows;
    this.cols = cols;
    this.height = typeof blockSize === "number" ? blockSize : blockSize.rows;
    this.width = typeof blockSize === "number" ? blockSize : blockSize.cols;
    // SystemDS gives a matrix without rows or columns one block.
    this.blockRows = Math.max(1, Math.ceil(rows / this.height));
    this.blockCols = Math.max(1, Math.ceil(cols / this.width));
    this.blocks = this.blockRows * this.blockCols;
  }

  heightOf(blockRow: number): number {
    return Math.min(this.height, this.rows - blockRow * this.height);
  }

  widthOf(blockCol: number): number {
    return Math.min(this.width, this.cols - blockCol * this.width);
  }

  /** A block's key is its place in the grid, counted by rows. */
  keyOf(blockRow: number, blockCol: number): number {
    return blockRow * this.blockCols + blockCol;
  }

  blockRowOf(key: number): number {
    return Math.floor(key / this.blockCols);
  }

  blockColOf(key: number): number {
    return key - this.blockRowOf(key) * this.blockCols;
  }

  /** The block of this key, holding `nnz` non-zeros or as many as fit. */
  statsOf(key: number, nnz: number): MatrixShape & { readonly nnz: number } {
    const rows = this.heightOf(this.blockRowOf(key));
    const cols = this.widthOf(this.blockColOf(key));
    return { rows, cols, nnz: Math.min(nnz, rows * cols) };
  }

  /** False only if the zeros are too few to fill the smallest block, which is the last. */
  mayHaveEmptyBlocks(nnz: number): boolean {
    const cells = this.rows * this.cols;
    const smallest = this.heightOf(this.blockRows - 1) * this.widthOf(this.blockCols - 1);
    return cells > Number.MAX_SAFE_INTEGER || cells - nnz >= smallest;
  }
}
