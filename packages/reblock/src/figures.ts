import type { BlockForm } from "@plancast/ir";
import { type MatrixStats, memoryBytes } from "@plancast/ir";

/** What mappers do. */
export interface MapFigures {
  /** Times that a buffer is sorted and emptied. */
  readonly flushes: number;
  /** Cells that MapReduce ships one by one, because their flush was spread over too many blocks. */
  readonly singleCells: number;
  /** Pieces of blocks, as the mappers make them. */
  readonly partialBlocks: number;
  /** Those that cross the shuffle. Spark first merges each mapper's pieces of one block. */
  readonly shuffledBlocks: number;
  /** Records that are sent so that empty blocks come to exist. */
  readonly markers: number;
  /** Keys and values, before any framing or compression. */
  readonly shuffleBytes: number;
}

/** What a reblock takes and gives: exact from a count, expected values from a prediction. */
export interface ReblockFigures extends MapFigures {
  /** In the whole grid. */
  readonly blocks: number;
  readonly nonEmptyBlocks: number;
  /** The final blocks, by the form in which they are written. */
  readonly forms: Readonly<Record<BlockForm, number>>;
  /** The final blocks and their keys, as written. */
  readonly finalBytes: number;
  /** The heap that the largest final block takes. */
  readonly largestBlockBytes: number;
  /** The fullest buffer, at 24 bytes a cell. */
  readonly peakBufferBytes: number;
  /** Spark keeps a mapper's partial blocks until it ends: their heap, in the mapper that keeps most. */
  readonly peakHeldBytes: number;
}

export type Writable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

export function noMapFigures(): Writable<MapFigures> {
  return { flushes: 0, singleCells: 0, partialBlocks: 0, shuffledBlocks: 0, markers: 0, shuffleBytes: 0 };
}

export function addMapFigures(total: Writable<MapFigures>, part: MapFigures, times = 1): void {
  for (const name of Object.keys(noMapFigures()) as (keyof MapFigures)[]) total[name] += times * part[name];
}

/** Below these SystemDS holds a partial block as a list of cells (MatrixBlock.isUltraSparse). */
const LISTED_BELOW = { density: 0.00004, nnz: 40 };

/** The heap of a partial block that waits in a Spark task. */
export function heldBytes(piece: MatrixStats): number {
  const isListed = piece.nnz < Math.min(LISTED_BELOW.nnz, LISTED_BELOW.density * piece.rows * piece.cols);
  return isListed && piece.nnz > 0 ? 104 + 16 * piece.nnz : memoryBytes(piece);
}
