import { runScenario } from "@plancast/simulator";
import { simulatedCluster } from "@plancast/yarn";
import { load, nodesOf } from "../../yarn/test/builders.js";

export const DOMINANT = "resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";
export const PREEMPTING = "yarn.resourcemanager.scheduler.monitor.enable=true";
export const ONE_QUEUE = ["root.queues=a", "root.a.capacity=100", "maximum-am-resource-percent=1"];
export const HALVES = [
  "root.queues=a,b",
  ...["a", "b"].flatMap((name) => [`root.${name}.capacity=50`, `root.${name}.user-limit-factor=2`]),
];

/** Sizes are GiB and vcores. */
export const size = (gib, vcores = 1) => [1024 * gib, vcores];

export const nodes = (count, gib = 8, vcores = 8, more = {}) =>
  Array.from({ length: count }, () => ({ capacity: size(gib, vcores), ...more }));

const application = (id, work, more) => ({
  id,
  user: id,
  queue: "a",
  submittedMs: 0,
  masterSize: size(1),
  work,
  ...more,
});

export const tasks = (id, group, more = {}) =>
  application(id, { kind: "tasks", phases: [[{ count: 1, durationMs: 60_000, size: size(1), ...group }]] }, more);

export const spark = (id, steps, work, more = {}) =>
  application(id, { kind: "spark", profile: { steps }, executorSize: size(1), slotsPerExecutor: 1, ...work }, more);

export const stage = (tasks, taskSeconds, times = 1) => ({ kind: "stage", tasks, taskSeconds, times });

/** The nodes are named n0, n1 and so on. */
export function scenarioOf(lines, machines, applications) {
  const groups = machines.map(({ capacity: [memory, vcores], partition = "" }) => ({
    resources: { "memory-mb": memory, vcores },
    partition,
  }));
  const loaded = load(lines, nodesOf(...groups));
  const named = machines.map((machine, index) => ({ name: `n${index}`, ...machine }));
  const scenario = { tree: loaded.tree, settings: simulatedCluster(loaded).settings, nodes: named, applications };
  // A counterexample is printed by this, where the tree would fill pages.
  return { ...scenario, toString: () => JSON.stringify([lines, machines, applications]) };
}

/** The outcome, with its accounts by id and every container event. */
export function run(lines, machines, applications) {
  const events = [];
  const container = ({ application, ...event }) => events.push({ id: application.id, ...event });
  const outcome = runScenario(scenarioOf(lines, machines, applications), { container });
  const of = Object.fromEntries(outcome.accounts.map((account) => [account.application.id, account]));
  return { ...outcome, of, events, grants: events.filter(({ kind, isMaster }) => kind === "granted" && !isMaster) };
}
