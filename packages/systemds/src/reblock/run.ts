import { InputError } from "@plancast/diagnostics";
import {
  DuplicateCellError,
  type ReblockCount,
  Reblocker,
  type ReblockerOptions,
  type ReblockJob,
  resolveReblock,
} from "@plancast/reblock";
import { writeBinaryBlocks } from "../matrix/binary/write.js";
import type { MatrixFindings, MatrixReader, MatrixReadOptions } from "../matrix/matrix-reader.js";
import { stringifyMetadata } from "../matrix/metadata.js";
import type { ReblockOptions } from "./settings.js";

/**
 * Reads the matrix once and feeds one reblocker for each job. All jobs must have the same number of mappers. If
 * `writeOutput` is given, it receives the blocks of the first job.
 */
export async function runReblockers(
  matrix: MatrixReader,
  jobs: readonly ReblockJob[],
  options: ReblockerOptions,
  { onProgress: onRead, pool }: Omit<MatrixReadOptions, "mappers">,
  writeOutput?: ReblockOptions["writeOutput"],
): Promise<{ counts: ReblockCount[]; findings: MatrixFindings }> {
  const reblockers = jobs.map((job) => new Reblocker(job, options));
  const [job] = jobs;
  const [first] = reblockers;
  try {
    const findings = await matrix.read(
      {
        placement: reblockers.length === 1 ? first?.placement : undefined,
        add(cells, mapper, placed) {
          for (const reblocker of reblockers) reblocker.add(cells, mapper, placed);
        },
        addBlock(block, mapper) {
          for (const reblocker of reblockers) reblocker.addBlock(block, mapper);
        },
      },
      { mappers: job?.mappers, onProgress: onRead, pool },
    );
    if (job && first) {
      const shape = { rows: job.rows, cols: job.cols, blockSize: resolveReblock(job).blockSize.rows };
      const metadata = () => stringifyMetadata({ ...shape, format: "binary", nnz: first.count().nnz });
      await writeOutput?.(writeBinaryBlocks(first.blocks()), metadata);
    }
    return { counts: reblockers.map((reblocker) => reblocker.count()), findings };
  } catch (error) {
    throw error instanceof DuplicateCellError ? await locateDuplicate(error, matrix, onRead) : error;
  } finally {
    for (const reblocker of reblockers) reblocker.close();
  }
}

/** Reads the file again to find the two lines that list the cell, because blocks do not keep line numbers. */
async function locateDuplicate(
  { row, col }: DuplicateCellError,
  matrix: MatrixReader,
  onProgress: MatrixReadOptions["onProgress"],
): Promise<InputError> {
  const places: { file?: string; line?: number }[] = [];
  await matrix.read(
    {
      add({ rows, cols, lines, file }) {
        for (let index = 0; index < rows.length && places.length < 2; index++) {
          if (rows[index] === row && cols[index] === col) places.push({ file, line: lines[index] });
        }
      },
      addBlock: () => undefined,
    },
    { onProgress },
  );
  const [first, second] = places;
  const earlier = first && `, of line ${first.line}${first.file === second?.file ? "" : ` of ${first.file}`}`;
  const mirror = /symmetric/.test(matrix.description) ? "; a symmetric file lists only one triangle" : "";
  return new InputError({
    code: "duplicate-cell",
    message: `cell (${row}, ${col}) is a duplicate${earlier ?? ""}${mirror}`,
    fix: "remove the duplicates, or give `duplicates: sum`, `duplicates: first` or `duplicates: last`",
    ...second,
  });
}
