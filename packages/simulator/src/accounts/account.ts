import type { ResourceSeconds } from "@plancast/resources";
import type { Rejection, SettingRef } from "@plancast/scheduler";
import type { Application } from "../scenario.js";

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
  "locality",
  "held-for-other-queue",
  "heartbeat",
] as const;
/** What kept a request from being met. */
export type WaitReason = (typeof WAIT_REASONS)[number];

/** Why an ask is not met, with the setting behind it if there is one. */
export interface WaitCause extends SettingRef {
  readonly reason: WaitReason;
}

/** How long an application waited for one cause. */
export interface Wait extends WaitCause {
  /** `start` is until its master first runs. While `running`, it has some containers and asks for more. */
  readonly phase: "start" | "running";
  ms: number;
}

/** What became of one application. */
export interface Account {
  readonly application: Application;
  state: "finished" | "rejected" | "stuck";
  /** The leaf that it was placed in. */
  queue: string | undefined;
  rejection: Rejection | undefined;
  /** What a stuck one waits for. */
  stuckOn: WaitCause | undefined;
  startedMs: number | undefined;
  /** A Spark job's has a fraction. */
  finishedMs: number | undefined;
  /** Together, every millisecond in which it had an unmet ask. */
  readonly waits: Wait[];
  allocations: number;
  preemptions: number;
  attempts: number;
  /** For a Spark job, the delay that is due to work done twice. */
  redoneMs: number;
  /** For a Spark job, the most that it held at once. */
  peakExecutors: number;
  readonly resourceSeconds: ResourceSeconds;
}
