import type { ResolveClusterOptions } from "@plancast/cluster";
import type { ForecastReport } from "@plancast/report";
import { forecastReport } from "@plancast/report";
import { findUnknownHosts, forecastJob, listSubmissions, planTrials } from "@plancast/simulator";
import {
  buildScenario,
  countRunsOnRecording,
  fitExecutors,
  gatherNodes,
  parseDuration,
  readWorkload,
  requireNodes,
  requireRunsWithinLimit,
  tryForecastFixes,
  workersOf,
} from "@plancast/yarn";
import { validateWithJob } from "../jobs/logs-in-requests.js";
import { readJob } from "../jobs/read-job.js";
import type { JobOptions } from "../jobs/read-script.js";
import { joinPlugins } from "../plugins/join.js";
import { readCluster } from "../read-cluster.js";
import { loadQueues } from "../shared-cluster.js";
import type { SimulationOptions } from "../simulate/setup.js";
import type { ThreadOptions } from "../threads.js";
import type { ForecastRequest } from "./request.js";
import { forecastRequestSchema } from "./request.js";

/** When a job finishes in a queue of a shared cluster, what it costs, and what holds it up. */
export function forecast(
  input: ForecastRequest,
  options: SimulationOptions & JobOptions & ThreadOptions = {},
): ForecastReport {
  const request = validateWithJob(forecastRequestSchema, input);
  const extensions = joinPlugins(options.plugins);
  const job = readJob(request.job, request, extensions, options);
  const clusterWith = (yarnSettings?: ResolveClusterOptions["yarnSettings"]) =>
    readCluster(request, extensions, { runtime: job.runtime, catalog: job.machines, isSubmitted: true, yarnSettings });
  const stated = clusterWith();
  const background = request.background && readWorkload(request.background, request);
  const workers = () => ({ ...workersOf(stated, request.cluster.file), diagnostics: [] });
  const nodes = requireNodes(
    gatherNodes({ ...request, providers: extensions.providers }, workers),
    request.nodes?.file,
  );
  const { loaded, loadOptions } = loadQueues(request, nodes, extensions, options);
  const isOnOwnWorkers = !request.nodes && !request.nodeGroup?.length;
  const refitted = isOnOwnWorkers ? fitExecutors(stated, loaded, clusterWith) : undefined;
  const cluster = refitted?.cluster ?? stated;
  const findings = job.findingsOn(cluster);

  const { at, maxSeconds } = request;
  const submissions = loaded.isAccepted ? listSubmissions(request, loaded.tree) : [];
  const runs =
    request.runs ?? (background && at === undefined ? countRunsOnRecording(background, submissions.length) : undefined);
  const trials = planTrials(
    { ...request, runs, atMs: at === undefined ? undefined : (parseDuration(at) ?? "any") },
    background,
  );
  const file = request.background?.file;
  if (background) requireRunsWithinLimit(background, submissions.length * trials.length, file);
  const { diagnostics, ...scenario } = buildScenario(loaded, request, background?.startMs ?? 0);
  const others = background?.applications(loaded.tree.config.types, trials[0]?.seed) ?? [];
  diagnostics.push(...findUnknownHosts(others, scenario, file));
  const timed = {
    cluster,
    jobProfile: findings.jobProfile,
    seconds: findings.details.seconds,
    range: findings.oddsRange ?? findings.range,
    isOnOwnWorkers,
  };
  const { job: _job, history: _history, ...withoutJob } = request;
  const forecast = forecastJob({
    scenario,
    background,
    ...timed,
    submissions,
    trials,
    maxSeconds,
    onProgress: options.onProgress,
    pool: options.openPool?.({ question: "forecast", request: withoutJob, nodes }),
  });
  const triedFixes = tryForecastFixes(forecast, { loaded, nodeList: nodes, loadOptions }, background, request);
  const refittedSettings = refitted?.settings;
  return forecastReport(
    {
      forecast,
      findings,
      cluster,
      loaded,
      background,
      trials,
      isOnOwnWorkers,
      refittedSettings,
      triedFixes,
      diagnostics,
    },
    request,
  );
}
