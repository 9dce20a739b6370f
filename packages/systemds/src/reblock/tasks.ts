import { type ReblockTask, runReblockTask } from "@plancast/reblock";
import { type MatrixPiece, mapPiece } from "../matrix/text/pieces.js";

/** How another thread answers the tasks of `reblockMatrix`, or of reading a matrix. */
export function runMatrixTask(given: unknown): unknown {
  const task = given as MatrixPiece | ReblockTask;
  return task.kind === "piece" ? mapPiece(task) : runReblockTask(task);
}
