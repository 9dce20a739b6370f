import type { ApplicationAccount, Delay } from "@plancast/simulator";
import type { Configuration, TriedFix } from "@plancast/yarn";
import { keyOf } from "@plancast/yarn";
import type * as z from "zod";
import type { problemSchema, triedFixSchema } from "../schemas/waits.js";

type Reason = Delay["reason"];

/** What each reason means, and what helps. KEY stands for the setting behind the reason. */
const MEANINGS: Readonly<Record<Reason, readonly [message: string, fix: string]>> = {
  "max-parallel-apps": ["the limit on parallel applications is reached", "raise KEY"],
  "am-limit": ["the queue's application masters have used up its AM limit", "raise KEY"],
  "user-am-limit": [
    "the user's application masters have used up the user's AM limit",
    "raise KEY, or the queue's user-limit-factor or minimum-user-limit-percent",
  ],
  "user-limit": ["the user holds more than the user limit", "raise KEY"],
  "queue-limit": ["the queue's maximum leaves no room for the container", "raise KEY, or ask for less"],
  "cluster-full": ["the cluster is full", "add nodes, ask for less, or let preemption return what other queues borrow"],
  fragmentation: ["there is room, but not on any one node", "ask for smaller containers, or add a node"],
  "node-too-small": ["no node is large enough for the container", "ask for less, or add a larger node"],
  label: ["the queue has no nodes with the label", "label some nodes with it, and give the queue a capacity for it"],
  "shared-label-occupied": [
    "containers that asked for no label occupy the shared label",
    "add nodes, or make the label exclusive",
  ],
  locality: ["it waits for a preferred node", "lower KEY"],
  "held-for-other-queue": [
    "the free room is held for a queue that comes first",
    "raise this queue's capacity, or ask for less",
  ],
  "behind-earlier-application": [
    "it is behind an earlier application, which gets all free room first",
    "set KEY to fair",
  ],
  heartbeat: [
    "there is room, and the next node has yet to report",
    "none for this wait; nodes hand out containers as they report",
  ],
  "redone-work": [
    "work was lost with a container, and done again",
    "raise the queue's capacity, or disable its preemption",
  ],
  "dynamic-allocation": [
    "Spark asks for executors only once tasks wait",
    "raise spark.dynamicAllocation.initialExecutors",
  ],
  "task-order": ["tasks were assigned to the executors in a different order than in the estimate", "nothing is wrong"],
};

export function identifyCause(cause: Omit<Delay, "ms">, configuration: Configuration) {
  return {
    reason: cause.reason,
    queue: cause.queue,
    partition: cause.partition || undefined,
    key: keyOf(cause, configuration),
  };
}

export function explainCause(cause: Omit<Delay, "ms">, configuration: Configuration) {
  const reported = identifyCause(cause, configuration);
  const { reason, key, partition } = reported;
  const [message, fix] = MEANINGS[reason];
  return {
    ...reported,
    value: key && configuration.get(key),
    message: partition === undefined ? message : `${message} (label ${partition})`,
    fix: reason === "label" && key ? `raise ${key}` : fix.replace("KEY", () => key ?? "its limit"),
  };
}

export function describeTriedFixes(
  fixes: readonly TriedFix[],
  configuration: Configuration,
): z.infer<typeof triedFixSchema>[] {
  return fixes.map(({ cause, edits, ...outcome }) => ({
    reason: cause.reason,
    key: keyOf(cause, configuration),
    partition: cause.partition || undefined,
    edits: edits.map(({ key, value }) => ({ key, value })),
    ...outcome,
  }));
}

/** Why an application did not finish. */
export function explainUnfinished(
  { state, rejection, stuckOn }: ApplicationAccount,
  configuration: Configuration,
): z.infer<typeof problemSchema> | undefined {
  if (state === "finished") return undefined;
  if (rejection)
    return {
      code: rejection.code,
      message: rejection.message,
      fix: rejection.fix,
      key: keyOf(rejection, configuration),
    };
  if (!stuckOn || stuckOn.reason === "heartbeat") {
    return {
      code: "preempted-for-ever",
      message: "its containers are preempted before any of them ends",
      fix: "raise the queue's capacity, or disable its preemption",
    };
  }
  const { reason, message, fix, key } = explainCause(stuckOn, configuration);
  return { code: reason, message, fix, key };
}
