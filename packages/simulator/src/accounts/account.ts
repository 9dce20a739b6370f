import type { ResourceSeconds } from "@plancast/resources";
import type { Rejection, SettingRef } from "@plancast/scheduler";
import type { Application } from "../scenario.js";

/**
 * Every reason for which a container request can wait.
 */
export const WAIT_REASONS = [
  "max-parallel-apps",
  "am-limit",
  "user-am-limit",
  "user-limit",
  "queue-limit",
  "cluster-full",
  "fragmentation",
  "node-too-small",
  "label",
  "shared-label-occupied",
  "locality",
  "held-for-other-queue",
  "behind-earlier-application",
  "heartbeat",
] as const;
/** What kept a container request from being met. */
export type WaitReason = (typeof WAIT_REASONS)[number];

/** Why a container request is not met, with the setting behind that reason if there is one. */
export interface WaitCause extends SettingRef {
  readonly reason: WaitReason;
}

/** How long an application waited for one cause. */
export interface Wait extends WaitCause {
  /**
   * `start` lasts until the application's master first runs. While `running`, the application asks for more containers.
   */
  readonly phase: "start" | "running";
  ms: number;
}

/** The record of one application in a run: how it ended, when it ran, why it waited and what it used. */
export interface ApplicationAccount {
  readonly application: Application;
  /** An application is `stuck` if the run ended before the application finished. */
  state: "finished" | "rejected" | "stuck";
  /** The path of the leaf that the application was placed in. */
  queue: string | undefined;
  rejection: Rejection | undefined;
  /** What a stuck application is waiting for. */
  stuckOn: WaitCause | undefined;
  /** When the application's master first got its container. */
  startedMs: number | undefined;
  /** When the application finished. For a Spark job, this may have a fraction of a millisecond. */
  finishedMs: number | undefined;
  /**
   * The waits by cause, longest first. Together they cover all the time in which the application had an unmet request.
   */
  readonly waits: Wait[];
  allocations: number;
  preemptions: number;
  attempts: number;
  /** For a Spark job, the delay caused by work that was lost and had to be done again. */
  redoneMs: number;
  /** For a Spark job, the most executors that it held at once. */
  peakExecutors: number;
  readonly resourceSeconds: ResourceSeconds;
}
