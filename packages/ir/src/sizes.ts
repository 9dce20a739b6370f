/** The size of a matrix. Counts are doubles: past 2^53 cells they are approximate, and never wrap. */
export interface MatrixStats {
  readonly rows: number;
  readonly cols: number;
  /** Non-zero cells. */
  readonly nnz: number;
}

type Sized = MatrixStats & { readonly kind?: string };

export const FILE_FORMATS = ["binary", "csv", "text", "mm", "libsvm", "json", "hdf5", "other"] as const;
/** How a matrix or frame is stored. `text` is ijv, and `mm` is Matrix Market. */
export type FileFormat = (typeof FILE_FORMATS)[number];

/** SystemDS keeps a block dense from this density on (MatrixBlock.SPARSITY_TURN_POINT). */
const DENSE_FROM = 0.4;
/** A frame cell is taken to be a short Java string and its reference. */
const FRAME_CELL_BYTES = 56;
const FRAME_CELL_TEXT_BYTES = 9;
/** A double printed in full, and its separator. */
const VALUE_TEXT_BYTES = 19;
/** Block row and block column, as int64. */
export const BLOCK_KEY_BYTES = 16;

/** Rows times columns. */
export function cells({ rows, cols }: Pick<MatrixStats, "rows" | "cols">): number {
  return rows * cols;
}

/** The same statistics with rows and columns swapped. */
export function transposed<Stats extends MatrixStats>(stats: Stats): Stats {
  return { ...stats, rows: stats.cols, cols: stats.rows };
}

/** The share of the cells that are not zero. */
export function density(stats: MatrixStats): number {
  return stats.nnz > 0 ? Math.min(1, stats.nnz / cells(stats)) : 0;
}

// Memory layouts of SystemDS 3.4.0: DenseBlockFP64, and SparseBlockMCSR with one object for each row in use.
function denseBytes(stats: MatrixStats): number {
  return 152 + 8 * cells(stats);
}

/** Heap taken in sparse form, whether or not that is the smaller. */
export function sparseMemoryBytes({ rows, nnz }: MatrixStats): number {
  if (nnz === 0) return 56;
  const usedRows = Math.min(rows, nnz);
  return 104 + 8 * rows + usedRows * Math.floor(88 + 12 * Math.max(4, nnz / usedRows));
}

/** Whether the matrix is held as its non-zeros only. */
export function isSparse(stats: Sized): boolean {
  if (stats.kind === "frame") return false;
  return (
    stats.nnz === 0 || (stats.cols > 1 && density(stats) < DENSE_FROM && sparseMemoryBytes(stats) < denseBytes(stats))
  );
}

/** The cells that a pass over the matrix visits. */
export function storedCells(stats: Sized): number {
  return isSparse(stats) ? stats.nnz : cells(stats);
}

/** Heap taken as one block, as on the driver. */
export function memoryBytes(stats: Sized): number {
  if (stats.kind === "frame") return FRAME_CELL_BYTES * cells(stats);
  return isSparse(stats) ? sparseMemoryBytes(stats) : denseBytes(stats);
}

/** The ways in which MatrixBlock.write stores a block, in the order of their type bytes. */
export const BLOCK_FORMS = ["empty", "ultraSparse", "sparse", "dense"] as const;
/** One of the ways in which SystemDS serializes a block. */
export type BlockForm = (typeof BLOCK_FORMS)[number];

/** An ultra-sparse cell is a row, a column and a value. That of a column vector goes without the column. */
export const ultraSparseCellBytes = (cols: number) => (cols === 1 ? 12 : 16);

/** The form that MatrixBlock.write chooses. */
export function serializedForm(stats: MatrixStats, cellBytes = ultraSparseCellBytes(stats.cols)): BlockForm {
  const { rows, cols, nnz } = stats;
  if (nnz === 0) return "empty";
  // Two divisions, as in SystemDS: they put 6 cells of 5 x 3 just below the turn point.
  if (nnz / rows / cols >= DENSE_FROM) return "dense";
  const least = Math.min(bytesAs("ultraSparse", stats, cellBytes), bytesAs("sparse", stats, cellBytes));
  if (least >= bytesAs("dense", stats, cellBytes)) return "dense";
  return nnz < rows ? "ultraSparse" : "sparse";
}

function bytesAs(form: BlockForm, { rows, cols, nnz }: MatrixStats, cellBytes: number): number {
  if (form === "ultraSparse") return 13 + cellBytes * nnz;
  if (form === "sparse") return (rows * cols > 2 ** 31 - 1 ? 17 : 13) + 4 * rows + 12 * nnz;
  return form === "dense" ? 9 + 8 * rows * cols : 9;
}

/** Bytes of one block as MatrixBlock.write stores it. `cellBytes` is the size of an ultra-sparse cell. */
export function serializedBytes(stats: Sized, cellBytes = ultraSparseCellBytes(stats.cols)): number {
  if (stats.kind === "frame") return FRAME_CELL_TEXT_BYTES * cells(stats);
  return bytesAs(serializedForm(stats, cellBytes), stats, cellBytes);
}

export interface BlockGrid {
  readonly blockRows: number;
  readonly blockCols: number;
  readonly blocks: number;
}

export function blockGrid({ rows, cols }: Pick<MatrixStats, "rows" | "cols">, blockSize: number): BlockGrid {
  const blockRows = Math.max(1, Math.ceil(rows / blockSize));
  const blockCols = Math.max(1, Math.ceil(cols / blockSize));
  return { blockRows, blockCols, blocks: blockRows * blockCols };
}

/** Sums a measure over the grid, the non-zeros spread evenly. Edge blocks are cut short, so there are four shapes. */
function sumOverBlocks(stats: Sized, blockSize: number, measure: (block: Sized) => number): number {
  const share = density(stats);
  const pieces = (length: number) => [
    { length: blockSize, count: Math.floor(length / blockSize) },
    { length: length % blockSize, count: 1 },
  ];
  let total = 0;
  for (const height of pieces(stats.rows)) {
    for (const width of pieces(stats.cols)) {
      const [count, area] = [height.count * width.count, height.length * width.length];
      if (count * area === 0) continue;
      total += count * measure({ kind: stats.kind, rows: height.length, cols: width.length, nnz: share * area });
    }
  }
  return total;
}

/** Heap taken as a grid of blocks, as on the cluster, where sparse blocks are packed in CSR form. */
export function blockedMemoryBytes(stats: Sized, blockSize: number): number {
  return sumOverBlocks(stats, blockSize, (block) =>
    isSparse(block) ? 104 + Math.min(4 * block.rows + 12 * block.nnz, 16 * block.nnz) : memoryBytes(block),
  );
}

/** Bytes of a file, or with `binary`, of a shuffle. Text is taken to hold doubles printed in full. */
export function fileBytes(stats: Sized, format: FileFormat, blockSize: number): number {
  if (format === "binary") return sumOverBlocks(stats, blockSize, (block) => BLOCK_KEY_BYTES + serializedBytes(block));
  if (stats.kind === "frame") return FRAME_CELL_TEXT_BYTES * cells(stats);
  const indexBytes = (length: number) => Math.ceil(Math.log10(length + 1)) + 1;
  const bytesByFormat = {
    csv: VALUE_TEXT_BYTES * stats.nnz + 2 * (cells(stats) - stats.nnz),
    text: (VALUE_TEXT_BYTES + indexBytes(stats.rows) + indexBytes(stats.cols)) * stats.nnz,
    libsvm: (VALUE_TEXT_BYTES + indexBytes(stats.cols)) * stats.nnz + 2 * stats.rows,
    json: (VALUE_TEXT_BYTES + indexBytes(stats.cols) + 4) * cells(stats),
    hdf5: 8 * cells(stats),
    other: 8 * cells(stats),
  };
  return bytesByFormat[format === "mm" ? "text" : format];
}
