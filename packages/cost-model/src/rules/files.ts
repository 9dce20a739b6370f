import {
  asLiteral,
  cells,
  type FileFormat,
  fileBytes,
  isSparse,
  type MatrixValue,
  memoryBytes,
  storedCells,
} from "@plancast/ir";
import { predictReblock } from "@plancast/reblock";
import type { FileWork } from "../work.js";
import { HASH_OPS, type Input, operand, type Rules, result, sortOps, streaming, visit } from "./shared.js";

/** Drawing one value. SystemDS's generator is uniform, and the others are built on it. */
const DRAW_OPS = { uniform: 25, normal: 80, poisson: 120 };
/** A zero in a CSV file takes this share of a full value's time. */
const ZERO_VALUE_SHARE = 0.25;
/** Frame cells are short, and mostly stay text. */
const FRAME_VALUE_SHARE = 0.5;
const SCALAR_FILE_BYTES = 20;
const LISTED_FORMATS: readonly FileFormat[] = ["text", "mm", "libsvm"];
/** Only the shuffle's bytes are used, and those hardly differ between partitions. */
const REBLOCK_SAMPLES = 16;

function fileWork(matrix: MatrixValue, path: string, format: FileFormat, { blockSize }: Input): FileWork {
  const zeros = format === "csv" || format === "json" ? cells(matrix) - matrix.nnz : 0;
  const values = matrix.kind === "frame" ? FRAME_VALUE_SHARE * cells(matrix) : matrix.nnz + ZERO_VALUE_SHARE * zeros;
  return { path, format, bytes: fileBytes(matrix, format, blockSize), values };
}

export const fileRules: Rules<
  "read" | "readScalar" | "write" | "reblock" | "checkpoint" | "fill" | "sequence" | "sample" | "constant"
> = {
  read: {
    role: "source",
    work(input) {
      const matrix = result(input);
      const { path, format } = input.params;
      return streaming(input, {
        read: fileWork(matrix, path, format, input),
        cellOps: isSparse(matrix) ? HASH_OPS * matrix.nnz : 0,
      });
    },
  },
  readScalar: {
    work: ({ inputs: [path] }) => ({
      read: { path: String(asLiteral(path) ?? ""), format: "text", bytes: SCALAR_FILE_BYTES, values: 1 },
    }),
  },
  write: {
    work(input) {
      const path = String(asLiteral(input.inputs[1]) ?? "");
      return streaming(input, { written: fileWork(operand(input), path, input.params.format, input) });
    },
    // Rows of text must come out in order, which takes a sort of the blocks.
    dataflow: (input) => (["csv", "libsvm"].includes(input.params.format) ? { inputs: [{ shuffledCopies: 1 }] } : {}),
  },
  // On the driver the read itself builds the blocks.
  reblock: {
    role: "alias",
    work: () => ({}),
    dataflow(input, cluster) {
      const { blockSize, params } = input;
      const stats = operand(input);
      const { flushes, shuffleBytes } = predictReblock({
        ...stats,
        input: LISTED_FORMATS.includes(params.format) ? "cells" : "rows",
        blockSize,
        mappers: cluster.partitionsOf(0),
        samples: REBLOCK_SAMPLES,
      });
      const cellOps = flushes > 0 ? flushes * sortOps(stats.nnz / flushes) : visit(stats);
      // Rows of a CSV file are numbered by a job that counts the lines of each partition, without parsing them.
      return {
        work: { cellOps, memoryBytes: 4 * memoryBytes(stats) },
        shuffledBytes: shuffleBytes,
        extraReads: params.format === "csv" ? 1 : 0,
      };
    },
  },
  checkpoint: {
    role: "alias",
    work: () => ({}),
    dataflow: ({ params }) => ({ cache: params.eager ? "eager" : "lazy" }),
  },
  fill: {
    work(input) {
      const matrix = result(input);
      const [least, greatest] = [asLiteral(input.inputs[2]), asLiteral(input.inputs[3])];
      const isConstant =
        input.params.distribution === "uniform" &&
        least !== undefined &&
        least === greatest &&
        matrix.nnz === cells(matrix);
      if (matrix.nnz === 0) return {};
      return streaming(
        input,
        isConstant
          ? { serial: true }
          : { cellOps: visit(matrix, DRAW_OPS[input.params.distribution] * (matrix.nnz < cells(matrix) ? 2 : 1)) },
      );
    },
    dataflow: () => ({ keepsPartitioning: false }),
  },
  sequence: { work: (input) => streaming(input, { cellOps: 2 * result(input).rows, serial: true }) },
  // Drawing without replacement walks the whole range.
  sample: {
    work(input) {
      const matrix = result(input);
      const draws = input.params.withReplacement ? matrix.rows : Math.max(matrix.rows, matrix.largest ?? 0);
      return streaming(input, { cellOps: DRAW_OPS.uniform * draws, serial: true });
    },
    dataflow: (input) => ({ shuffledBytes: 24 * result(input).rows }),
  },
  constant: { work: (input) => streaming(input, { cellOps: HASH_OPS * storedCells(result(input)), serial: true }) },
};
