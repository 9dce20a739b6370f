import { InputError, type Source, type TaskPool } from "@plancast/diagnostics";
import {
  type CellOrder,
  type DuplicatePolicy,
  type ReblockJob,
  resolveReblock,
  type SpillFile,
  type SweepSizes,
} from "@plancast/reblock";
import { type MatrixFormat, parseMetadata } from "../matrix/metadata.js";
import type { MatrixHints } from "../matrix/text/layout.js";

/** How to read a matrix and how to reblock it. A setting that does not apply to the input is an error. */
export interface ReblockSettings
  extends Pick<ReblockJob, "blockSize" | "engine" | "reblocks" | "emptyBlocks">,
    Pick<MatrixHints, "rows" | "cols" | "header" | "separator" | "decimalMark"> {
  /** The matrix's `.mtd` file. The other settings override it. */
  readonly mtd?: Source;
  /** `ijv` is another name for `text`. */
  readonly format?: MatrixFormat | "ijv";
  /** The block size of a binary input. */
  readonly inputBlockSize?: number;
  /** CSV fields that stand for NaN. */
  readonly na?: readonly string[];
  /** Whether the indexes of an ijv or LIBSVM file count from 0. */
  readonly zeroBased?: boolean;
  /** What to do with a cell that the file lists twice. The default is `error`. */
  readonly duplicates?: DuplicatePolicy;
  /** For a prediction: the number of non-zeros. */
  readonly nnz?: number;
  /** For a prediction: the share of the cells that are not zero, instead of `nnz`. */
  readonly sparsity?: number;
  /** For a prediction: the order in which the file lists its cells. */
  readonly order?: CellOrder;
  /** The default is one mapper for each HDFS split of the input. */
  readonly mappers?: number;
  /** The size of a mapper's buffer, in cells. */
  readonly buffer?: number;
  /** Whether to compare several block sizes and buffer sizes. Either of the next two lists implies it. */
  readonly sweep?: boolean;
  readonly sweepBlockSizes?: readonly number[];
  readonly sweepBuffers?: readonly number[];
}

/** Where a reblock spills, writes its output and reports its progress. */
export interface ReblockOptions {
  /** Maps, flushes and merges on several threads. The other threads answer with `runMatrixTask`. */
  readonly pool?: TaskPool;
  /** Opens scratch space for the cells that outgrow the buffer. Without it they stay in memory. */
  readonly openSpill?: () => SpillFile;
  /** Receives SystemDS's binary-block file in chunks. After the last chunk, `metadata` returns the text of its `.mtd`. */
  readonly writeOutput?: (chunks: Iterable<Uint8Array>, metadata: () => string) => Promise<void>;
  /** Receives the text of an `.mtd` that describes the input. */
  readonly writeMtd?: (text: string) => Promise<void>;
  /** Called with the share of a phase that is done. A `survey` is a first pass that finds the matrix's size. */
  readonly onProgress?: (phase: "survey" | "read" | "merge" | "sweep", share: number) => void;
}

/** Combines the `.mtd` with the settings, which take precedence. */
export function mergeHints(settings: ReblockSettings): MatrixHints {
  const { mtd, format, rows, cols, header, separator, decimalMark, na, zeroBased, inputBlockSize } = settings;
  const declared = mtd ? parseMetadata(mtd.text, mtd) : {};
  const overrides: MatrixHints = {
    ...{ rows, cols, header, separator, decimalMark },
    format: format === "ijv" ? "text" : format,
    naStrings: na,
    isZeroBased: zeroBased,
    blockSize: inputBlockSize,
  };
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  // SystemDS writes "header": false for any file, so that value does not rule out a header.
  return { ...declared, header: declared.header || undefined, ...given };
}

export function createJob(
  { blockSize, engine, buffer, reblocks, emptyBlocks }: ReblockSettings,
  matrix: Pick<ReblockJob, "rows" | "cols" | "input" | "mappers">,
): ReblockJob {
  return { ...matrix, blockSize, engine, emptyBlocks, bufferCells: buffer, reblocks };
}

/** Returns the sizes to sweep, or undefined if no sweep was asked for. */
export function readSweepSizes(settings: ReblockSettings, job: ReblockJob): SweepSizes | undefined {
  if (resolveReblock(job).bufferCells === null)
    refuseIfGiven(settings, ["sweepBuffers"], "Spark reads this format without a buffer");
  const { sweep, sweepBlockSizes: blockSizes, sweepBuffers: buffers } = settings;
  return sweep || blockSizes || buffers ? { blockSizes, buffers } : undefined;
}

/** Throws for the first of these settings that was given. */
export function refuseIfGiven(
  settings: ReblockSettings,
  names: readonly (keyof ReblockSettings)[],
  reason: string,
): void {
  const name = names.find((key) => settings[key] !== undefined);
  if (name) throw doesNotApply(name, reason);
}

export function doesNotApply(
  option: keyof ReblockSettings | keyof ReblockOptions,
  reason: string,
  fix = "leave it out",
): InputError {
  return new InputError({ code: "flag-does-not-apply", message: `\`${option}\` does not apply: ${reason}`, fix });
}
