import { findQueue } from "@plancast/scheduler";
import { loadScheduler, parseConfiguration } from "@plancast/yarn";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exampleText } from "../../../vitest.helpers.js";
import { codesOf, load, nodesOf, PREFIX, TEN_NODES, TWO_QUEUES } from "./builders.js";

const DOMINANT = "resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";
const NON_LEGACY = "legacy-queue-mode.enabled=false";

test("a sound configuration draws no comment", () => {
  expect(load(TWO_QUEUES)).toMatchObject({ isAccepted: true, diagnostics: [] });
});

test("a refusal lists every fault, each at its line and with a fix", () => {
  const { isAccepted, diagnostics } = load([
    "root.queues=a,b",
    "root.a.capacity=70",
    "root.b.capacity=40",
    "root.a.user-limit-factor=two",
    "root.ordering-policy=fair",
    "queue-mappings=u:ann:nowhere",
    "root.b.accessible-node-labels=x",
    "root.b.default-node-label-expression=y",
    "yarn.scheduler.minimum-allocation-mb=0",
  ]);
  expect(isAccepted).toBe(false);
  expect(
    diagnostics
      .filter(({ fix }) => fix)
      .map(({ line, code }) => `${line} ${code}`)
      .sort(),
  ).toEqual([
    "1 capacity-sum",
    "4 invalid-value",
    "5 unknown-ordering-policy",
    "6 invalid-mapping-target",
    "8 default-label-not-accessible",
    "9 invalid-allocation-bounds",
  ]);
});

test("an unreadable capacity is one fault, not also a wrong sum", () => {
  expect(codesOf(load(["root.queues=a,b", "root.a.capacity=70%", "root.b.capacity=30"]))).toEqual(["invalid-value"]);
});

test.each([
  [["root.a.maximum-capacty=80"], "misspelt-key", "root.a.maximum-capacity?"],
  [["root.a.Maximum_Capacity=80"], "misspelt-key", "root.a.maximum-capacity?"],
  [["root.a.accessible-node-label.x.capacity=80"], "misspelt-key", "root.a.accessible-node-labels.x.capacity?"],
  [["root.a.leaf-queue-template.capcity=80"], "misspelt-key", "leaf-queue-template.capacity?"],
  [["a.user-limit-factor=2"], "misspelt-key", "root.a.user-limit-factor?"],
  [["maximum-aplications=5"], "misspelt-key", "capacity.maximum-applications?"],
  [["yarn.scheduler.capcity.root.a.state=STOPPED"], "misspelt-key", "capacity.root.a.state?"],
  [["yarn.scheduler.maximum-alocation-mb=4096"], "misspelt-key", "maximum-allocation-mb?"],
  [["root.a.colour=blue"], "unknown-key", "remove it"],
  [["root.A.capacity=5", "root.A.state=RUNNING"], "unlisted-queue", 'did you mean "a"?'],
  [["root.a.maximum-capacity=50"], "maximum-below-capacity", "raise its maximum-capacity"],
  [["root.a.maximum-capacity=[memory=4096,vcores=4]"], "maximum-ignored", "percentage"],
  [["root.a.maximum-capacity=150"], "maximum-out-of-range", "0 to 100"],
  [["root.a.acl_submit_applications=ann"], "acl-voided", "single space"],
  [["root.a.acl_administer_queue=ann, bob"], "acl-space-after-comma", "remove the spaces"],
  [["root.a.maximum-am-resource-percent=50"], "am-share-above-one", "0.5"],
  [["root.a.maximum-applications=0"], "no-application-admitted", "maximum-applications"],
  [["root.user-limit-factor=4"], "not-inherited", "each leaf"],
  [["root.a.ordering-policy=dominant-resource-fairness"], "policy-not-in-hadoop", "patched"],
  [["root.a.accessible-node-labels=gpu"], "empty-partition", "label some nodes"],
  [["queue-mappings-override.enable=yes"], "not-a-boolean", "true or false"],
  [["root.a.maximum-allocation-mb=99999"], "allocation-above-assumed", "yarn-site.xml"],
  [["root.a.maximum-allocation=memory-mb=4096"], "allocation-is-zero", "both"],
  [['mapping-rule-json={"rules":[]}'], "setting-unused", "mapping-rule-format"],
])("%j loads, with the warning %s", (lines, code, fix) => {
  expect(load([...TWO_QUEUES, ...lines])).toMatchObject({
    isAccepted: true,
    diagnostics: [{ code, severity: "warning", line: 4, fix: expect.stringContaining(fix) }],
  });
});

test.each([
  [[], [0, 0]],
  [[NON_LEGACY], [4, 2]],
])("4GB is named, and read as Hadoop reads it with %j", (mode, min) => {
  const { tree, diagnostics } = load([
    ...mode,
    "root.queues=a,b",
    "root.a.capacity=[memory=4GB,vcores=2]",
    "root.b.capacity=[memory=4Gi,vcores=2]",
  ]);
  expect(tree.allotment(findQueue(tree, "a"), "").min).toEqual(min);
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ code: "unknown-unit", queue: "root.a", fix: "write 4Gi" }),
  );
});

test("a guarantee that rounds to zero is named where the calculator weighs that resource", () => {
  const lines = ["root.queues=a,b", "root.a.capacity=99.5", "root.b.capacity=0.5"];
  expect(load(lines).diagnostics).toEqual([]);
  expect(load([...lines, DOMINANT]).diagnostics).toMatchObject([{ code: "guarantee-rounds-to-zero", queue: "root.b" }]);
});

test("a label that has nodes and no queue is named", () => {
  const nodes = nodesOf(...TEN_NODES.nodes, { partition: "gpu", resources: { "memory-mb": 4096, vcores: 4 } });
  expect(load(TWO_QUEUES, nodes).diagnostics).toMatchObject([{ code: "unreachable-label", partition: "gpu" }]);
  expect(load([...TWO_QUEUES, "root.a.accessible-node-labels.gpu.capacity=100"], nodes).diagnostics).toEqual([]);
});

test("only without yarn-site.xml is the largest node the maximum allocation", () => {
  expect(load(TWO_QUEUES).tree.root.maximumAllocation).toEqual([10_240, 10]);
  expect(load(TWO_QUEUES).assumptions).toContainEqual(
    expect.objectContaining({ key: "yarn.scheduler.maximum-allocation-mb", value: "10240" }),
  );
  const files = [
    { file: "yarn-site.xml", text: "<configuration/>" },
    { text: TWO_QUEUES.map((line) => PREFIX + line).join("\n") },
  ];
  const { tree, assumptions } = loadScheduler(parseConfiguration(files), TEN_NODES);
  expect([tree.root.maximumAllocation, assumptions, tree.config.aclsDisabled]).toEqual([[8192, 4], [], true]);
});

test("a policy from outside can be named", () => {
  const applicationPolicies = [
    { name: "lottery", create: () => ({ description: "lottery", follows: {}, rank: () => [] }) },
  ];
  const lines = [...TWO_QUEUES, "root.a.ordering-policy=lottery"];
  expect([load(lines).isAccepted, load(lines, TEN_NODES, { applicationPolicies }).isAccepted]).toEqual([false, true]);
});

test("names that multiply the tree are refused as too many", () => {
  const lines = Array.from({ length: 30 }, (_, depth) => `root${".a".repeat(depth)}.queues=a,a,a`);
  expect(() => load(lines)).toThrow(/too-many-queues/);
});

test("a damaged file gives an answer or a fault with its line", () => {
  const text = exampleText("yarn/conf/capacity-scheduler.xml");
  const damage = fc.tuple(
    fc.nat(text.length),
    fc.nat(6),
    fc.constantFrom("", ".", " ", "-", "w", "[", "9e99", "%user", ",", "*"),
  );
  fc.assert(
    fc.property(damage, ([start, length, inserted]) => {
      let diagnostics = [];
      try {
        const damaged = text.slice(0, start) + inserted + text.slice(start + length);
        diagnostics = loadScheduler(parseConfiguration([{ text: damaged }]), TEN_NODES).diagnostics;
      } catch (error) {
        expect(error.name).toBe("InputError");
        diagnostics = error.diagnostics;
      }
      for (const { severity, line, fix } of diagnostics)
        expect(severity !== "error" || (line > 0 && fix.length > 0)).toBe(true);
    }),
    { numRuns: 400 },
  );
});
