import type { Diagnostic } from "@plancast/diagnostics";

/** One attempt of a task. Times are milliseconds. */
export interface LoggedTask {
  readonly executor: string;
  readonly launchMs: number;
  readonly finishMs: number;
  /** In the task's own code. The rest is scheduling, deserializing and sending the result. */
  readonly runMs: number;
  /** Of its thread, deserializing included. */
  readonly cpuMs: number;
  readonly fetchWaitMs: number;
  readonly records: number;
  readonly inputBytes: number;
}

/** Sums over a stage's tasks. */
export interface StageTotals {
  garbageCollectionMs: number;
  shuffleBytes: number;
  spilledBytes: number;
  failedTasks: number;
}

/** A stage that ran, with its tasks. */
export interface LoggedStage {
  readonly id: number;
  readonly name: string;
  readonly parents: readonly number[];
  readonly submittedMs: number;
  /** By launch time. Never empty. */
  readonly tasks: readonly LoggedTask[];
  readonly totals: Readonly<StageTotals>;
}

/** An executor, and when the application had it. */
export interface LoggedExecutor {
  readonly id: string;
  readonly slots: number;
  readonly addedMs: number;
  readonly removedMs?: number;
}

/** What Plancast keeps of an event log. */
export interface EventLog {
  readonly name: string;
  readonly sparkVersion?: string;
  readonly startMs: number;
  /** That of the last event, if the application had not ended. */
  readonly endMs: number;
  readonly isComplete: boolean;
  readonly jobs: number;
  /** Each attempt on its own, by submission. */
  readonly stages: readonly LoggedStage[];
  readonly executors: readonly LoggedExecutor[];
  readonly settings: ReadonlyMap<string, string>;
  readonly diagnostics: readonly Diagnostic[];
}
