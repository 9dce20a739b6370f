import { InputError } from "@plancast/diagnostics";
import type { ResourceTypes } from "@plancast/resources";
import { placeSubmission, type QueueTree, type Submission } from "@plancast/scheduler";
import type { Application } from "../scenario.js";

const DEFAULT_RUNS = 20;
const MAX_RUNS = 5000;
/** Times that step by the golden ratio cover a span evenly, and cannot fall in step with an hourly job. */
const GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;
/** The default user. A real user name has no space, so this user shares no limit with the background's users. */
const NEW_USER = "new user";

/** The other applications on a cluster. */
export interface Background {
  /** When submissions start and stop, on the background's own clock. */
  readonly startMs: number;
  readonly endMs: number;
  /** The default seed. Present only if the applications are generated at random. */
  readonly seed?: number;
  applications(types: ResourceTypes, seed?: number): Application[];
}

/** When a job is submitted, and how many runs to make. */
export interface TrialOptions {
  /**
   * When the job is submitted, counted from the start of the background. `any` spreads the runs over the whole
   * background. By default `any`.
   */
  readonly atMs?: number | "any";
  /** How many runs to make if the runs can differ. By default 20. */
  readonly runs?: number;
  readonly seed?: number;
}

/** The inputs of one run of a forecast: the background's seed, and when the job is submitted. */
export interface Trial {
  readonly seed?: number;
  readonly submittedMs: number;
}

/** Plans the runs to make in each queue. One run is enough unless the background or the time of submission varies. */
export function planTrials(request: TrialOptions, background: Background | undefined): Trial[] {
  const { startMs = 0, endMs = 0, seed: ownSeed } = background ?? {};
  const firstSeed = ownSeed === undefined ? undefined : (request.seed ?? ownSeed);
  const { atMs = "any", runs = DEFAULT_RUNS } = request;
  const count = firstSeed !== undefined || (atMs === "any" && endMs > startMs) ? runs : 1;
  return Array.from({ length: count }, (_, index) => ({
    seed: firstSeed === undefined ? undefined : firstSeed + index,
    submittedMs: startMs + (atMs === "any" ? Math.floor(((0.5 + index * GOLDEN_STEP) % 1) * (endMs - startMs)) : atMs),
  }));
}

/**
 * Lists the submissions to try: to the given queue, or else to every queue that would accept the job.
 */
export function listSubmissions(
  { queue, user, groups }: Partial<Pick<Submission, "queue" | "user" | "groups">>,
  tree: QueueTree,
): Submission[] {
  if (user === undefined && groups !== undefined) {
    throw new InputError({ code: "missing-key", message: "`groups` is given without a user", fix: "add `user: NAME`" });
  }
  const to = (queue?: string): Submission => ({ user: user ?? NEW_USER, groups, queue, isPlaced: user === undefined });
  if (queue !== undefined) return [to(queue)];
  const byLanding = new Map<string, Submission>();
  const leaves = tree.queues.filter(({ isLeaf }) => isLeaf).map(({ path }) => to(path));
  for (const submission of user === undefined ? leaves : [...leaves, to()]) {
    const { queue: landing, rejection } = placeSubmission(tree, submission);
    if (landing && !rejection && !byLanding.has(landing.path)) byLanding.set(landing.path, submission);
  }
  return byLanding.size > 0 ? [...byLanding.values()] : [leaves[0] ?? to()];
}

export function requireFewEnoughRuns(queueCount: number, trialCount: number): void {
  if (queueCount * trialCount <= MAX_RUNS) return;
  const message = `${queueCount} queues with ${trialCount} runs each are more than the limit of ${MAX_RUNS} runs`;
  throw new InputError({ code: "too-many-runs", message, fix: "name one queue with `queue`, or lower `runs`" });
}
