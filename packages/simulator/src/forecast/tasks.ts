import type { Submission } from "@plancast/scheduler";
import type { ApplicationAccount } from "../accounts/account.js";
import type { Application, Scenario } from "../scenario.js";
import { runAlternatives } from "../simulation.js";
import type { SparkApplication } from "./spark-application.js";
import type { Background, Trial } from "./trials.js";

/** The runs of one trial in several queues. It is plain data, so that another thread can take it. */
export interface ForecastTask {
  readonly trial: Trial;
  readonly containers: SparkApplication["containers"];
  readonly submissions: readonly Submission[];
}

/** The job as it is submitted in one run. */
export function jobOf({ trial, containers }: Omit<ForecastTask, "submissions">, submission: Submission): Application {
  return { ...submission, ...containers, id: "job", submittedMs: trial.submittedMs };
}

/** The job's account in each of a task's runs. It leaves out the application, which may be large. */
export function runForecastTask(
  { scenario, background }: { readonly scenario: Omit<Scenario, "applications">; readonly background?: Background },
  task: ForecastTask,
  onProgress?: (share: number) => void,
): Omit<ApplicationAccount, "application">[] {
  const { trial, submissions } = task;
  const applications = background?.applications(scenario.tree.config.types, trial.seed) ?? [];
  let done = 0;
  const report = (share: number) => onProgress?.((done + share) / submissions.length);
  return runAlternatives(
    { ...scenario, applications },
    submissions.map((submission) => jobOf(task, submission)),
    (count) => {
      done = count;
      report(0);
    },
    { progress: ({ ended, applications }) => report(ended / applications) },
  ).map(({ application: _, ...account }) => account);
}
