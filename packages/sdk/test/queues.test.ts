import { queues, queuesReportSchema } from "@plancast/sdk";
import { describe, expect, test } from "vitest";
import { exampleText, faultOf } from "../../../vitest.helpers.js";

const PREFIX = "yarn.scheduler.capacity.";
const config = ["yarn-site.xml", "capacity-scheduler.xml"].map((file) => ({
  file,
  text: exampleText(`yarn/conf/${file}`),
}));
const nodes = { text: exampleText("yarn/nodes.json") };
const ask = (request) => queuesReportSchema.parse(queues({ queues: config, nodes, ...request }));
const configOf = (...lines) => [{ text: lines.map((line) => PREFIX + line).join("\n") }];
const rowOf = (report, path) => report.queues.find((row) => row.path === path);
const editsOf = ({ edits }) => edits.map(({ key, value }) => `${key.replace(PREFIX, "")}=${value}`);
const size = (memory, vcores) => ({ "memory-mb": memory, vcores });

test("a cluster file gives its workers, with YARN's share of their memory", () => {
  const report = ask({ queues: config.slice(1), nodes: { text: "driver: m5.xlarge\nworkers: 4\nworker: m5.2xlarge" } });
  expect(report).toMatchObject({ partitions: [{ total: size(98_304, 32), nodes: 4 }], minimumAllocation: size(32, 1) });
});

test("a parent's template is shown, and a created leaf takes from its siblings", () => {
  const config = configOf("root.queues=a", "root.a.capacity=3w", "root.auto-queue-creation-v2.enabled=true");
  expect(ask({ queues: config }).templates).toMatchObject([{ path: "root.*", normalizedWeight: 0.25 }]);
  expect(rowOf(ask({ queues: config, create: ["root.x", "root.y"] }), "root.a").normalizedWeight).toBeCloseTo(0.6);
  expect(faultOf(() => ask({ create: ["root.x"] })).code).toBe("queue-not-created");
});

describe("a change", () => {
  const text = config[1].text;

  test("that a refresh would accept is a yes", () => {
    const { ok, diff } = ask({
      diff: [
        { text: text.replace("adhoc.maximum-capacity</name><value>60", "adhoc.maximum-capacity</name><value>40") },
      ],
    });
    expect([ok, diff.keys.length, diff.refresh.accepted]).toEqual([true, 1, true]);
  });

  test("that a refresh would refuse is a no, though it would load", () => {
    const diff = [{ text: text.replace("etl,reports", "etl").replace("<value>70", "<value>100") }];
    expect(ask({ diff })).toMatchObject({
      ok: false,
      accepted: true,
      diff: { removed: ["root.prod.reports"], refresh: { diagnostics: [{ code: "removes-running-queue" }] } },
    });
    expect(ask({ diff, set: ["root.prod.reports.state=STOPPED"] }).ok).toBe(true);
  });
});

test("adding a queue reports its edits and the share that they give", () => {
  const report = ask({ queues: configOf("root.queues=a", "root.a.capacity=100"), add: ["root.ml=15"] });
  expect(editsOf(report)).toEqual(["root.queues=a,ml", "root.ml.capacity=15", "root.a.capacity=85"]);
  expect(rowOf(report, "root.ml").share).toBeCloseTo(0.15, 3);
  expect(faultOf(() => ask({ add: ["root.ml"] })).code).toBe("invalid-edit");
});

test.each([
  [{ groups: ["data-eng"] }, "root.prod.etl", undefined],
  [{}, "root.default", undefined],
  [{ queue: "reports" }, "root.prod.reports", "acl-denies"],
  [{ queue: "prod" }, undefined, "not-a-leaf"],
  [{ queue: "adhok" }, undefined, "unknown-queue"],
  [{ set: ["root.default.state=STOPPED"] }, "root.default", "queue-stopped"],
])("a submission with %j reaches %s, rejection %s", (request, queue, code) => {
  const { ok, submission } = ask({ user: "ann", ...request });
  expect([ok, submission.queue, submission.rejection?.code]).toEqual([code === undefined, queue, code]);
});

describe("Spark", () => {
  const fitIn = (path, conf, set = []) =>
    ask({ conf: conf.map((text) => `spark.${text}`), set }).spark.queues.find((fit) => fit.path === `root.${path}`);
  const LARGE = ["executor.memory=18g", "executor.cores=4"];

  test.each([
    // 18 GiB and a tenth is 20 GiB once rounded. Two fit on a node, and the ninth takes a user past 168 GiB.
    ["prod.etl", LARGE, [], 20, undefined],
    ["adhoc", LARGE, [], 9, `${PREFIX}root.adhoc.user-limit-factor`],
    ["adhoc", LARGE, ["root.adhoc.user-limit-factor=5"], 16, `${PREFIX}root.adhoc.maximum-capacity`],
    ["adhoc", ["executor.memory=54g"], [], 0, "yarn.scheduler.maximum-allocation-mb"],
    ["adhoc", LARGE, ["root.adhoc.maximum-allocation-mb=8192"], 0, `${PREFIX}root.adhoc.maximum-allocation-mb`],
  ])("in %s with %j and %j gets %d executors", (path, conf, set, executors, key) => {
    const fit = fitIn(path, conf, set);
    expect([fit.executors, fit.executorBounds[0].key]).toEqual([executors, key]);
  });

  test("in cluster mode large drivers meet the AM limit first", () => {
    const fit = fitIn("prod.etl", ["submit.deployMode=cluster", "driver.memory=14g", "executor.instances=1"]);
    expect(fit).toMatchObject({ master: size(16_384, 1), executor: size(2048, 1), executors: 1, applications: 3 });
    expect(fit.applicationBounds[0].key).toBe(`${PREFIX}root.prod.etl.maximum-am-resource-percent`);
  });

  test("settings come from the file, then from conf, and faults have their line", () => {
    const text =
      "# sizes\r\nspark.executor.memory   8g\r\nspark.executor.core=2\r\nspark.executor.pyspark.memory 1g\r\n";
    const { spark, diagnostics } = ask({ sparkDefaults: { text }, conf: ["spark.executor.memory=10g"] });
    expect(spark.executor).toMatchObject({
      heapMiB: 10_240,
      overheadMiB: 1024,
      otherMiB: 1024,
      asked: size(12_288, 1),
    });
    expect(diagnostics).toMatchObject([{ code: "misspelt-setting", line: 3 }]);
    expect(faultOf(() => ask({ sparkDefaults: { text: text.replace("8g", "1.5g") } }))).toMatchObject({
      line: 2,
      fix: expect.stringContaining("1536m"),
    });
  });
});

describe("the strict check", () => {
  const lines = [
    "queues=default,etl",
    "default.capacity=50",
    "etl.capacity=50",
    "acl_submit_applications= ",
    "acl_administer_queue= ",
    "default.acl_submit_applications=*",
    "etl.acl_submit_applications=etl",
  ];
  const text = lines.map((line) => `yarn.scheduler.capacity.root.${line}`).join("\n");
  const ask = (more) => queues({ queues: [{ text }], nodeGroup: ["2:memory=16Gi,vcores=8"], strict: true, ...more });

  test.each([
    ["root.etl.user-limit-factor=2", []],
    ["queue-mappings=u:etl:root.etl", []],
    ["queue-mappings=u:%user:root.etl", ["lost-access"]],
    ["root.etl.maximum-allocation-mb=2048", ["refresh-refused"]],
    ["root.etl.max-parallel-apps=0", ["warnings"]],
  ])("on %s fails for %j", (edit, failures) => {
    expect(ask({ set: [edit] })).toMatchObject({ ok: failures.length === 0, strictFailures: failures });
  });

  test("shares of a partition without nodes are not converted to amounts", () => {
    const set = ["root.etl.accessible-node-labels.gpu.capacity=100"];
    expect(() => ask({ set, convert: "absolute" })).toThrow(/partition gpu has no nodes/);
  });
});
