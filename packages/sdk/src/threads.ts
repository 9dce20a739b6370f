import { validateRequest } from "@plancast/diagnostics";
import type { TaskPool } from "@plancast/simulator";
import { runTuningTrial, type TuningTrial } from "@plancast/yarn";
import type { SharedClusterOptions } from "./shared-cluster.js";
import { readTuningQuestion } from "./tune/question.js";
import { tuneRequestSchema } from "./tune/request.js";

/** What another thread needs to take on the tasks of a question. It is plain data, so it can be posted. */
export type ThreadSetup = { readonly question: "tune"; readonly request: unknown };

/** Lends a question the app's threads. */
export interface ThreadOptions {
  /** Gives a pool whose other threads answer its tasks with `createTaskRunner(setup)`. Without it, one thread works. */
  readonly openPool?: (setup: ThreadSetup) => TaskPool;
}

/** Creates the function with which another thread answers a pool's tasks. Give it the same plugins as the question. */
export function createTaskRunner(setup: ThreadSetup, options: SharedClusterOptions = {}): (task: unknown) => unknown {
  const question = readTuningQuestion(validateRequest(tuneRequestSchema, setup.request), options);
  return (trial) => runTuningTrial(question, trial as TuningTrial);
}
