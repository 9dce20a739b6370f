import { summarize } from "@plancast/simulator";
import { checkGoals, parseGoal, parseWorkload, replayWorkload, tryWorkloadFixes, tuneQueues } from "@plancast/yarn";
import { describe, expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { load, nodesOf, PREFIX } from "./builders.js";

const SOUND = ["root.queues=a,b", "root.a.capacity=50", "root.b.capacity=50", "maximum-am-resource-percent=0.5"];
const nodes = (count) => nodesOf({ count, resources: { "memory-mb": 16_384, vcores: 16 } });
/** Each application of queue a takes 13 GiB for two minutes, and two of them overlap. */
const JOBS = `duration: 20m
jobs:
  - { name: a, queue: a, every: 1m, spread: 0.05, tasks: [{ count: 6, duration: 100s, memory: 2g }] }
  - { name: b, queue: b, every: 5m, tasks: [{ count: 4, duration: 1m, memory: 2g }] }`;

function tuned(lines, { goal = "a:p95-wait=20s", count = 4, jobs = JOBS, ...more } = {}) {
  const loaded = load([...SOUND, ...lines], nodes(count));
  const goals = [parseGoal(goal, loaded.tree)];
  const tuning = tuneQueues({
    workload: parseWorkload(jobs),
    loaded,
    nodeList: nodes(count),
    goals,
    tolerance: 0.1,
    ...more,
  });
  const [[before], [after]] = [tuning.before, tuning.after].map((accounts) => checkGoals(goals, accounts));
  return {
    ...tuning,
    met: [before.met, after.met],
    edits: tuning.edits.map(({ key, value }) => `${key.replace(PREFIX, "")}=${value}`),
  };
}

describe("tuning", () => {
  test.each([
    [["root.a.maximum-am-resource-percent=0.01"], ["root.a.maximum-am-resource-percent=0.1"]],
    [["root.a.user-limit-factor=0.2"], ["root.a.user-limit-factor=1"]],
    [["root.a.max-parallel-apps=1"], ["root.a.max-parallel-apps=2"]],
    [["root.a.maximum-applications=1"], ["root.a.maximum-applications=100"]],
    [
      ["root.a.max-parallel-apps=1", "root.a.user-limit-factor=0.2"],
      ["root.a.max-parallel-apps=2", "root.a.user-limit-factor=1"],
    ],
  ])("repairs %j with the smallest edits, and confirms them on other seeds", (planted, repairs) => {
    const { outcome, edits, met, confirmation } = tuned(planted);
    expect({ outcome, edits: edits.sort(), met }).toEqual({ outcome: "edits", edits: repairs, met: [false, true] });
    expect(confirmation).toMatchObject({ seeds: [2, 3, 4], holds: true });
  });

  test("works round a pinned key, and refuses a pin that names nothing", () => {
    const planted = ["root.a.user-limit-factor=0.6"];
    const { outcome, edits } = tuned(planted, { pinned: ["root.a.user-limit-factor"] });
    expect([outcome, edits]).toEqual(["edits", ["root.a.capacity=63", "root.b.capacity=37"]]);
    expect(tuned(planted, { pinned: ["a"] })).toMatchObject({ outcome: "nodes", edits: [] });
    expect(faultOf(() => tuned(planted, { pinned: ["root.a.capacty"] })).fix).toBe("did you mean capacity?");
  });

  test("gives the fewest nodes if no edit will do, and the most that can go if none is needed", () => {
    const { outcome, addedNodes, met } = tuned([], { count: 1, tolerance: 100 });
    expect([outcome, met]).toEqual(["nodes", [false, true]]);
    expect(tuned([], { count: 1 + addedNodes, tolerance: 100 }).addedNodes).toBe(0);
    expect(tuned([], { count: addedNodes, tolerance: 100 }).outcome).toBe("nodes");
    const { spareNodes } = tuned([], { count: 9 });
    expect([9, 9 - spareNodes, 8 - spareNodes].map((count) => tuned([], { count }).met[0])).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("does not meet a goal at another queue's cost", () => {
    const jobs = `duration: 10m
jobs:
  - { name: a, queue: a, tasks: [{ count: 14, duration: 5m, memory: 2g }] }
  - { name: b, queue: b, from: 1m, tasks: [{ count: 7, duration: 1m, memory: 2g }] }`;
    const options = { jobs, count: 2, goal: "a:p100-turnaround=6m" };
    expect(tuned([], options).outcome).toBe("nodes");
    expect(tuned([], { ...options, tolerance: 20 }).outcome).toBe("edits");
  });

  test("says so if the work itself takes longer than the goal", () => {
    expect(tuned([], { goal: "a:p50-turnaround=10s", count: 1 })).toMatchObject({
      outcome: "unreachable",
      addedNodes: 0,
    });
  });
});

describe("a goal", () => {
  const loaded = load([...SOUND, "root.b.state=STOPPED"], nodes(4));
  const check = (text, jobs = JOBS) =>
    checkGoals([parseGoal(text, loaded.tree)], replayWorkload(parseWorkload(jobs), loaded).outcome.accounts)[0];

  test.each(["root.a:p95-wait=5m", " a : P95 Wait <= 300s"])("is read from %j", (text) => {
    expect(parseGoal(text, loaded.tree)).toEqual({
      queue: "root.a",
      percentile: 95,
      measure: "wait",
      limitMs: 300_000,
    });
  });

  test.each(["a:p95-wait=5", "a:p101-wait=5m", "a:p95-run=5m", "root.c:p95-wait=5m"])("%j is refused", (text) => {
    expect(faultOf(() => parseGoal(text, loaded.tree)).code).toBe("invalid-goal");
  });

  test("is not met by applications that never finish, nor by none at all", () => {
    expect(check("root:p50-wait=1h").met).toBe(true);
    expect(check("root:p95-wait=1h")).toMatchObject({ met: false, valueMs: null });
    expect(faultOf(() => check("b:p95-wait=1h", JOBS.replace("queue: b", "queue: a"))).message).toMatch(
      /^no application/,
    );
  });
});

test.each([
  [{ state: "ACCEPTED", elapsedTime: 3_600_000, memorySeconds: 0 }, /still waiting/],
  [{ launchTime: 3_600_001, finishedTime: 3_660_001, memorySeconds: 245_760 }, /really waited far longer/],
])("a goal is not met by a replay that lacks the real waits of %j", (fields, cause) => {
  const app = { id: "a", user: "u", queue: "a", startedTime: 1, vcoreSeconds: 120, ...fields };
  const fault = faultOf(() => tuned([], { jobs: JSON.stringify({ apps: { app } }), goal: "root:p95-start=5m" }));
  expect(fault).toMatchObject({ code: "undecidable-goal", message: expect.stringMatching(cause) });
});

test("the fix for the main cause of waiting comes with a value, and with what a run with that value gives", () => {
  const workload = parseWorkload(JOBS);
  const runOn = (lines) => {
    const loaded = load([...SOUND, ...lines], nodes(4));
    const { accounts } = replayWorkload(workload, loaded).outcome;
    const { waits, applications } = summarize(accounts.filter(({ queue }) => queue === "root.a"));
    const valueMs = Math.ceil(waits.reduce((sum, { ms }) => sum + ms, 0) / applications);
    return { valueMs, fix: tryWorkloadFixes(workload, { loaded, nodeList: nodes(4) }, accounts)[0] };
  };
  const [before, after] = [1, 2].map((limit) => runOn([`root.a.max-parallel-apps=${limit}`]));
  expect(before.fix).toMatchObject({
    edits: [{ key: `${PREFIX}root.a.max-parallel-apps`, value: "2" }],
    queue: "root.a",
    beforeMs: before.valueMs,
    afterMs: after.valueMs,
  });
  expect([after.valueMs < before.valueMs / 10, after.fix]).toEqual([true, undefined]);
});

test("a full cluster's fix is tried with added nodes, and a rejection's with its limit", () => {
  const fixesOn = (lines, count) => {
    const cluster = { loaded: load([...SOUND, ...lines], nodes(count)), nodeList: nodes(count) };
    const workload = parseWorkload(JOBS);
    return tryWorkloadFixes(workload, cluster, replayWorkload(workload, cluster.loaded).outcome.accounts);
  };
  const full = fixesOn(["root.a.user-limit-factor=2", "root.a.ordering-policy=fair"], 1).find(
    ({ cause }) => cause.reason === "cluster-full",
  );
  expect([full.edits, full.addedNodes, full.afterMs < full.beforeMs / 2]).toEqual([[], 1, true]);
  expect(fixesOn(["root.a.maximum-applications=1"], 4)[0]).toMatchObject({
    edits: [{ value: "100" }],
    beforeMs: null,
    afterMs: expect.any(Number),
  });
});

test("a misspelt pin of the site is refused, and a pinned global setting is overridden in no queue", () => {
  for (const pin of ["yarn.resourcemanager.scheduler.monitor.enabled", "yarn.schedular.capacity.root.a.capacity"])
    expect(faultOf(() => tuned([], { pinned: [pin] })).fix).toMatch(/^did you mean yarn/);
  const { edits } = tuned(["root.a.maximum-am-resource-percent=0.01"], { pinned: ["maximum-am-resource-percent"] });
  expect(edits.join()).not.toContain("maximum-am-resource-percent");
});
