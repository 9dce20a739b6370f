import type { Cluster } from "@plancast/cluster";
import type { Diagnostic } from "@plancast/diagnostics";
import { serializeVector } from "@plancast/resources";
import type { Delay, Forecast, QueueForecast, RunFigures, Trial } from "@plancast/simulator";
import { turnaroundSecondsOf } from "@plancast/simulator";
import type { LoadedScheduler, TriedFix, Workload } from "@plancast/yarn";
import type { ForecastReport } from "../schemas/forecast.js";
import { describeTriedFixes, explainCause, explainUnfinished } from "./causes.js";
import { describeCluster } from "./cluster.js";
import { listForecastAssumptions } from "./forecast-assumptions.js";
import type { GateLimits, Odds } from "./gates.js";
import { describeGates, isOk } from "./gates.js";
import type { JobFindings } from "./job-findings.js";
import { describeQueueDiagnostics, listSettingAssumptions } from "./settings.js";
import { describeRun } from "./simulated-run.js";

/** An `/apps` reply gives only the resources used so far, so the work of a waiting application is unknown. */
const BEHIND_WAITING =
  "without the work of the applications that wait in the /apps reply; give a reply in which none waits, or the load as recurring jobs";

const NOT_RUN = {
  state: "rejected",
  problem: {
    code: "configuration-refused",
    message: "Hadoop refuses the configuration",
    fix: "correct the errors that are listed",
  },
  seconds: null,
  waitSeconds: null,
  dollars: null,
  p90Seconds: null,
  submittedMs: 0,
  startedMs: null,
  finishedMs: null,
  preemptions: 0,
  resourceSeconds: {},
} as const;

const NO_ODDS: Odds = { probabilityOf: () => 0, figureAt: () => Infinity };

/** The input of `forecastReport`: a job's forecast, and everything that it was made from. */
export interface ForecastedJob {
  readonly forecast: Forecast;
  readonly findings: JobFindings;
  readonly cluster: Cluster;
  readonly loaded: LoadedScheduler;
  readonly background?: Workload;
  readonly trials: readonly Trial[];
  /** The Spark settings of executors that were sized for this configuration. */
  readonly refittedSettings?: readonly string[];
  /** No nodes were given, so the cluster file's workers stand for the shared cluster. */
  readonly isOnOwnWorkers?: boolean;
  readonly triedFixes?: readonly TriedFix[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What was asked of a forecast. */
export interface ForecastInput extends GateLimits {
  readonly user?: string;
  readonly queue?: string;
  readonly at?: string;
  readonly masterMemory?: string;
  readonly schedule?: boolean;
}

/** The report of `forecast`. */
export function forecastReport(forecasted: ForecastedJob, request: ForecastInput): ForecastReport {
  const { forecast, findings, cluster, loaded, background, trials, refittedSettings } = forecasted;
  const { details } = findings;
  const [best] = forecast.queueForecasts;
  const result = best
    ? { ...describeQueueForecast(best, forecasted), ...describeMedianRun(best, loaded) }
    : { ...NOT_RUN, queue: request.queue ?? null, delays: [] };
  const granted = best?.median.peakExecutors ?? 0;
  const ofFewer =
    best?.seconds && granted < forecast.application.executors ? findings.caveatsWith?.(granted) : undefined;
  const caveats = {
    ...findings.caveats,
    condition:
      findings.caveats.condition ?? ofFewer?.condition ?? (background?.waiting?.length ? BEHIND_WAITING : undefined),
    failure: findings.caveats.failure ?? ofFewer?.failure ?? (result.problem && `the job is ${result.state}`),
  };
  const figures = { seconds: result.seconds ?? 0, dollars: result.dollars ?? 0 };
  const gates = describeGates(request, figures, { ...findings, caveats }, forecast.odds ?? NO_ODDS);
  return {
    version: 1,
    ok: isOk(caveats, gates),
    fits: details.fits && !ofFewer?.failure,
    endless: details.endless,
    approximate: background?.kind === "apps-reply",
    ...result,
    range: result.seconds === null ? null : rangeOfRuns(forecast, findings, figures),
    triedFixes: describeTriedFixes(forecasted.triedFixes ?? [], loaded.configuration),
    user: request.user,
    estimatedSeconds: details.seconds,
    executors: { wanted: forecast.application.executors, granted },
    runs: (best?.runs ?? []).map((run, index) => ({
      seed: trials[index]?.seed,
      submittedMs: run.application.submittedMs,
      seconds: turnaroundSecondsOf(run),
    })),
    queues: forecast.queueForecasts.map((queueForecast) => describeQueueForecast(queueForecast, forecasted)),
    schedule: request.schedule ? describeSchedule(forecast, loaded) : undefined,
    gates,
    history: details.history,
    inputs: details.inputs,
    unknown: details.unknown,
    assumptions: [
      ...listForecastAssumptions(forecasted, request),
      ...details.assumptions,
      ...listSettingAssumptions(loaded),
    ],
    cluster: describeCluster(cluster),
    diagnostics: describeQueueDiagnostics([
      ...loaded.diagnostics,
      ...forecasted.diagnostics,
      ...(background?.diagnostics ?? []),
      ...(refittedSettings ? [executorsResized(refittedSettings)] : []),
      ...cluster.diagnostics,
      ...forecast.application.diagnostics,
      ...details.diagnostics,
    ]),
  };
}

function executorsResized(settings: readonly string[]): Diagnostic {
  return {
    code: "executors-resized",
    severity: "warning",
    message: "the executors are sized for this configuration's calculator and allocation bounds",
    fix: `submit with ${settings.map((setting) => `--conf ${setting}`).join(" ")}`,
  };
}

function describeDelay(delay: Delay, { configuration }: LoadedScheduler) {
  return { ...explainCause(delay, configuration), seconds: delay.ms / 1000 };
}

function describeQueueForecast(
  queueForecast: QueueForecast,
  { forecast, loaded }: ForecastedJob,
): ForecastReport["queues"][number] {
  const { median, seconds, p90Seconds, shareInTime, clusterDelays } = queueForecast;
  const isFinished = median.state === "finished";
  const binding = clusterDelays.find(({ reason }) => reason !== "heartbeat");
  return {
    queue: median.queue ?? median.application.queue ?? null,
    state: median.state,
    problem: explainUnfinished(median, loaded.configuration),
    seconds,
    waitSeconds: isFinished ? clusterDelays.reduce((sum, { ms }) => sum + ms / 1000, 0) : null,
    dollars: isFinished ? forecast.figuresOf(median).dollars : null,
    binding: binding && describeDelay(binding, loaded),
    p90Seconds,
    odds: shareInTime,
  };
}

function describeMedianRun({ median, delays }: QueueForecast, loaded: LoadedScheduler) {
  const { application, startedMs = null, finishedMs = null, preemptions } = median;
  return {
    delays: delays.map((delay) => describeDelay(delay, loaded)),
    submittedMs: application.submittedMs,
    startedMs,
    finishedMs,
    preemptions,
    resourceSeconds: serializeVector(loaded.tree.config.types, median.resourceSeconds.total),
  };
}

/** The range that holds 9 runs in 10, over the load and the job's own range together. */
function rangeOfRuns(
  { odds = NO_ODDS }: { odds?: Odds },
  { details, range }: JobFindings,
  median: RunFigures,
): ForecastReport["range"] {
  const at = (figure: keyof RunFigures, probability: number) =>
    odds.figureAt(figure, probability, { seconds: details.seconds, range });
  if (at("seconds", 0.95) === Infinity) return null;
  return {
    lowSeconds: Math.min(at("seconds", 0.05), median.seconds),
    highSeconds: Math.max(at("seconds", 0.95), median.seconds),
    lowDollars: Math.min(at("dollars", 0.05), median.dollars),
    highDollars: Math.max(at("dollars", 0.95), median.dollars),
  };
}

function describeSchedule(forecast: Forecast, loaded: LoadedScheduler): ForecastReport["schedule"] {
  const recorded = forecast.recordMedian();
  if (!recorded) return undefined;
  const { startMs, utilization } = describeRun(recorded.outcome, loaded);
  return { ...recorded.schedule, startMs, utilization };
}
