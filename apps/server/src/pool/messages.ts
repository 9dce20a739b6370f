import type { Diagnostic, QuestionName } from "@plancast/sdk";

export interface WorkerSettings {
  readonly pluginUrls: readonly string[];
  readonly library?: ReadonlyMap<string, string>;
  readonly memoryLimitBytes: number;
}

export interface Task {
  readonly question: QuestionName;
  readonly body: Uint8Array;
}

export type Outcome =
  | { readonly kind: "report"; readonly json: Uint8Array }
  | { readonly kind: "refusal"; readonly status: number; readonly diagnostics: readonly Diagnostic[] }
  | { readonly kind: "defect"; readonly stack: string };

/** A worker's first message is `ready`. */
export type Message = Outcome | { readonly kind: "ready" | "over-memory" };

/** The global function by which a worker checks its own memory. */
export const MEMORY_CHECK = "checkPlancastMemory";
