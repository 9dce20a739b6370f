import { InputError } from "@plancast/diagnostics";
import { gatherNodes, parseGoal, readWorkload, requireNodes, type TuningQuestion } from "@plancast/yarn";
import { joinPlugins } from "../plugins/join.js";
import { loadQueues, type SharedClusterOptions } from "../shared-cluster.js";
import type { ValidTuneRequest } from "./request.js";

/** Reads the files of a valid request. */
export function readTuningQuestion(request: ValidTuneRequest, options: SharedClusterOptions): TuningQuestion {
  const { seed, tolerance = 0.1, pin: pinned } = request;
  const extensions = joinPlugins(options.plugins);
  const workload = readWorkload(request.trace, request);
  const given = gatherNodes({ ...request, providers: extensions.providers }, () => workload.nodes);
  const nodeList = requireNodes(given, request.nodes?.file);
  const { loaded, loadOptions } = loadQueues(request, nodeList, extensions, options);
  if (!loaded.isAccepted) throw new InputError(loaded.diagnostics.filter(({ severity }) => severity === "error"));
  const goals = request.goal.map((text) => parseGoal(text, loaded.tree));
  return { workload, loaded, nodeList, loadOptions, goals, tolerance, pinned, seed };
}
