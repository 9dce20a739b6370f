import type { Cell, Cells, MatrixBlock } from "../data.js";
import type { Grid } from "../grid.js";
import { refuse } from "../job.js";

/** Gives the cells that stand for one cell of the input: none, one or several. */
export type Transform = (cell: Cell) => Iterable<Cell>;

export function transformed(cells: Cells, transform: Transform): Cells {
  const [rows, cols, values]: [number[], number[], number[]] = [[], [], []];
  for (let index = 0; index < cells.values.length; index++) {
    const cell = { row: cells.rows[index] ?? 0, col: cells.cols[index] ?? 0, value: cells.values[index] ?? 0 };
    for (const { row, col, value } of transform(cell)) {
      rows.push(row);
      cols.push(col);
      values.push(value);
    }
  }
  return { rows, cols, values };
}

/** A block's cells, at their places in the matrix. */
export function cellsOf(block: MatrixBlock, { height, width }: Grid): Cells {
  const { offsets, values } = block;
  if (block.rows > height || block.cols > width) {
    const message = `block (${block.blockRow}, ${block.blockCol}) is ${block.rows} x ${block.cols}, not within ${height} x ${width}`;
    refuse(message, "give the block size that the input has");
  }
  const [rows, cols] = [new Float64Array(values.length), new Float64Array(values.length)];
  const [firstRow, firstCol] = [(block.blockRow - 1) * height + 1, (block.blockCol - 1) * width + 1];
  for (let cell = 0; cell < values.length; cell++) {
    const offset = offsets[cell] ?? 0;
    const row = Math.floor(offset / block.cols);
    rows[cell] = firstRow + row;
    cols[cell] = firstCol + offset - row * block.cols;
  }
  return { rows, cols, values };
}

/** The keys of the new blocks that an old block overlaps. */
export function* keysOverlapping(block: MatrixBlock, old: Grid, grid: Grid): Generator<number> {
  const [top, left] = [(block.blockRow - 1) * old.height, (block.blockCol - 1) * old.width];
  const [bottom, right] = [Math.min(grid.rows, top + block.rows), Math.min(grid.cols, left + block.cols)];
  for (let blockRow = Math.floor(top / grid.height); blockRow * grid.height < bottom; blockRow++) {
    for (let blockCol = Math.floor(left / grid.width); blockCol * grid.width < right; blockCol++) {
      yield grid.keyOf(blockRow, blockCol);
    }
  }
}
