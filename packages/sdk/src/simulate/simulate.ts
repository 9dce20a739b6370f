import { validateRequest } from "@plancast/diagnostics";
import type { SimulateReport } from "@plancast/report";
import { simulateReport } from "@plancast/report";
import {
  applyChanges,
  exportRecurringJobs,
  gatherNodes,
  parseGoal,
  readWorkload,
  replayWorkload,
  requireFaithfulReplay,
  requireNodes,
  tryWorkloadFixes,
} from "@plancast/yarn";
import { joinPlugins } from "../plugins/join.js";
import { loadQueues } from "../shared-cluster.js";
import type { SimulateRequest } from "./request.js";
import { simulateRequestSchema } from "./request.js";
import type { SimulationOptions } from "./setup.js";

/** Runs a workload on a CapacityScheduler configuration: who waits, how long, and for what. */
export function simulate(input: SimulateRequest, options: SimulationOptions = {}): SimulateReport {
  const request = validateRequest(simulateRequestSchema, input);
  const {
    seed,
    join,
    fail,
    trace: { file },
  } = request;
  const extensions = joinPlugins(options.plugins);
  const workload = readWorkload(request.trace, request);
  const given = gatherNodes({ ...request, providers: extensions.providers }, () => workload.nodes);
  const nodes = requireNodes(given, request.nodes?.file);
  const { loaded: current, loadOptions } = loadQueues(request, nodes, extensions, options);
  const { loaded } = applyChanges(current, request, nodes, loadOptions);
  options.writeJobs?.(exportRecurringJobs(workload, current.tree.config.types));
  const goals = loaded.isAccepted ? request.goal?.map((text) => parseGoal(text, loaded.tree)) : undefined;
  const isCompared = loaded !== current && loaded.isAccepted && current.isAccepted;
  const progressOf = (run: number) => (share: number) => options.onProgress?.((run + share) / (isCompared ? 2 : 1));
  const replay = replayWorkload(workload, loaded, { ...request, file, onProgress: progressOf(0) });
  const before = isCompared
    ? replayWorkload(workload, current, { seed, join, fail, onProgress: progressOf(1) }).outcome
    : undefined;
  if (goals) requireFaithfulReplay(goals, workload, loaded.tree, (before ?? replay.outcome).accounts);
  const triedFixes = tryWorkloadFixes(
    workload,
    { loaded, nodeList: nodes, loadOptions },
    replay.outcome.accounts,
    request,
  );
  return simulateReport({ workload, file, seed, loaded, replay, current, before, triedFixes, goals });
}
