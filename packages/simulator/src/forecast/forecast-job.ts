import type { Cluster } from "@plancast/cluster";
import { shareDollars } from "@plancast/cluster";
import { ONE_THREAD, type TaskPool } from "@plancast/diagnostics";
import { serializeVector } from "@plancast/resources";
import type { Submission } from "@plancast/scheduler";
import type { JobProfile, LikelyTime, TimeRange } from "@plancast/workload";
import { stretchProfile } from "@plancast/workload";
import type { ApplicationAccount } from "../accounts/account.js";
import type { Schedule } from "../results/schedule.js";
import { ScheduleRecorder } from "../results/schedule.js";
import type { Scenario } from "../scenario.js";
import type { SimulationOutcome } from "../simulation.js";
import { runAlternatives, runScenario } from "../simulation.js";
import { QueueOdds, type RunFigures, type TrialCurve } from "./odds.js";
import type { QueueForecast } from "./queue-forecast.js";
import { bestFirst, summarizeRuns, turnaroundSecondsOf } from "./queue-forecast.js";
import type { SparkApplication } from "./spark-application.js";
import { sparkApplicationOf } from "./spark-application.js";
import { jobOf, runForecastTask } from "./tasks.js";
import { type Background, requireFewEnoughRuns, type Trial } from "./trials.js";

/** A job, and the shared cluster that it is submitted to. */
export interface ForecastQuestion {
  /** The queues and nodes of the shared cluster. */
  readonly scenario: Omit<Scenario, "applications">;
  readonly background?: Background;
  /** The cluster that the job was estimated on, which gives the size and the price of the job's containers. */
  readonly cluster: Cluster;
  readonly jobProfile: JobProfile;
  /** The job's time if it has all its executors from the start. */
  readonly seconds: number;
  /** The times between which the job's own time lies in 9 runs of 10. Without it, that time is taken as certain. */
  readonly range?: TimeRange;
  /** Whether the scenario's nodes are the workers of `cluster`. */
  readonly isOnOwnWorkers: boolean;
  /** The submissions to compare, usually one for each queue. Each is simulated in every trial. */
  readonly submissions: readonly Submission[];
  readonly trials: readonly Trial[];
  /** The deadline, counted from submission. */
  readonly maxSeconds?: number;
  readonly onProgress?: (share: number) => void;
  /** Its other threads answer with `runForecastTask`. */
  readonly pool?: TaskPool;
}

/** When a job finishes in each queue. */
export interface Forecast {
  /** A forecast for each submission, with the best first. */
  readonly queueForecasts: readonly QueueForecast[];
  readonly application: SparkApplication;
  /** The time and the cost of one of the runs. */
  figuresOf(run: ApplicationAccount): RunFigures;
  /** The odds in the best queue. Absent if no submission was tried. */
  readonly odds?: QueueOdds;
  /** Repeats the best queue's median run, and records who ran and waited beside the job. */
  recordMedian(): { readonly schedule: Schedule; readonly outcome: SimulationOutcome } | undefined;
  /** Repeats the best queue's median run on other queues or nodes. Gives the job's account, or none if there was no run. */
  repeatMedian(scenario: ForecastQuestion["scenario"]): ApplicationAccount[];
}

/** Simulates a job among the other applications of a shared cluster, once for each submission and trial. */
export function forecastJob(question: ForecastQuestion): Forecast {
  const { scenario, background, cluster, jobProfile, seconds, isOnOwnWorkers, submissions, trials, maxSeconds } =
    question;
  requireFewEnoughRuns(submissions.length, trials.length);
  const { types } = scenario.tree.config;
  const application = sparkApplicationOf(cluster, jobProfile, seconds, types, isOnOwnWorkers);
  const highSeconds = question.range?.[1] ?? seconds;
  const pool = question.pool ?? ONE_THREAD;
  /** Of the progress, this much goes to the runs in all queues, and the rest to those of a slower job. */
  const firstShare = submissions.length / (submissions.length + Number(highSeconds > seconds));
  /** The job's account for each submission, and within that for each trial. */
  const runAll = (some: readonly Submission[], { containers }: SparkApplication, from: number, to: number) => {
    // Each task repeats the run up to the submission, so a trial is split only to give every thread some work.
    const perTask = Math.ceil(some.length / Math.ceil(pool.threads / trials.length));
    const tasks = trials.flatMap((trial) =>
      Array.from({ length: Math.ceil(some.length / perTask) }, (_, part) => ({
        trial,
        containers,
        submissions: some.slice(part * perTask, (part + 1) * perTask),
      })),
    );
    const report = (done: number) => question.onProgress?.(from + ((to - from) * done) / tasks.length);
    const accounts = pool
      .start(tasks, (task) => runForecastTask(question, task, (share) => report(tasks.indexOf(task) + share)))
      .finish()
      .flat();
    return some.map((submission, index) =>
      trials.map((trial, at) => ({
        application: jobOf({ trial, containers }, submission),
        ...(accounts[at * some.length + index] as (typeof accounts)[number]),
      })),
    );
  };
  const figuresOf = (account: ApplicationAccount): RunFigures => ({
    seconds: turnaroundSecondsOf(account) ?? Infinity,
    dollars: shareDollars(cluster, serializeVector(types, account.resourceSeconds.total)),
  });
  /** A job with no work would still wait for its start. */
  const curveOf = (account: ApplicationAccount): TrialCurve => [
    { jobSeconds: 0, seconds: ((account.startedMs ?? Infinity) - account.application.submittedMs) / 1000, dollars: 0 },
    { jobSeconds: seconds, ...figuresOf(account) },
  ];
  const ownTime: LikelyTime = { seconds, range: question.range ?? [seconds, seconds] };
  const inTime = (odds: QueueOdds) =>
    maxSeconds === undefined ? undefined : odds.probabilityOf("seconds", maxSeconds, ownTime);

  const [best, ...rest] = runAll(submissions, application, 0, firstShare)
    .map((accounts, index) => ({
      ...summarizeRuns(accounts, seconds),
      shareInTime: inTime(new QueueOdds(accounts.map(curveOf))),
      submission: submissions[index] as Submission,
    }))
    .sort(bestFirst);
  if (!best)
    return { queueForecasts: [], application, figuresOf, recordMedian: () => undefined, repeatMedian: () => [] };

  // A longer job meets other load, so in the best queue each trial is run again at the high end of the job's range.
  const slower =
    highSeconds > seconds &&
    sparkApplicationOf(cluster, stretchProfile(jobProfile, highSeconds / seconds), highSeconds, types, isOnOwnWorkers);
  const [again = []] = slower ? runAll([best.submission], slower, firstShare, 1) : [];
  const odds = new QueueOdds(
    best.runs.map((account, at) => [
      ...curveOf(account),
      ...again.slice(at, at + 1).map((longer) => ({ jobSeconds: highSeconds, ...figuresOf(longer) })),
    ]),
  );
  const { application: job } = best.median;
  const others = () => background?.applications(types, trials[best.runs.indexOf(best.median)]?.seed) ?? [];
  return {
    repeatMedian: (changed) => runAlternatives({ ...changed, applications: others() }, [job]),
    queueForecasts: [{ ...best, shareInTime: inTime(odds) }, ...rest],
    application,
    figuresOf,
    odds,
    recordMedian() {
      const recorder = new ScheduleRecorder();
      const outcome = runScenario({ ...scenario, applications: [...others(), job], until: job }, recorder);
      return { outcome, schedule: recorder.finish(outcome, outcome.accounts.at(-1)) };
    },
  };
}
