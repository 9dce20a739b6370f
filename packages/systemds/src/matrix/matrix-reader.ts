import type { Diagnostic, TaskPool } from "@plancast/diagnostics";
import type { CellPlacement, MatrixBlock, PlacedCells, ReblockJob } from "@plancast/reblock";
import type { MatrixFormat, MatrixMetadata } from "./metadata.js";
import type { CellBatch } from "./text/cell-writer.js";

/** Receives the contents of a matrix as it is read. A `Reblocker` is such a sink. */
export interface MatrixSink {
  /** With this and a pool, batches may also come `placed`, as `Reblocker.add` takes them. */
  readonly placement?: CellPlacement | undefined;
  add(cells: CellBatch, mapper: number, placed?: readonly PlacedCells[]): void;
  addBlock(block: MatrixBlock, mapper: number): void;
}

/** How to split a matrix among mappers while reading it. */
export interface MatrixReadOptions {
  /**
   * The number of mappers. Each gets consecutive lines or blocks, with an equal share of the values. The default is 1.
   */
  readonly mappers?: number;
  /** Called with the share of the file that has been read. A `survey` is a first pass that only finds the size. */
  readonly onProgress?: (readPass: "survey" | "read", share: number) => void;
  /** Parses ijv and Matrix Market on several threads. The other threads answer with `runMatrixTask`. */
  readonly pool?: TaskPool;
}

/** The oddities of a matrix file that did not prevent reading it. */
export interface MatrixFindings {
  /** Warnings and notes about what was left out or filled in. */
  readonly diagnostics: Diagnostic[];
  /** The features of the file that SystemDS's own reader rejects, in words. */
  readonly quirks: string[];
}

/** A matrix whose format and size are known. It can be read any number of times. */
export interface MatrixReader {
  /** Everything that an `.mtd` needs, except the number of non-zeros. */
  readonly metadata: MatrixMetadata & { readonly format: MatrixFormat; readonly rows: number; readonly cols: number };
  /** The format in words, such as "Matrix Market, coordinate real symmetric". */
  readonly description: string;
  readonly input: NonNullable<ReblockJob["input"]>;
  /** Whether the format rules out duplicate cells. */
  readonly isDistinct: boolean;
  /** Whether the size was taken from the largest indexes, which misses any empty rows and columns at the end. */
  readonly isSizeInferred: boolean;
  /** Whether any of the files is gzipped. Hadoop cannot split such a file among tasks. */
  readonly isGzipped: boolean;
  read(sink: MatrixSink, options?: MatrixReadOptions): Promise<MatrixFindings>;
}

/** Returns a function that adds up the bytes read, and reports them as a share of all the files. */
export function createByteCounter(files: readonly { readonly bytes?: number }[], onShare: (share: number) => void) {
  const total = files.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  let read = 0;
  return (bytes: number): void => {
    read += bytes;
    if (total > 0) onShare(Math.min(1, read / total));
  };
}
