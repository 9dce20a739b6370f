import type { Cells, PlacedCells } from "@plancast/reblock";

/** A batch of cells from a text file. The next batch overwrites the arrays, so copy what you need to keep. */
export interface CellBatch extends Cells {
  readonly file?: string;
  /** The line that gave each cell. */
  readonly lines: ArrayLike<number>;
}

/** Cells in lists that may be changed. */
export type CellLists = Readonly<Record<"rows" | "cols" | "values" | "lines", Float64Array>>;

const BATCH_CELLS = 2 ** 12;
const FIRST_RECORDS = 16;

/**
 * The mapper that gets the record after `position` values, when `mappers` mappers share `total` values equally. Hadoop
 * splits by bytes. Splitting by values gives nearly the same, and does not depend on how numbers are written.
 */
export function mapperAt(position: number, total: number, mappers: number): number {
  return total > 0 ? Math.min(mappers - 1, Math.floor((position * mappers) / total)) : 0;
}

/** Gathers cells into batches, none of which spans two mappers. A record's cells stay together. */
export class CellWriter {
  rows: Float64Array;
  cols: Float64Array;
  values: Float64Array;
  lines: Float64Array;
  length = 0;
  file: string | undefined;
  #mapper = 0;
  #nextShare = 0;
  readonly #batchCells: number;

  /** With `memory`, which must have four doubles for each cell, the cells are gathered there as one batch. */
  constructor(
    private readonly onCells: (cells: CellBatch, mapper: number, placed?: readonly PlacedCells[]) => void,
    private readonly mappers: number,
    private readonly totalValues: number,
    memory?: Float64Array,
  ) {
    const lists = memory ?? new Float64Array(4 * 2 * BATCH_CELLS);
    const size = lists.length / 4;
    this.rows = lists.subarray(0, size);
    this.cols = lists.subarray(size, 2 * size);
    this.values = lists.subarray(2 * size, 3 * size);
    this.lines = lists.subarray(3 * size);
    this.#batchCells = memory ? Number.POSITIVE_INFINITY : BATCH_CELLS;
  }

  /** The cells of the current batch. */
  get cells(): CellLists {
    const taken = (list: Float64Array) => list.subarray(0, this.length);
    return { rows: taken(this.rows), cols: taken(this.cols), values: taken(this.values), lines: taken(this.lines) };
  }

  /** Call this before each line. It leaves room for at least a few cells. */
  beginRecord(valuesBefore: number): void {
    if (this.length >= this.#batchCells || valuesBefore >= this.#nextShare) this.#startBatch(valuesBefore);
  }

  /** After `beginRecord`: how many records of one value, and at most two cells, may follow without another call. */
  recordsLeft(valuesBefore: number): number {
    // The first runs are short. If V8 compiles a reader inside its first loop, the code fails at every return.
    const most = Math.min(this.#batchCells - this.length, FIRST_RECORDS + valuesBefore);
    return Math.max(1, Math.ceil(Math.min(most, this.#nextShare - valuesBefore)));
  }

  /** Makes room for one more cell. This may replace the arrays. */
  reserve(): void {
    if (this.length < this.values.length) return;
    for (const name of ["rows", "cols", "values", "lines"] as const) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this[name]);
      this[name] = larger;
    }
  }

  /** Adds a cell whose value the caller has already stored at `values[length]`. */
  commit(row: number, col: number, line: number): void {
    const at = this.length++;
    this.rows[at] = row;
    this.cols[at] = col;
    this.lines[at] = line;
  }

  push(row: number, col: number, value: number, line: number): void {
    this.reserve();
    this.values[this.length] = value;
    this.commit(row, col, line);
  }

  flush(): void {
    if (this.length === 0) return;
    const { cells, file } = this;
    this.length = 0;
    this.onCells({ ...cells, file }, this.#mapper);
  }

  /** Passes on a finished batch of `records` values. Returns false, and passes nothing, if it would span two mappers. */
  passOn(cells: CellLists, placed: readonly PlacedCells[] | undefined, valuesBefore: number, records: number): boolean {
    this.#startBatch(valuesBefore);
    if (valuesBefore + records - 1 >= this.#nextShare) return false;
    this.onCells({ ...cells, file: this.file }, this.#mapper, placed);
    return true;
  }

  #startBatch(valuesBefore: number): void {
    this.flush();
    const { totalValues, mappers } = this;
    this.#mapper = mapperAt(valuesBefore, totalValues, mappers);
    const isLast = this.#mapper === mappers - 1 || totalValues === 0;
    this.#nextShare = isLast ? Number.POSITIVE_INFINITY : ((this.#mapper + 1) * totalValues) / mappers;
  }
}
