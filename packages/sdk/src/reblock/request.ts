import { validateRequest } from "@plancast/diagnostics";
import { CELL_ORDERS, DUPLICATE_POLICIES, ENGINES } from "@plancast/reblock";
import { orTyped, typed } from "@plancast/resources";
import { MATRIX_FORMATS, type MatrixFile, matrixFileOf, type ReblockSettings } from "@plancast/systemds";
import * as z from "zod";
import { field } from "../fields.js";
import { sourceSchema } from "../source.js";

const { count, positiveCount: positive } = field;
const MAX_SWEPT_SIZES = 12;

/** Checks a request for `reblock`. */
export const reblockRequestSchema = z.strictObject({
  matrix: sourceSchema.optional().describe("The matrix, which is counted. Without it the figures are predicted"),
  mtd: sourceSchema.optional().describe("Its .mtd. The fields below override it"),
  format: z
    .enum([...MATRIX_FORMATS, "ijv"])
    .optional()
    .describe("`ijv` is SystemDS's `text`"),
  rows: count.optional(),
  cols: count.optional(),
  inputBlockSize: positive.optional().describe("Of a binary-block input"),
  nnz: count.optional(),
  sparsity: field.share.optional().describe("The share of the cells that are not zero"),
  order: z.enum(CELL_ORDERS).optional().describe("Of listed cells, in a prediction"),
  header: z.boolean().optional(),
  separator: z.string().min(1).optional(),
  decimalMark: z.enum([".", ","]).optional(),
  na: z.array(z.string()).optional().describe("CSV fields that stand for NaN"),
  zeroBased: z.boolean().optional(),
  duplicates: z.enum(DUPLICATE_POLICIES).optional(),
  blockSize: orTyped(
    z.union([z.int().positive(), z.strictObject({ rows: z.int().positive(), cols: z.int().positive() })]),
    typed.blockSize,
  ).optional(),
  engine: z.enum(ENGINES).optional(),
  mappers: positive.optional(),
  buffer: positive.optional().describe("In cells"),
  reblocks: positive.optional().describe("How many reblocks of this input split MapReduce's buffer"),
  emptyBlocks: z.boolean().optional(),
  sweep: z.boolean().optional().describe("Tries several block and buffer sizes, and recommends one"),
  sweepBlockSizes: z.array(positive).min(1).max(MAX_SWEPT_SIZES).optional(),
  sweepBuffers: z.array(positive).min(1).max(MAX_SWEPT_SIZES).optional(),
});

/** What `reblock` accepts. In a program, `matrix` may also be a list of files to stream, of any size, gzipped or not. */
export type ReblockRequest = Omit<z.input<typeof reblockRequestSchema>, "matrix"> & {
  matrix?: z.input<typeof sourceSchema> | readonly MatrixFile[];
};

export type { ReblockOptions } from "@plancast/systemds";

declare const TextEncoder: new () => { encode(text: string): Uint8Array };

export function readReblockRequest(request: ReblockRequest): {
  settings: ReblockSettings;
  files?: readonly MatrixFile[];
} {
  const { matrix: given } = Object(request);
  // JSON cannot hold a function, so a request from the network is never mistaken for a list of streamed files.
  if (Array.isArray(given) && given.every((part) => typeof part?.read === "function"))
    return { settings: validateRequest(reblockRequestSchema, { ...request, matrix: undefined }), files: given };
  const { matrix, ...settings } = validateRequest(reblockRequestSchema, request);
  if (!matrix) return { settings };
  return { settings, files: [matrixFileOf(new TextEncoder().encode(matrix.text), matrix.file)] };
}
