import { resolveCluster } from "@plancast/cluster";
import { estimatePlan, rangeOf, worstCaseOf } from "@plancast/cost-model";
import { buildPlan, createRegistry, ops } from "@plancast/ir";
import {
  asFlags,
  containerNotes,
  containerOverview,
  describeLog,
  describePlan,
  estimateHeadline,
  estimateReport,
  estimateReportSchema,
  listShortages,
  listSparkFits,
  listUnfinished,
  queuesHeadline,
  queuesReport,
  queueTable,
  showOptions,
  simulateReport,
  simulationHeadline,
  sparkFitTable,
} from "@plancast/report";
import { estimateLog, logSource, parseEventLog } from "@plancast/spark";
import { OpcodeTable } from "@plancast/systemds";
import { gatherNodes, loadScheduler, parseConfiguration, readWorkload, replayWorkload } from "@plancast/yarn";
import { describe, expect, test } from "vitest";

const cluster = resolveCluster({ driver: "m5.xlarge", workers: 2, worker: "m5.2xlarge" });

describe("a plan", () => {
  function reportOf(build, limits = {}, options = {}) {
    const plan = buildPlan(build);
    const estimate = estimatePlan(plan, cluster, options);
    const estimated = {
      plan,
      estimate,
      diagnostics: [],
      range: rangeOf(plan, cluster, estimate, options),
      worstCase: worstCaseOf(plan, cluster, estimate.compiled, options),
      opcodes: new OpcodeTable(),
      registry: createRegistry(Object.values(ops)),
    };
    return estimateReportSchema.parse(estimateReport(describePlan(estimated, cluster, { top: 1 }), cluster, limits));
  }
  const gram = (p) => {
    const x = p.read("s3://data/X", { rows: 1e7, cols: 1000, nnz: 1e10 });
    p.write(p.emit(ops.tsmm, [x], { side: "left" }), "s3://out/gram");
  };
  const loop = (p) => {
    const x = p.variable(p.read("X", { rows: 1e6, cols: 100, nnz: 1e8 }));
    const isLarge = () => p.binary(p.emit(ops.aggregate, [x], { fn: "sum", direction: "all" }), ">", 1);
    p.while(isLarge, () => x.set(p.emit(ops.unary, [x], { fn: "log" })));
    p.write(x, "out");
  };

  test("the listed instructions, the others and the start-up add up to the time", () => {
    const { instructions, otherInstructionSeconds, startUpSeconds, seconds } = reportOf(gram);
    expect(instructions).toHaveLength(1);
    expect(instructions[0].seconds + otherInstructionSeconds + startUpSeconds).toBeCloseTo(seconds);
  });

  test("each limit gets a gate, and one missed gate makes the answer no", () => {
    const report = reportOf(gram, { maxSeconds: 1, maxDollars: 1000 });
    expect(report).toMatchObject({ ok: false, fits: true });
    expect(estimateHeadline(report).filter((line) => line.startsWith("Gate"))).toEqual([
      expect.stringMatching(
        /^Gate missed: the job takes .* over the limit of 1 s; its odds of keeping that are under 1%\.$/,
      ),
      expect.stringMatching(
        /^Gate met: the job costs .*, and is over 99.9% likely to be within the limit of \$1,000\.$/,
      ),
    ]);
  });

  test("a guessed loop leaves a gate undecided, until the option that it names is given", () => {
    const limits = { maxSeconds: 1e6 };
    const report = reportOf(loop, limits);
    const { target, value, flag } = report.assumptions.find(({ kind }) => kind === "iterations");
    expect(flag).toBe(asFlags({ name: "iterations", values: [`${target}=${value}`] }));
    expect(report.gates[0].verdict).toBe("undecidable");
    expect(report.gates[0].message).toContain(`decide it with \`iterations: {${target}: COUNT}\``);
    expect(showOptions(report, asFlags).gates[0].message).toContain(flag.replace(`=${value}`, "=COUNT"));
    expect(reportOf(loop, limits, { iterations: { [target]: 3 } })).toMatchObject({ ok: true });
  });

  test("a plan that does not fit misses every gate, and says what is short and what helps", () => {
    const report = reportOf(gram, { maxSeconds: 1e9 }, { exec: "singlenode" });
    expect(report).toMatchObject({ ok: false, fits: false, gates: [{ verdict: "missed" }] });
    expect(estimateHeadline(report)[0]).toMatch(/^With enough memory it would take/);
    expect(listShortages(report)[0]).toMatchObject({
      isCertain: true,
      message: expect.stringMatching(/needs 74.5 GiB .* the driver's heap is/),
      fix: expect.stringContaining("spark.driver.memory"),
    });
    expect(report.diagnostics).toContainEqual(expect.objectContaining({ code: "idle-workers" }));
  });
});

describe("an event log", () => {
  const started = [
    ["ApplicationStart", { "App Name": "join", Timestamp: 0 }],
    ["ExecutorAdded", { "Executor ID": "1", Timestamp: 0, "Executor Info": { "Total Cores": 2 } }],
    ["JobStart", { "Job ID": 0, "Submission Time": 0, "Stage IDs": [0] }],
    [
      "TaskEnd",
      {
        "Stage ID": 0,
        "Task Info": { "Executor ID": "1", "Launch Time": 0, "Finish Time": 9000 },
        "Task Metrics": { "Executor Run Time": 9000 },
      },
    ],
  ];
  const endingIn = (result) => [
    ...started,
    ["JobEnd", { "Job ID": 0, "Completion Time": 9000, "Job Result": result }],
    ["ApplicationEnd", { Timestamp: 10_000 }],
  ];
  function reportOf(events) {
    const lines = events.map(([name, fields]) => JSON.stringify({ Event: `SparkListener${name}`, ...fields }));
    const source = logSource(parseEventLog(`${lines.join("\n")}\n`));
    const findings = describeLog({ source, estimate: estimateLog(source, cluster) }, cluster, { top: 10 });
    return estimateReportSchema.parse(estimateReport(findings, cluster, { maxSeconds: 600 }));
  }

  test("a run that succeeded meets a gate", () => {
    expect(reportOf(endingIn({ Result: "JobSucceeded" }))).toMatchObject({
      ok: true,
      application: { name: "join", seconds: 10, slots: 2, tasks: 1 },
    });
  });

  test("a log that is cut short gives a lower bound", () => {
    const report = reportOf(started);
    expect(report.gates[0].verdict).toBe("undecidable");
    expect(estimateHeadline(report)[0]).toMatch(/^Takes at least/);
  });

  test("a failed run leads with Spark's error, whose backticks are not options", () => {
    const error = "cannot resolve `user` in `queue`";
    const report = showOptions(reportOf(endingIn({ Result: "JobFailed", Exception: { Message: error } })), asFlags);
    expect(report.ok).toBe(false);
    expect(estimateHeadline(report)[0]).toContain(error);
    expect(report.diagnostics.find(({ code }) => code === "run-failed").message).toContain(error);
  });
});

describe("queues", () => {
  function load(share, ...more) {
    const keys = ["root.queues=a,b", `root.a.capacity=${share}`, "root.b.capacity=25", ...more];
    const text = keys.map((key) => `yarn.scheduler.capacity.${key}`).join("\n");
    return loadScheduler(parseConfiguration([{ text }]), gatherNodes({ nodeGroup: ["2:memory=16Gi,vcores=8"] }));
  }
  const reportOf = (loaded, more) =>
    queuesReport({ loaded, tree: loaded.tree, edits: [], mustRefresh: false, ...more });

  test("a configuration that loads gives a tree of guarantees", () => {
    const report = reportOf(load(75));
    expect(queuesHeadline(report)[0]).toMatch(/^This configuration loads.*: 2 queues/);
    expect(queueTable(report, "").rows.map((row) => row.slice(0, 3))).toEqual([
      ["root", "32,768 MiB, 16 vc", "100.0%"],
      ["  a", "24,576 MiB, 12 vc", "75.0%"],
      ["  b", "8,192 MiB, 4 vc", "25.0%"],
    ]);
  });

  test("a refused configuration has no figures", () => {
    const report = reportOf(load(80));
    expect(report).toMatchObject({ ok: false, queues: [] });
    expect(queuesHeadline(report)).toEqual([
      "The ResourceManager would refuse this configuration on Hadoop 3.4.1: 1 fault.",
    ]);
  });

  test("Spark's containers are added up, rounded and counted in each leaf", () => {
    const container = { heapMiB: 3072, overheadMiB: 384, otherMiB: 0, resources: { "memory-mb": 3456, vcores: 1 } };
    const spark = { master: container, executor: container, executors: 4, diagnostics: [] };
    const report = reportOf(load(75), { spark });
    expect(containerOverview(report)[0]).toEqual([
      "executor",
      "3072 heap + 384 overhead = 3456 MiB, with 1 core; in steps of 1024 MiB it takes 4,096 MiB",
    ]);
    expect(containerNotes(report)).toEqual([expect.stringContaining("counts memory alone")]);
    expect(listSparkFits(report)[0].summary).toMatch(/^root\.a: 4 of 4 executors/);
    expect(listSparkFits(report, true)[0].limits.length).toBeGreaterThan(listSparkFits(report)[0].limits.length);
    expect(sparkFitTable(report).rows.map(([queue]) => queue)).toEqual(["root.a", "root.b"]);
  });

  test("a simulation names the key behind a wait, and groups the applications that never finish", () => {
    const loaded = load(75, "root.b.max-parallel-apps=1");
    const job = (name, queue) => ({ name, queue, tasks: [{ count: 1, duration: "60s" }] });
    const jobs = [job("one", "b"), job("two", "b"), job("lost", "c"), job("astray", "c")];
    const workload = readWorkload({ text: JSON.stringify({ duration: "1h", jobs }) });
    const report = simulateReport({ workload, loaded, current: loaded, replay: replayWorkload(workload, loaded, {}) });
    expect(simulationHeadline(report)[0]).toMatch(/^2 of 4 applications finish .*; 2 rejected\.$/);
    expect(report.total.waits[0]).toMatchObject({
      reason: "max-parallel-apps",
      value: "1",
      fix: "raise yarn.scheduler.capacity.root.b.max-parallel-apps",
    });
    expect(listUnfinished(report)).toMatchObject([{ message: expect.stringMatching(/and 1 more, rejected in c/) }]);
  });
});
