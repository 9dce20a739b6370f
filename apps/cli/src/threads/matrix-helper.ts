// The entry point of a thread that helps with a reblock. It is a bundle of its own, so that it starts quickly.
import { workerData } from "node:worker_threads";
import { runMatrixTask } from "@plancast/systemds";
import { answerTasks } from "./answer.js";
import type { HelperData } from "./messages.js";

export function help(): void {
  const { port } = workerData as HelperData;
  answerTasks(port, runMatrixTask);
}
