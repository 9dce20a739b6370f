import type { Random } from "./random.js";
import { split } from "./random-capacities.js";
import { DOMINANT, PREFIX } from "./random-queues.js";

const USERS = ["ann", "bob", "cy"];
const LABEL = "blue";
const PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption.";
const UNTIL_MS = 1_200_000;

/** A small cluster under more load than it can take at once. Hadoop accepts every one of these configurations. */
export function randomScenario(random: Random, preempts: boolean) {
  const chance = (odds: number) => random.fraction() < odds;
  const hasLabel = chance(0.35);
  const properties: Record<string, string> = {
    "yarn.scheduler.minimum-allocation-mb": random.pick(["1024", "512"]),
    "yarn.scheduler.maximum-allocation-mb": "8192",
    "yarn.scheduler.maximum-allocation-vcores": "4",
    "yarn.cluster.max-application-priority": "5",
    ...(preempts && {
      "yarn.resourcemanager.scheduler.monitor.enable": "true",
      [`${PREEMPTION}max_wait_before_kill`]: random.pick(["15000", "5000"]),
      [`${PREEMPTION}total_preemption_per_round`]: random.pick(["0.1", "0.3"]),
      [`${PREEMPTION}natural_termination_factor`]: random.pick(["0.2", "1"]),
    }),
  };
  const set = (key: string, value: string | number, odds = 1) => {
    if (chance(odds)) properties[PREFIX + key] = String(value);
  };
  set("resource-calculator", DOMINANT, 0.5);
  set("legacy-queue-mode.enabled", "false", 0.3);
  set("node-locality-delay", random.pick([2, -1]), 0.3);
  set("rack-locality-additional-delay", 2, 0.15);
  set("reservations-continue-look-all-nodes", "false", 0.15);
  set("per-node-heartbeat.maximum-offswitch-assignments", 3, 0.25);
  set("user.ann.max-parallel-apps", 2, 0.1);

  const leaves: string[] = [];
  const addChildren = (parent: string, names: readonly string[]) => {
    set(`${parent}.queues`, names.join(","));
    set(`${parent}.ordering-policy`, "priority-utilization", 0.2);
    const [own = [], labelled = []] = [0, 1].map(() => split(random, 100 - 5 * names.length, names.length));
    for (const [index, name] of names.entries()) {
      const path = `${parent}.${name}`;
      const capacity = 5 + (own[index] ?? 0);
      set(`${path}.capacity`, capacity);
      set(`${path}.maximum-capacity`, Math.min(100, capacity + 20 + random.below(50)), preempts ? 0.15 : 0.4);
      set(`${path}.accessible-node-labels.${LABEL}.capacity`, 5 + (labelled[index] ?? 0), Number(hasLabel));
      set(`${path}.priority`, random.below(3), 0.5);
      set(`${path}.max-parallel-apps`, 1 + random.below(3), 0.08);
      if (parent === "root" && chance(0.3)) {
        addChildren(path, [`${name}1`, `${name}2`]);
        continue;
      }
      leaves.push(path);
      set(`${path}.ordering-policy`, "fair", 0.5);
      set(`${path}.ordering-policy.fair.enable-size-based-weight`, "true", 0.2);
      set(`${path}.user-limit-factor`, preempts ? 20 : random.pick([0.7, 2, 4, 20, -1]), preempts ? 0.9 : 0.7);
      set(`${path}.minimum-user-limit-percent`, random.pick([25, 50]), 0.4);
      set(`${path}.maximum-am-resource-percent`, random.pick([0.05, 0.3, 0.6]), 0.6);
      set(`${path}.user-settings.bob.weight`, 0.5, 0.1);
      set(`${path}.maximum-applications`, 3, 0.05);
      set(`${path}.disable_preemption`, "true", 0.1);
    }
  };
  addChildren("root", ["a", "b", "c"].slice(0, 2 + random.below(2)));

  const isShared = chance(0.5);
  const nodes = Array.from({ length: 4 + random.below(9) }, (_, index) => ({
    name: `n${index}`,
    rack: `r${index % 3}`,
    resources: { "memory-mb": random.pick([8192, 8192, 12_288, 16_384]), vcores: random.pick([4, 8, 8, 16]) },
    ...(hasLabel && index % 3 === 1 && { partition: LABEL, isShared }),
    ...(index > 2 &&
      chance(0.06) &&
      (chance(0.5) ? { joinMs: random.below(60_000) } : { failMs: 1 + random.below(90_000) })),
  }));
  const hasHosts = chance(0.4);
  const group = (priority: number) => ({
    count: 1 + random.below(preempts ? 25 : 12),
    durationMs: 2000 + random.below(preempts ? 90_000 : 25_000),
    size: [random.pick([1024, 1024, 1500, 2048, 3072, 6144]), random.pick([1, 1, 2, 4])],
    priority,
    ...(hasHosts && chance(0.6) && { host: random.pick(nodes).name }),
  });
  const applications = Array.from({ length: 4 + random.below(8) }, (_, index) => ({
    id: `j${index}`,
    user: random.pick(USERS),
    queue: random.pick(leaves),
    submittedMs: 1 + random.below(preempts ? 90_000 : 40_000),
    priority: random.pick([0, 0, 0, 3]),
    masterSize: [random.pick([1024, 1024, 2048]), 1],
    ...(hasLabel && chance(0.3) && { label: LABEL }),
    work: {
      kind: "tasks",
      phases: [Array.from({ length: 1 + random.below(3) }, () => group(20)), ...(chance(0.5) ? [[group(10)]] : [])],
    },
  }));
  return { properties, nodes, applications, untilMs: UNTIL_MS };
}
