import type { MessagePort } from "node:worker_threads";
import type { EstimateRequest, ThreadSetup } from "@plancast/sdk";

/** The sdk's questions, and the logs of a folder, which only the command can open. */
export type HelperSetup = ThreadSetup | { readonly question: "folder"; readonly request: Omit<EstimateRequest, "job"> };

export interface HelperData {
  readonly setup: HelperSetup;
  /** The plugins, as `--plugin` named them. */
  readonly pluginNames: readonly string[];
  readonly port: MessagePort;
}

/** Tasks that all threads take from. */
export interface Batch {
  readonly id: number;
  readonly tasks: readonly unknown[];
  /** Shared among the threads: the index of the next free task, and how many tasks the helpers have answered. */
  readonly counters: Int32Array;
}

const NEXT_TASK = 0;
export const ANSWERED = 1;

/** A helper's answer to one task. It has no `result` if the task threw. */
export interface Answer {
  readonly id: number;
  readonly index: number;
  readonly result?: unknown;
}

/** The index of a task that no other thread has, or undefined if none is left. */
export function claimTask({ tasks, counters }: Batch): number | undefined {
  const index = Atomics.add(counters, NEXT_TASK, 1);
  return index < tasks.length ? index : undefined;
}
