import { type TaskPool, validateRequest } from "@plancast/diagnostics";
import { type ForecastTask, runForecastTask } from "@plancast/simulator";
import { runMatrixTask } from "@plancast/systemds";
import { buildScenario, type NodeList, readWorkload, runTuningTrial, type TuningTrial } from "@plancast/yarn";
import type { ForecastRequest } from "./forecast/request.js";
import { joinPlugins } from "./plugins/join.js";
import { loadQueues, type SharedClusterOptions } from "./shared-cluster.js";
import { readTuningQuestion } from "./tune/question.js";
import { tuneRequestSchema } from "./tune/request.js";

/** What another thread needs to take on the tasks of a question. It is plain data, so it can be posted. */
export type ThreadSetup =
  | { readonly question: "reblock" }
  | { readonly question: "tune"; readonly request: unknown }
  | {
      readonly question: "forecast";
      readonly request: Omit<ForecastRequest, "job" | "history">;
      readonly nodes: NodeList;
    };

/** Lends a question the app's threads. */
export interface ThreadOptions {
  /** Gives a pool whose other threads answer its tasks with `createTaskRunner(setup)`. Without it, one thread works. */
  readonly openPool?: (setup: ThreadSetup) => TaskPool;
}

/** Creates the function with which another thread answers a pool's tasks. Give it the same plugins as the question. */
export function createTaskRunner(setup: ThreadSetup, options: SharedClusterOptions = {}): (task: unknown) => unknown {
  if (setup.question === "reblock") return runMatrixTask;
  if (setup.question === "tune") {
    const question = readTuningQuestion(validateRequest(tuneRequestSchema, setup.request), options);
    return (trial) => runTuningTrial(question, trial as TuningTrial);
  }
  const { request, nodes } = setup;
  const { loaded } = loadQueues(request, nodes, joinPlugins(options.plugins), options);
  const background = request.background && readWorkload(request.background, request);
  const scenario = buildScenario(loaded, request, background?.startMs ?? 0);
  return (task) => runForecastTask({ scenario, background }, task as ForecastTask);
}
