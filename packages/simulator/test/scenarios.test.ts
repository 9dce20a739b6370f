import { computeFairness, generateArrivals, meanUtilization, runScenario, summarize } from "@plancast/simulator";
import { describe, expect, test } from "vitest";
import {
  buildScenario,
  halves,
  nodes,
  ON_LABEL_X,
  oneQueue,
  PREEMPTING,
  queue,
  run,
  size,
  spark,
  stage,
  tasks,
} from "./builders.js";

const HOUR_MS = 3_600_000;
const LONG = { count: 20, durationMs: HOUR_MS };

describe("dominant-resource fairness", () => {
  // The masters have a node of their own, so that the tasks share just what the paper's do.
  const setup = (policy) => ({ ...oneQueue({ ...ON_LABEL_X, ordering: { policy } }), isDominant: true });
  const pair = (sizeOfA, sizeOfB, more) => [
    tasks("A", { ...LONG, size: sizeOfA }, { user: "one", ...more }),
    tasks("B", { ...LONG, size: sizeOfB }, { user: "one", ...more }),
  ];
  const firstWave = ({ grants }) => grants.filter(({ ms }) => ms < HOUR_MS).map(({ id }) => id);

  test("the example of Ghodsi et al. ends at 3 and 2 tasks", () => {
    const machines = [...nodes(1, 2, 2, { partition: "x" }), ...nodes(1, 18, 9)];
    const jobs = pair(size(4, 1), size(1, 3), { masterLabel: "x" });
    expect(
      firstWave(run(setup("dominant-resource-fairness"), machines, jobs))
        .sort()
        .join(""),
    ).toBe("AAABB");
    expect(firstWave(run(setup("fifo"), machines, jobs)).join("")).toMatch(/^AAAA/);
  });

  test("the order changes when a node joins", () => {
    // The node that joins is rich in memory, which makes A's tasks cheap.
    const machines = [...nodes(1, 2, 2, { partition: "x" }), ...nodes(1, 36, 36)];
    const jobs = pair(size(4, 1), size(1, 3), { masterLabel: "x" });
    const rich = nodes(1, 400, 1, { partition: "x", joinMs: 6500 });
    const order = (list) => firstWave(run(setup("dominant-resource-fairness"), list, jobs)).join("");
    const alone = order(machines);
    const joined = order([...machines, ...rich]);
    expect(joined.slice(0, 4)).toBe(alone.slice(0, 4));
    expect(joined.slice(0, 10).replaceAll("B", "").length).toBeGreaterThan(
      alone.slice(0, 10).replaceAll("B", "").length,
    );
  });
});

describe("the longest wait names its reason and its setting", () => {
  const hog = tasks("hog", { count: 15 });
  const late = (group = {}, more = {}) => tasks("job", group, { submittedMs: 20_000, ...more });
  test.each([
    ["max-parallel-apps", "max-parallel-apps", oneQueue({ maxParallelApplications: 1 }), [tasks("hog"), late()]],
    ["am-limit", "maximum-am-resource-percent", oneQueue({ amShare: 0.05 }), [tasks("hog"), late()]],
    ["user-limit", "user-limit-factor", halves({ userLimitFactor: 1 }), [late({ count: 12 })]],
    ["queue-limit", "maximum-capacity", halves({ maximum: { percent: 50 } }), [late({ count: 12 })]],
    ["cluster-full", undefined, halves(), [hog, late({}, { queue: "b" })]],
    ["fragmentation", undefined, oneQueue(), [late({ count: 3, size: size(5) })]],
  ])("%s", (reason, setting, setup, jobs) => {
    const [longest] = run(setup, nodes(2), jobs).of.job.waits;
    expect([longest.reason, longest.setting]).toEqual([reason, setting]);
    expect(longest.ms).toBeGreaterThan(30_000);
  });

  test("label", () => {
    const machines = [...nodes(1), ...nodes(1, 8, 8, { partition: "x", joinMs: 90_000 })];
    const { job } = run(oneQueue(ON_LABEL_X), machines, [tasks("job", {}, { label: "x" })]).of;
    expect(job).toMatchObject({ state: "finished", startedMs: 90_500 });
    expect(job.waits[0]).toMatchObject({ reason: "label", partition: "x", ms: 90_000 });
  });
});

test("a task holds out for its preferred node", () => {
  const { grants } = run({ ...oneQueue(), settings: { rackLocalityAdditionalDelay: 0 } }, nodes(10), [
    tasks("job", { host: "n7" }),
  ]);
  expect(grants.map(({ node, ms }) => [node, ms])).toEqual([["n7", 1700]]);
});

test("an application that can never run is stuck, the others finish, and the run ends", () => {
  const queues = [
    queue("a", 25, { userLimitFactor: 2, maximum: { percent: 25 } }),
    queue("b", 75, { userLimitFactor: 2 }),
  ];
  const jobs = [tasks("job", { size: size(6) }), tasks("other", {}, { queue: "b" })];
  const { of } = run({ queues }, nodes(2), jobs);
  expect(of.other.state).toBe("finished");
  expect(of.job).toMatchObject({ state: "stuck", stuckOn: { reason: "queue-limit", queue: "root.a" } });
});

describe("preemption that goes round and round", () => {
  // Each queue is owed half of the node, which is too little for a master and a task together.
  const { queues } = halves();
  const jobs = [
    tasks("victim", { count: 3, durationMs: 300_000, size: size(3) }),
    tasks("large", { count: 2, size: size(3) }, { queue: "b", submittedMs: 5000 }),
  ];
  const setup = { queues, settings: { preemption: { ...PREEMPTING.settings.preemption, maxFractionPerRound: 1 } } };

  test("ends the run as soon as it repeats", () => {
    const { of } = run(setup, nodes(1, 6), jobs);
    expect([of.victim.state, of.large.state]).toEqual(["stuck", "stuck"]);
    expect(of.victim.preemptions).toBeGreaterThan(3);
    expect(of.victim.preemptions).toBeLessThan(50);
  });

  test("goes on until a node joins, which ends it", () => {
    const { of } = run(setup, [...nodes(1, 6), ...nodes(1, 32, 8, { joinMs: 2 * HOUR_MS })], jobs);
    expect([of.victim.state, of.large.state]).toEqual(["finished", "finished"]);
    expect(of.victim.preemptions).toBeGreaterThan(50);
  });
});

describe("preemption", () => {
  const jobs = [
    tasks("hog", { count: 15, durationMs: HOUR_MS }),
    tasks("job", { count: 3 }, { queue: "b", submittedMs: 30_000 }),
  ];

  test("takes the newest containers after the grace period, and their use is counted", () => {
    const { events, of } = run({ ...halves(), ...PREEMPTING }, nodes(2), jobs);
    const [marked, taken] = ["marked", "preempted"].map((wanted) => events.find(({ kind }) => kind === wanted));
    expect([marked.serial, taken.serial]).toEqual([16, 16]);
    expect(taken.ms - marked.ms).toBe(15_000);
    const lost = events.filter(({ kind }) => kind === "preempted");
    expect([of.hog.preemptions, of.hog.allocations]).toEqual([4, 20]);
    expect(of.hog.resourceSeconds.preempted[0]).toBe(
      lost.reduce((sum, { ms, grantedMs }) => sum + (1024 * (ms - grantedMs)) / 1000, 0),
    );
    expect(of.job.finishedMs).toBeLessThan(HOUR_MS / 10);
  });

  test("spares a queue that has it disabled", () => {
    const { of } = run({ ...halves({ preemptionDisabled: true }), ...PREEMPTING }, nodes(2), jobs);
    expect(of.hog.preemptions).toBe(0);
    expect(of.job.startedMs).toBeGreaterThan(HOUR_MS);
  });

  test("makes a Spark job redo the tasks that were running", () => {
    const hog = spark("hog", [stage(15, 600)], { executors: 15 });
    const { of } = run({ ...halves(), ...PREEMPTING }, nodes(2), [hog, jobs[1]]);
    expect(of.hog.redoneMs).toBeGreaterThan(0);
    expect(of.hog.finishedMs).toBeGreaterThan(of.job.finishedMs + 590_000);
  });
});

test.each([
  [false, 101_000],
  [true, 151_000],
])("when its master's node fails, a job with its driver there (%s) starts anew", (isDriverInMaster, aboutMs) => {
  const machines = [...nodes(1, 1, 1, { failMs: 50_200 }), ...nodes(1)];
  const { job } = run(oneQueue(), machines, [spark("job", [stage(100, 1)], { executors: 1, isDriverInMaster })]).of;
  expect(job.attempts).toBe(2);
  expect(Math.abs(job.finishedMs - aboutMs)).toBeLessThan(2500);
});

test("a job whose driver ends while it has no master finishes when it has one again", () => {
  const machines = [...nodes(1, 8, 8, { failMs: 5000 }), ...nodes(1, 8, 8, { joinMs: 60_000 })];
  const { job } = run(oneQueue(), machines, [spark("job", [{ kind: "driver", seconds: 10 }], { executors: 0 })]).of;
  expect(job.finishedMs).toBe(60_500);
});

test("dynamic allocation asks in growing steps, and returns executors that are idle", () => {
  const dynamic = { minExecutors: 1, maxExecutors: 9, backlogMs: 5000, idleMs: 60_000 };
  const steps = [stage(20, 100), { kind: "driver", seconds: 600 }];
  const { grants, events, of } = run(oneQueue(), nodes(20), [spark("job", steps, { executors: 1, dynamic })]);
  const grantedIn = (period) => grants.filter(({ ms }) => Math.floor(ms / 5000) === period).length;
  expect([0, 1, 2, 3, 4].map(grantedIn)).toEqual([1, 1, 2, 4, 1]);
  expect(events.filter(({ kind, ms }) => kind === "released" && ms < of.job.finishedMs - 500_000)).toHaveLength(8);
});

test("summaries give percentiles, utilization and fairness", () => {
  const jobs = [1, 2, 3].map((number) => tasks(`job${number}`, { count: 1, durationMs: 100_000 }));
  const { accounts, periods, endMs } = run(oneQueue({ maxParallelApplications: 1 }), nodes(1), jobs);
  const { startWaitMs, runMs } = summarize(accounts);
  expect(runMs).toEqual({ median: 103_000, p95: 103_000 });
  expect(startWaitMs).toEqual({ median: 103_000, p95: 206_000 });
  expect(meanUtilization(periods)[0]).toBeCloseTo((3 * (103 + 101) * 1000) / 8 / endMs, 9);
  const shares = [1, 1 / 2, 1 / 3];
  expect(computeFairness(accounts.map((account) => [account]))).toBeCloseTo(
    shares.reduce((a, b) => a + b) ** 2 / (3 * shares.reduce((a, b) => a + b * b)),
  );
});

test("random arrivals keep their mean rate, and depend on the seed and the stream", () => {
  const recurrence = { fromMs: 0, untilMs: 1e7, gapMs: 1000, isRandom: true, spread: 0.5 };
  const [first, again, otherSeed, otherStream] = [
    [1, "a"],
    [1, "a"],
    [2, "a"],
    [1, "b"],
  ].map((rest) => [...generateArrivals(recurrence, ...rest)]);
  expect(first.length / 10_000).toBeCloseTo(1, 1);
  expect(first.filter(({ stretch }) => stretch > Math.exp(0.5)).length / first.length).toBeCloseTo(0.16, 1);
  expect(again).toEqual(first);
  expect(new Set([first, otherSeed, otherStream].map(([{ stretch }]) => stretch)).size).toBe(3);
});

test("a reservation beside a task of a year costs no step for each heartbeat", () => {
  const YEAR_MS = 8760 * HOUR_MS;
  const scenario = buildScenario(halves(), nodes(2), [tasks("A", { count: 3, durationMs: YEAR_MS, size: size(5) })]);
  let steps = 0;
  let hasReserved = false;
  const afterEvent = ({ queues }) => {
    hasReserved ||= queues.some(({ reserved }) => reserved[0] > 0);
    if (++steps > 1000) throw new Error("the heartbeats are taken one by one");
  };
  const [{ finishedMs }] = runScenario(scenario, { afterEvent }).accounts;
  expect(hasReserved).toBe(true);
  expect(finishedMs / YEAR_MS).toBeCloseTo(2, 5);
});

test.each([
  ["unknown-queue", {}, { queue: "c" }],
  ["not-a-leaf", {}, { queue: "root" }],
  ["request-above-maximum", { size: size(9) }, {}],
  ["request-above-maximum", {}, { masterSize: size(1, 9) }],
  ["label-not-accessible", {}, { label: "y" }],
])("an application is rejected as %s", (code, group, more) => {
  const { of, allocations } = run(oneQueue(ON_LABEL_X), nodes(2), [tasks("job", group, more)]);
  expect([of.job.state, of.job.rejection.code, allocations]).toEqual(["rejected", code, 0]);
});
