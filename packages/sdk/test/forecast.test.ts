import { estimate, estimateReportSchema, forecast, forecastReportSchema } from "@plancast/sdk";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { examplePlans, faultOf } from "../../../vitest.helpers.js";
import { fixture, logText } from "../../spark/test/builders.js";
import { exampleSource, SHARED_CLUSTER } from "./builders.js";

const cluster = exampleSource("clusters/small.json");
const PLAN = { job: exampleSource("plans/linreg-cg/small.runtime.txt"), cluster };
const BUSY = { ...PLAN, ...SHARED_CLUSTER, background: exampleSource("yarn/jobs.yaml"), runs: 5 };
const queuesOf = (...lines) => [{ text: lines.map((line) => `yarn.scheduler.capacity.${line}`).join("\n") }];
const ALONE = { queues: queuesOf("root.queues=a", "root.a.capacity=100") };
const delayOf = ({ delays }) => delays.reduce((sum, { seconds }) => sum + seconds, 0);

test("on an idle cluster a forecast is the estimate, but for the heartbeats that it names", () => {
  const plans = examplePlans.filter(({ target }) => target === "small");
  fc.assert(
    fc.property(fc.constantFrom(...plans), ({ path }) => {
      const job = exampleSource(path);
      const report = forecast({ job, cluster, ...ALONE });
      expect(report.estimatedSeconds).toBe(estimate({ job, cluster }).seconds);
      if (report.seconds > 2) expect(report.executors).toEqual({ wanted: 4, granted: 4 });
      expect(report.delays.filter(({ reason }) => reason !== "heartbeat")).toEqual([]);
      expect(report.seconds - report.estimatedSeconds).toBeCloseTo(delayOf(report), 4);
      expect(delayOf(report)).toBeLessThanOrEqual(1);
    }),
    { numRuns: 20 },
  );
});

test("dollars are the job's share of the workers", () => {
  const job = { text: logText({ endMs: 3_600_000, tasks: [] }) };
  const worker = "{ name: m5.2xlarge, pricePerHour: 2 }";
  const yarn = "{ yarn.nodemanager.resource.memory-mb: 16384, yarn.nodemanager.resource.cpu-vcores: 64 }";
  const text = `{ driver: m5.xlarge, workers: 2, worker: ${worker}, billing: none, yarn: ${yarn} }`;
  const conf = ["executor.instances=2", "executor.cores=1", "executor.memory=3g", "executor.memoryOverhead=1g"];
  const report = forecast({ job, cluster: { text }, conf: conf.map((setting) => `spark.${setting}`), ...ALONE });
  // Two executors of 4 GiB and a master of 896 MiB, for an hour, of 16 GiB at $2.
  expect(report.dollars).toBeCloseTo((2 * 8.875) / 16, 2);
});

test("the fix for the binding limit has a value, and gives the time that a forecast with it does", () => {
  const lines = ["root.queues=a,b", "root.a.capacity=30", "root.b.capacity=70"];
  const before = forecast({ ...PLAN, queues: queuesOf(...lines), queue: "a" });
  const [{ reason, edits, beforeMs, afterMs }] = before.triedFixes;
  const edited = edits.map(({ key, value }) => `${key.replace("yarn.scheduler.capacity.", "")}=${value}`);
  const after = forecast({ ...PLAN, queues: queuesOf(...lines, ...edited), queue: "a" });
  expect([reason, beforeMs, afterMs]).toEqual([
    "user-limit",
    ...[before, after].map(({ seconds }) => Math.ceil(1000 * seconds)),
  ]);
  expect(afterMs).toBeLessThan(beforeMs);
});

test("a limit that holds back executors is the binding one, with its key", () => {
  const queues = queuesOf("root.queues=a,b", "root.a.capacity=30", "root.b.capacity=70");
  const report = forecast({ ...PLAN, queues, queue: "a" });
  expect(report.binding).toMatchObject({
    reason: "user-limit",
    key: "yarn.scheduler.capacity.root.a.user-limit-factor",
  });
  expect(report.executors).toEqual({ wanted: 4, granted: 2 });
  expect(report.estimatedSeconds + delayOf(report)).toBeCloseTo(report.seconds, 4);
  expect(forecast({ ...PLAN, queues })).toMatchObject({ queue: "root.b", queues: [{}, { queue: "root.a" }] });
});

test("several seeds give a median, a p90 and the odds of a deadline", () => {
  const request = { ...BUSY, queue: "adhoc", user: "ann" };
  const report = forecast(request);
  forecastReportSchema.parse(JSON.parse(JSON.stringify(report)));
  const ascending = report.runs.map(({ seconds }) => seconds).sort((a, b) => a - b);
  expect(new Set(ascending).size).toBe(5);
  expect([report.seconds, report.p90Seconds]).toEqual([ascending[2], ascending[4]]);
  // The odds join the load with the job's own range, as the forecast's range does.
  const { lowSeconds, highSeconds } = report.range;
  const gateAt = (maxSeconds) => {
    const { odds, gates } = forecast({ ...request, maxSeconds });
    expect(odds).toBe(gates[0].probability);
    return gates[0];
  };
  expect(highSeconds).toBeGreaterThan(ascending[4]);
  expect(gateAt(highSeconds)).toMatchObject({ verdict: "met", probability: expect.closeTo(0.95, 3) });
  expect(gateAt(lowSeconds).probability).toBeLessThan(0.06);
  expect(gateAt(ascending[4]).probability).toBeLessThan(0.95);
  expect(JSON.stringify(forecast(request))).toBe(JSON.stringify(report));
});

test("only the queues that the user may use are tried", () => {
  const triedBy = (user) =>
    forecast({ ...BUSY, runs: 1, ...user })
      .queues.map(({ queue }) => queue)
      .sort();
  expect(triedBy({ user: "ann" })).toEqual(["root.adhoc", "root.default"]);
  expect(triedBy({ user: "ann", groups: ["data-eng"] })).toHaveLength(4);
  expect(forecast({ ...BUSY, user: "ann", queue: "etl" })).toMatchObject({
    ok: false,
    state: "rejected",
    seconds: null,
  });
});

describe("an event log as the job", () => {
  const tasks = Array.from({ length: 56 }, (_, n) => [0, 5000 + 10_000 * (n >> 1), 15_000 + 10_000 * (n >> 1)]);
  const job = { text: logText({ endMs: 285_000, tasks }) };

  test("runs on the cluster's executors, and --conf wins over spark-defaults.conf", () => {
    const request = { job, cluster, loggedMachine: "m5.2xlarge" };
    const report = estimate(request);
    estimateReportSchema.parse(JSON.parse(JSON.stringify(report)));
    expect(report).toMatchObject({ kind: "event-log", slots: 28, driverSeconds: 5 });
    // A log with no CPU times has tasks that grow by 0.4% with each executor.
    const expectWaves = ({ seconds }, waves, executors) =>
      expect(seconds).toBeCloseTo(5 + (10 * waves * (1 + 0.004 * executors)) / 1.004, 6);
    expectWaves(report, 2, 4);
    const sparkDefaults = { text: "spark.executor.instances 1\nspark.executor.cores 7" };
    expectWaves(estimate({ ...request, sparkDefaults }), 8, 1);
    expectWaves(estimate({ ...request, sparkDefaults, conf: ["spark.executor.instances=2"] }), 4, 2);
    expect(forecast({ ...request, ...ALONE }).seconds).toBeCloseTo(report.seconds, 2);
  });

  test("cannot meet a gate if it is cut short", () => {
    const text = fixture("spark-3").toString().slice(0, -900);
    expect(estimate({ job: { text }, cluster, maxSeconds: 1e6 }).ok).toBe(false);
  });

  test("takes none of a plan's overrides", () => {
    expect(faultOf(() => estimate({ job, cluster, exec: "spark" })).code).toBe("unknown-override");
  });
});
