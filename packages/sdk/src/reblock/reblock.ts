import { type ReblockReport, reblockAssumptions, reblockDiagnostics } from "@plancast/report";
import { reblockMatrix } from "@plancast/systemds";
import { type ReblockOptions, type ReblockRequest, readReblockRequest } from "./request.js";

/** What turning a matrix into blocks takes: counted from its cells if they are given, and predicted if not. */
export async function reblock(request: ReblockRequest, options: ReblockOptions = {}): Promise<ReblockReport> {
  const { settings, files } = readReblockRequest(request);
  const result = await reblockMatrix(files, settings, options);
  const count = result.basis === "counted" ? result.count : undefined;
  return {
    version: 1,
    basis: result.basis,
    ...result.matrix,
    ...(count && {
      sum: Number.isFinite(count.sum) ? count.sum : null,
      nonFiniteCells: count.nonFiniteCells,
      storedZeros: count.storedZeros,
      duplicateCells: count.duplicateCells,
    }),
    ...result.job,
    ...result.figures,
    ...(count && { perMapper: count.perMapper, skew: count.skew, density: count.density }),
    sweep: result.sweep,
    assumptions: reblockAssumptions(result),
    diagnostics: result.basis === "counted" ? reblockDiagnostics(result, settings, options) : [],
  };
}
