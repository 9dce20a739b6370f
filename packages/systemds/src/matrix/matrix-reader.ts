import type { Diagnostic } from "@plancast/diagnostics";
import type { MatrixBlock, ReblockJob } from "@plancast/reblock";
import type { MatrixFormat, MatrixMetadata } from "./metadata.js";
import type { CellBatch } from "./text/cell-writer.js";

/** Takes a matrix's contents. A `Reblocker` is one. */
export interface MatrixSink {
  add(cells: CellBatch, mapper: number): void;
  addBlock(block: MatrixBlock, mapper: number): void;
}

/** How to split a matrix among mappers while reading it. */
export interface MatrixReadOptions {
  /** The lines or blocks are dealt to so many mappers, in runs that hold equally many values. 1 when absent. */
  readonly mappers?: number;
  /** Hears the share of the file that a pass has read. A `survey` only learns the size. */
  readonly onProgress?: (pass: "survey" | "read", share: number) => void;
}

/** What was unusual in a matrix file that could be read. */
export interface MatrixFindings {
  /** What was left out or filled in. */
  readonly diagnostics: Diagnostic[];
  /** What was met that SystemDS's own reader does not take. */
  readonly quirks: string[];
}

/** A matrix whose format and size are known. It can be read any number of times. */
export interface MatrixReader {
  /** Enough for an `.mtd`, except for the nnz. */
  readonly metadata: MatrixMetadata & { readonly format: MatrixFormat; readonly rows: number; readonly cols: number };
  /** In words, such as "Matrix Market, coordinate real symmetric". */
  readonly description: string;
  readonly input: NonNullable<ReblockJob["input"]>;
  /** No cell can come twice. */
  readonly isDistinct: boolean;
  /** The size is that of the largest indexes, so any empty rows and columns after those are missed. */
  readonly isSizeInferred: boolean;
  /** Hadoop cannot split a gzipped file among tasks. */
  readonly isGzipped: boolean;
  read(sink: MatrixSink, options?: MatrixReadOptions): Promise<MatrixFindings>;
}

/** Turns bytes read into a share of all the files. */
export function byteCounter(files: readonly { readonly bytes?: number }[], onShare: (share: number) => void) {
  const total = files.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  let read = 0;
  return (bytes: number): void => {
    read += bytes;
    if (total > 0) onShare(Math.min(1, read / total));
  };
}
