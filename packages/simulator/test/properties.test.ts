import { explainDelays, runScenario } from "@plancast/simulator";
import { profileSeconds } from "@plancast/workload";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runAlternatives } from "../src/simulation.js";
import {
  buildScenario,
  nodes,
  ON_LABEL_X,
  oneQueue,
  PREEMPTING,
  queue,
  size,
  spark,
  stage,
  tasks,
} from "./builders.js";

const between = (min, max) => fc.integer({ min, max });
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, { arbitrary, weight: 1 });
const aSize = fc.tuple(between(1, 5), between(1, 3)).map(([gib, vcores]) => size(gib, vcores));
const steps = fc.array(
  fc.oneof(
    between(0, 9000).map((ms) => ({ kind: "driver", seconds: ms / 1000 })),
    fc
      .tuple(between(1, 12), between(1, 9000), between(1, 3))
      .map(([count, ms, times]) => stage(count, ms / 1000, times)),
  ),
  { minLength: 1, maxLength: 3 },
);

const leafSettings = fc.record({
  maximum: fc.record({ percent: between(70, 100) }),
  userLimitFactor: between(1, 3),
  userLimitPercent: between(20, 100),
  amShare: fc.constantFrom(0.1, 0.5),
  maxParallelApplications: between(1, 5),
  ordering: fc.record({ policy: fc.constantFrom("fifo", "fair", "dominant-resource-fairness") }),
});

const configurations = fc
  .tuple(between(30, 70), fc.tuple(leafSettings, leafSettings, leafSettings), fc.boolean(), fc.boolean())
  .map(([percent, [a, b, c], isDominant, isPreempting]) => ({
    queues: [
      queue("a", percent, { ...a, ...ON_LABEL_X }),
      queue("p", 100 - percent, { maximum: { percent: 90 }, children: [queue("b", 50, b), queue("c", 50, c)] }),
    ],
    isDominant,
    ...(isPreempting && PREEMPTING),
  }));

const machines = fc.array(
  fc.record({
    capacity: fc.tuple(between(4, 12), between(3, 8)).map(([gib, vcores]) => size(gib, vcores)),
    partition: rarely(fc.constant("x")),
    isShared: fc.boolean(),
    joinMs: rarely(between(1, 20_000)),
    failMs: rarely(between(20_001, 60_000)),
  }),
  { minLength: 2, maxLength: 5 },
);

const submission = fc.record({
  user: fc.constantFrom("u", "v", "w"),
  queue: fc.constantFrom("a", "b", "c"),
  submittedMs: between(0, 30_000),
  label: rarely(fc.constant("x")),
});
const group = fc.record({
  count: between(1, 8),
  durationMs: between(1, 40_000),
  size: aSize,
  host: rarely(fc.constant("n1")),
});
const executors = fc.record({
  executors: between(1, 4),
  executorSize: aSize,
  slotsPerExecutor: between(1, 3),
  isDriverInMaster: fc.boolean(),
  dynamic: rarely(fc.constant({ minExecutors: 0, maxExecutors: 5, backlogMs: 1000, idleMs: 3000 })),
});
const applications = fc
  .array(
    fc.oneof(
      fc.tuple(group, submission).map((parts) => tasks("", ...parts)),
      fc.tuple(steps, executors, submission).map((parts) => spark("", ...parts)),
    ),
    { minLength: 2, maxLength: 7 },
  )
  .map((list) => list.map((application, index) => ({ ...application, id: `job${index}` })));

const scenarios = fc.tuple(configurations, machines, applications).map((parts) => buildScenario(...parts));
const sumOf = (items, part) => items.reduce((sum, item) => sum + part(item), 0);

/** What is wrong after an event. `running` is kept from the container events, apart from the simulator's own sums. */
function faultsIn({ nodes, queues }, before, running, checkedTypes) {
  const faults = [];
  const heldBy = (isOwn, type) => sumOf([...running.values()].filter(isOwn), ({ size }) => size[type]);
  for (const type of [0, 1]) {
    const isChecked = type < checkedTypes;
    for (const { name, isAlive, capacity, free } of nodes) {
      const held = heldBy(({ node }) => node === name, type);
      if (held + free[type] !== capacity[type]) faults.push(`${name} leaks`);
      if (isChecked && held > (isAlive ? capacity[type] : 0)) faults.push(`${name} is overfull`);
    }
    for (const { path, partition, max, used, reserved } of queues) {
      const isOwn = (event) => event.partition === partition && `${event.queue}.`.startsWith(`${path}.`);
      const key = `${path} ${partition} ${type}`;
      if (heldBy(isOwn, type) + reserved[type] !== used[type]) faults.push(`${key} leaks`);
      // A maximum may sink below the use when a node fails, and it does not bind what is borrowed from a shared label.
      const isBorrowed = [...running.values()].some((event) => isOwn(event) && partition && !event.application.label);
      // A reservation was admitted when it was made, so fulfilling it does not count as growth.
      const held = used[type] - reserved[type];
      const hasGrown = held > before.get(key)?.held && used[type] > before.get(key)?.used;
      if (isChecked && hasGrown && !isBorrowed && held > max[type]) faults.push(`${key} passed its maximum`);
      before.set(key, { used: used[type], held });
    }
  }
  return faults;
}

test("after every event no allocation has passed a maximum, and nothing leaks", () => {
  const seen = new Set();
  fc.assert(
    fc.property(scenarios, (scenario) => {
      const running = new Map();
      const before = new Map();
      const faults = [];
      const checkedTypes = scenario.tree.config.calculator.name.startsWith("Dominant") ? 2 : 1;
      let unitSeconds = 0;
      const { accounts } = runScenario(scenario, {
        container(event) {
          const key = `${event.application.id} ${event.serial}`;
          seen.add(event.kind);
          if (event.kind === "granted") running.set(key, event);
          else if (event.kind !== "marked" && running.delete(key))
            unitSeconds += Math.trunc((event.size[0] * (event.ms - event.grantedMs)) / 1000);
        },
        afterEvent(snapshot) {
          if (snapshot.queues.some(({ reserved }) => reserved[0] > 0)) seen.add("reserved");
          faults.push(...faultsIn(snapshot, before, running, checkedTypes));
        },
      });
      expect(faults).toEqual([]);
      expect(running.size).toBe(0);
      expect(sumOf(accounts, ({ resourceSeconds }) => resourceSeconds.total[0])).toBe(unitSeconds);
    }),
  );
  expect([...seen].sort()).toEqual(["granted", "marked", "node-failed", "preempted", "released", "reserved"]);
});

test("waits add up, and no two intervals of an application overlap", () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      const intervals = [];
      const waited = (application, { phase }, sinceMs, ms) => intervals.push({ application, phase, sinceMs, ms });
      const { accounts, endMs } = runScenario(scenario, { waited });
      for (const { application, state, waits, startedMs = endMs, finishedMs = endMs } of accounts) {
        const own = intervals.filter((interval) => interval.application === application);
        const msIn = (list, phase) => sumOf(list, (wait) => (wait.phase === phase ? wait.ms : 0));
        expect(msIn(waits, "start")).toBe(state === "rejected" ? 0 : startedMs - application.submittedMs);
        expect(msIn(waits, "running")).toBe(msIn(own, "running"));
        for (const [index, { sinceMs, ms }] of own.entries())
          expect(sinceMs + ms).toBeLessThanOrEqual(own[index + 1]?.sinceMs ?? Math.floor(finishedMs) + 1);
      }
    }),
  );
});

test("a task's wait runs from its master's request until its container is granted", () => {
  fc.assert(
    fc.property(configurations, fc.array(fc.tuple(group, submission), { maxLength: 6 }), (setup, jobs) => {
      const list = jobs.map(([group, more], index) => tasks(`job${index}`, group, { ...more, label: undefined }));
      const lastGrantMs = new Map();
      const container = ({ kind, application, ms }) => kind === "granted" && lastGrantMs.set(application, ms);
      const calm = { ...setup, settings: {} };
      for (const account of runScenario(buildScenario(calm, nodes(3), list), { container }).accounts) {
        if (account.state !== "finished") continue;
        const askedMs = account.startedMs + 1000;
        const waitedMs = sumOf(account.waits, ({ phase, ms }) => (phase === "running" ? ms : 0));
        expect(waitedMs).toBe(lastGrantMs.get(account.application) - askedMs);
      }
    }),
  );
});

test("a scenario gives the same bytes each time, watched or not", () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      expect(JSON.stringify(runScenario(scenario, { afterEvent() {}, container() {} }))).toBe(
        JSON.stringify(runScenario(scenario)),
      );
    }),
  );
});

test("a job whose executors are all granted at once takes the time of its profile", () => {
  const atOnce = { ...oneQueue(), settings: { maxOffSwitchPerHeartbeat: 100 } };
  fc.assert(
    fc.property(steps, between(1, 6), between(1, 3), (later, executors, slotsPerExecutor) => {
      const all = [{ kind: "driver", seconds: 1 }, ...later];
      const job = spark("job", all, { executors, slotsPerExecutor });
      const [{ startedMs, finishedMs }] = runScenario(buildScenario(atOnce, nodes(1), [job])).accounts;
      expect(finishedMs - startedMs).toBeCloseTo(
        1000 * profileSeconds({ steps: all }, executors * slotsPerExecutor),
        6,
      );
    }),
  );
});

test("any other difference from that time is attributed", () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      for (const account of runScenario(scenario).accounts) {
        const { work, submittedMs } = account.application;
        if (work.kind !== "spark" || account.state !== "finished") continue;
        const slots = (work.dynamic?.maxExecutors ?? work.executors) * work.slotsPerExecutor;
        const undisturbedMs = 1000 * profileSeconds(work.profile, slots);
        const delays = explainDelays(account, undisturbedMs);
        expect(undisturbedMs + sumOf(delays, ({ ms }) => ms)).toBeCloseTo(account.finishedMs - submittedMs, 1);
        // The tasks of a stage are equal here, so their order explains nothing.
        expect(delays.filter(({ reason }) => reason === "task-order")).toEqual([]);
      }
    }),
  );
});

test("alternatives that share the start of a run end as each does in a run of its own", () => {
  const states = new Set();
  fc.assert(
    fc.property(scenarios, applications, between(0, 50_000), (scenario, jobs, submittedMs) => {
      const alternatives = jobs.map((job) => ({ ...job, id: "job", submittedMs }));
      alternatives.splice(1, 0, { ...alternatives[0], queue: "missing" });
      const alone = alternatives.map((until) =>
        runScenario({ ...scenario, applications: [...scenario.applications, until], until }).accounts.at(-1),
      );
      expect(runAlternatives(scenario, alternatives)).toEqual(alone);
      for (const { state } of alone) states.add(state);
    }),
  );
  expect(states).toEqual(new Set(["finished", "rejected", "stuck"]));
});
