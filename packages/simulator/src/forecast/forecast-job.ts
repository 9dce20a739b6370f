import type { Cluster } from "@plancast/cluster";
import { shareDollars } from "@plancast/cluster";
import { serializeVector } from "@plancast/resources";
import type { Submission } from "@plancast/scheduler";
import type { JobProfile, LikelyTime, TimeRange } from "@plancast/workload";
import { stretchProfile } from "@plancast/workload";
import type { ApplicationAccount } from "../accounts/account.js";
import type { Observer } from "../observer.js";
import type { Schedule } from "../results/schedule.js";
import { ScheduleRecorder } from "../results/schedule.js";
import type { Application, Scenario } from "../scenario.js";
import type { SimulationOutcome } from "../simulation.js";
import { runScenario } from "../simulation.js";
import { QueueOdds, type RunFigures, type TrialCurve } from "./odds.js";
import type { QueueForecast } from "./queue-forecast.js";
import { bestFirst, summarizeRuns, turnaroundSecondsOf } from "./queue-forecast.js";
import type { SparkApplication } from "./spark-application.js";
import { sparkApplicationOf } from "./spark-application.js";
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
  const othersIn = ({ seed }: Trial) => background?.applications(types, seed) ?? [];
  const run = (
    submission: Submission,
    own: SparkApplication,
    trial: Trial,
    others: readonly Application[],
    observer?: Observer,
    on = scenario,
  ) => {
    const job: Application = { ...submission, ...own.containers, id: "job", submittedMs: trial.submittedMs };
    const outcome = runScenario({ ...on, applications: [...others, job], until: job }, observer);
    return { outcome, account: outcome.accounts.at(-1) as ApplicationAccount };
  };

  const highSeconds = question.range?.[1] ?? seconds;
  const rounds = submissions.length + Number(highSeconds > seconds);
  let done = 0;
  const runWithProgress = (
    submission: Submission,
    own: SparkApplication,
    trial: Trial,
    others: readonly Application[],
  ) => {
    const report = (share: number) => question.onProgress?.((done + share) / (rounds * trials.length));
    const { account } = run(submission, own, trial, others, {
      progress: ({ ended, applications }) => report(ended / applications),
    });
    report(1);
    done++;
    return account;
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

  const runs = submissions.map((): ApplicationAccount[] => []);
  for (const trial of trials) {
    const others = othersIn(trial);
    for (const [index, submission] of submissions.entries())
      runs[index]?.push(runWithProgress(submission, application, trial, others));
  }
  const [best, ...rest] = runs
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
  const odds = new QueueOdds(
    trials.map((trial, at) => {
      const again = slower ? [runWithProgress(best.submission, slower, trial, othersIn(trial))] : [];
      return [
        ...curveOf(best.runs[at] as ApplicationAccount),
        ...again.map((account) => ({ jobSeconds: highSeconds, ...figuresOf(account) })),
      ];
    }),
  );
  const trial = trials[best.runs.indexOf(best.median)] as Trial;
  return {
    repeatMedian: (changed) => [run(best.submission, application, trial, othersIn(trial), undefined, changed).account],
    queueForecasts: [{ ...best, shareInTime: inTime(odds) }, ...rest],
    application,
    figuresOf,
    odds,
    recordMedian() {
      const recorder = new ScheduleRecorder();
      const { outcome, account } = run(best.submission, application, trial, othersIn(trial), recorder);
      return { outcome, schedule: recorder.finish(outcome, account) };
    },
  };
}
