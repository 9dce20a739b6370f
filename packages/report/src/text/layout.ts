/** A table of texts, ready to lay out. `alignment` has an `l` (left) or an `r` (right) for each column. */
export interface TextTable {
  readonly alignment: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** Rows of a label and its text. A row whose text is empty has nothing to say, and is not meant to be shown. */
export type Overview = readonly (readonly [label: string, text: string])[];

/** A problem in words, with its remedy. */
export interface Advice {
  readonly message: string;
  readonly fix?: string;
}

/** The headings of the sections that the terminal and the page both show. */
export const HEADINGS = {
  asked: "What was asked",
  beforeAfter: "Before and after the change",
  changedKeys: "Changed keys",
  changes: "From the logged run to this cluster",
  cluster: "Cluster",
  faults: "Faults",
  findings: "Findings, by what their fix saves",
  instructions: "Costliest instructions",
  job: "The job",
  loggedRun: "The logged run",
  mayNotFit: "May not fit",
  notes: "Notes",
  pastRuns: "Past runs, the last first",
  queueForecasts: "Queues, the best first",
  refresh: "On a live refresh",
  runnersUp: "Runners-up",
  scaling: "With other executors",
  schedulerAssumptions: "Assumed of the scheduler",
  sensitivity: "If the assumptions are off",
  stages: "Longest stages",
  timeSplit: "Where the time goes",
  unfinished: "Never finish",
  unknown: "Unknown, and left out of the time",
  waiting: "Waiting when the reply was taken",
  warnings: "Warnings",
} as const;
