import {
  countMappers,
  type MeasureJobs,
  measureSweep,
  type ReblockCount,
  type ReblockJob,
  resolveReblock,
  roundFigures,
} from "@plancast/reblock";
import type { MatrixFile } from "../matrix/bytes.js";
import type { MatrixReader } from "../matrix/matrix-reader.js";
import { type MatrixFormat, stringifyMetadata } from "../matrix/metadata.js";
import { openMatrix } from "../matrix/open-matrix.js";
import type { MatrixHints } from "../matrix/text/layout.js";
import type { CountedReblock } from "./result.js";
import { runReblockers } from "./run.js";
import {
  createJob,
  doesNotApply,
  type ReblockOptions,
  type ReblockSettings,
  readSweepSizes,
  refuseIfGiven,
} from "./settings.js";

/** Even if all of these blocks were empty, their records would take 3.3 GB. */
const MAX_WRITTEN_BLOCKS = 100_000_000;

/** The settings that apply only to some formats, each with those formats. */
const FORMATS_BY_SETTING = new Map<keyof ReblockSettings, readonly MatrixFormat[]>([
  ["header", ["csv", "text"]],
  ["separator", ["csv", "text", "mm", "libsvm"]],
  ["decimalMark", ["csv", "text", "mm", "libsvm"]],
  ["na", ["csv"]],
  ["zeroBased", ["text", "libsvm"]],
  ["inputBlockSize", ["binary"]],
]);

export async function countFromFiles(
  files: readonly MatrixFile[],
  settings: ReblockSettings,
  hints: MatrixHints,
  { openSpill, onProgress, writeOutput, writeMtd, pool }: ReblockOptions,
): Promise<CountedReblock> {
  refuseIfGiven(settings, ["nnz", "sparsity", "order"], "it is for a prediction, and the file is counted");
  // Opening the matrix may read the whole file, so the settings are first checked on a 1 x 1 matrix.
  checkJob(createJob(settings, { rows: 1, cols: 1 }), writeOutput !== undefined);
  const matrix = await openMatrix(files, hints, { onProgress });
  checkFormatSettings(settings, matrix);
  const { input, isGzipped, isSizeInferred } = matrix;
  const { rows, cols, format } = matrix.metadata;
  const fileBytes = files.map(({ bytes = 0 }) => bytes);
  const mappers = settings.mappers ?? countMappers(fileBytes, { isGzipped });
  const job = createJob(settings, { rows, cols, input, mappers });
  checkJob(job, writeOutput !== undefined);
  const sweepSizes = readSweepSizes(settings, job);

  const shared = { duplicates: settings.duplicates, openSpill };
  const options = {
    ...shared,
    pool,
    countOnly: matrix.isDistinct && !writeOutput,
    onProgress: onProgress?.bind(undefined, "merge"),
  };
  const { counts, findings } = await runReblockers(matrix, [job], options, { onProgress, pool }, writeOutput);
  const count = counts[0] as ReblockCount;
  await writeMtd?.(stringifyMetadata({ ...matrix.metadata, nnz: count.nnz }));

  const cellsPerMapper = count.perMapper.reduce((most, { cells }) => Math.max(most, cells), 0);
  const measure: MeasureJobs = async (jobs, step, steps) => {
    const onRead = (_: string, share: number) => onProgress?.("sweep", (step + share) / steps);
    return (
      await runReblockers(
        matrix,
        jobs,
        { ...shared, countOnly: count.duplicateCells === 0 },
        { onProgress: onRead, pool },
      )
    ).counts;
  };
  return {
    basis: "counted",
    matrix: { format, description: matrix.description + (isGzipped ? ", gzipped" : ""), rows, cols, nnz: count.nnz },
    job: resolveReblock(job),
    figures: roundFigures(count),
    sweep: sweepSizes && (await measureSweep(job, measure, { ...sweepSizes, cellsPerMapper })),
    splitInput: settings.mappers ? undefined : { bytes: fileBytes.reduce((sum, bytes) => sum + bytes, 0), isGzipped },
    file: files[0]?.file,
    count,
    findings,
    isSizeInferred,
    declaredNnz: hints.nnz,
  };
}

/** Throws if the job is invalid, or if its blocks are to be written and cannot be. */
function checkJob(job: ReblockJob, isWritten: boolean): void {
  const { blockSize, emptyBlocks = true } = job;
  if (isWritten && typeof blockSize === "object" && blockSize.rows !== blockSize.cols) {
    const reason = `SystemDS reads only square blocks, not ${blockSize.rows} x ${blockSize.cols}`;
    throw doesNotApply("writeOutput", reason, "give `blockSize` a single length, or do not use `writeOutput`");
  }
  const { grid } = resolveReblock(job);
  const blocks = grid.rows * grid.cols;
  if (isWritten && emptyBlocks && blocks > MAX_WRITTEN_BLOCKS) {
    const reason = `the grid has ${blocks} blocks, past the limit of ${MAX_WRITTEN_BLOCKS}`;
    throw doesNotApply("writeOutput", reason, "give a larger `blockSize`, or `emptyBlocks: false`");
  }
}

function checkFormatSettings(settings: ReblockSettings, { metadata: { format }, description }: MatrixReader): void {
  const inapplicable = [...FORMATS_BY_SETTING].filter(([, formats]) => !formats.includes(format)).map(([name]) => name);
  refuseIfGiven(settings, inapplicable, `the file is ${description}`);
}
