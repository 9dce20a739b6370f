import { findQueue, fitApplication, listQueueFigures } from "@plancast/scheduler";
import {
  gatherNodes,
  loadScheduler,
  parseConfiguration,
  parseNodes,
  parseWorkload,
  replayWorkload,
} from "@plancast/yarn";
import { describe, expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { codesOf, load, nodesOf, PREFIX, TEN_NODES } from "./builders.js";

const ONE_QUEUE = ["root.queues=default", "root.default.capacity=100"];
const ONE_QUEUE_TEXT = ONE_QUEUE.map((line) => PREFIX + line).join("\n");
const AM_SHARE = `${PREFIX}maximum-am-resource-percent`;
const loadTexts = (...texts) =>
  loadScheduler(parseConfiguration(texts.map((text) => ({ text, file: "f" }))), TEN_NODES);
const amLimitMiB = ({ tree }) => listQueueFigures(tree).at(-1).amLimit["memory-mb"];
const property = (key, value) => `<property><name>${key}</name><value>${value}</value></property>`;
const emr = (Properties) => JSON.stringify([{ Classification: "capacity-scheduler", Properties }]);

describe("overrides of a platform", () => {
  test.each([
    JSON.stringify({ config: { softwareConfig: { properties: { [`capacity-scheduler:${AM_SHARE}`]: "1.0" } } } }),
    `capacity-scheduler:${AM_SHARE}=1.0\nspark:spark.executor.cores=2`,
    `config:\n  softwareConfig:\n    properties:\n      capacity-scheduler:${AM_SHARE}: '1.0'`,
    emr({ [AM_SHARE]: "1.0" }),
  ])("lie over a file or over Hadoop's own: %s", (text) => {
    const overFile = loadTexts(`${ONE_QUEUE_TEXT}\n${AM_SHARE}=0.2`, text);
    expect([amLimitMiB(overFile), codesOf(overFile)]).toEqual([102_400, []]);
    expect(overFile.assumptions.map(({ key }) => key)).not.toContain(`${PREFIX}root.queues`);
    const alone = loadTexts(text);
    expect(amLimitMiB(alone)).toBe(102_400);
    expect(alone.assumptions).toContainEqual(
      expect.objectContaining({ key: `${PREFIX}root.queues`, value: "default" }),
    );
  });

  test("leave the default queue its 100% until they replace it", () => {
    const queues = (names) => loadTexts(emr({ [`${PREFIX}root.queues`]: names, [`${PREFIX}root.a.capacity`]: "100" }));
    expect(codesOf(queues("default,a"))).toEqual(["capacity-sum"]);
    expect(codesOf(queues("a"))).toEqual([]);
  });
});

describe("other forms of a configuration", () => {
  const pairs = [
    ...ONE_QUEUE.map((line) => (PREFIX + line).split("=")),
    ["yarn.scheduler.minimum-allocation-mb", "512"],
  ];

  test("/conf holds the whole site, so nothing is assumed", () => {
    const json = JSON.stringify({
      properties: pairs.map(([key, value]) => ({ key, value, resource: "yarn-site.xml" })),
    });
    const xml = pairs.map((pair) => property(...pair).replace("</p", "<source>yarn-site.xml</source></p")).join("");
    for (const { tree, assumptions } of [loadTexts(json), loadTexts(`<configuration>${xml}</configuration>`)])
      expect([tree.config.types.minimumAllocation[0], assumptions]).toEqual([512, []]);
  });

  test("Cloudera's template has XML in its values, and names of its own", () => {
    const configs = [
      { name: "resourcemanager_config_safety_valve", value: property("yarn.acl.enable", "false") },
      { name: "yarn_scheduler_minimum_allocation_mb", value: "512" },
      {
        name: "resourcemanager_capacity_scheduler_configuration",
        value: `<?xml version="1.0"?><configuration>${property(...pairs[0])}${property(...pairs[1])}</configuration>`,
      },
    ];
    const text = JSON.stringify({ services: [{ configs }] }, null, 1);
    const { isAccepted, tree } = loadTexts(text);
    expect([isAccepted, tree.config.aclsDisabled, tree.config.types.minimumAllocation[0]]).toEqual([true, true, 512]);
    expect(faultOf(() => loadTexts(text.replace("</name>", "")))).toMatchObject({
      code: "invalid-xml",
      file: "f",
      line: 7,
    });
  });

  test("CloudFormation's quoted text may go on at the margin, and later lines keep their numbers", () => {
    const text = `Description: "Two lines,\nsecond at the margin"\nProperties:\n  ${PREFIX}root.queues: default\n`;
    expect(parseConfiguration([{ text }]).property(`${PREFIX}root.queues`).position.line).toBe(4);
  });
});

describe("other forms of the nodes", () => {
  test("XML gives what JSON does", () => {
    const node = (name, free) =>
      `<node><nodeHostName>${name}</nodeHostName><state>RUNNING</state><usedMemoryMB>1024</usedMemoryMB><availMemoryMB>${free}</availMemoryMB><availableVirtualCores>4</availableVirtualCores></node>`;
    const { nodes } = parseNodes(`<?xml version="1.0"?>\n<nodes>${node("17", 7168)}</nodes>`);
    expect(nodes).toMatchObject([{ name: "17", resources: { "memory-mb": 8192, vcores: 4 } }]);
    expect(faultOf(() => parseNodes(`<nodes>${node("a", 1)}\n${node("b", "much")}</nodes>`)).line).toBe(2);
    const totals = `<scheduler><schedulerInfo><capacities><queueCapacitiesByPartition><partitionName/><effectiveMaxResource><memory>4096</memory><vCores>2</vCores></effectiveMaxResource></queueCapacitiesByPartition></capacities></schedulerInfo></scheduler>`;
    expect(parseNodes(totals).nodes).toEqual([
      { count: 1, partition: "", resources: { "memory-mb": 4096, vcores: 2 } },
    ]);
  });

  test("a topology's node without a name counts, with a warning", () => {
    const list = parseNodes('{"rack": "r", "nodes": [{"node": "a"}, {}]}');
    expect([list.nodes.length, codesOf(list)]).toEqual([2, ["unnamed-node"]]);
  });
});

describe("labels", () => {
  const onCore = ["root", "root.default"].flatMap((path) => [
    `${path}.accessible-node-labels=*`,
    `${path}.accessible-node-labels.CORE.capacity=100`,
  ]);
  const LABELLED = [...ONE_QUEUE, "maximum-am-resource-percent=0.5", ...onCore];
  const EMR = [...LABELLED, "yarn.node-labels.am.default-node-label-expression=CORE"];
  const resources = { "memory-mb": 24_576, vcores: 8 };
  const CORE = { resources, partition: "CORE" };
  const stateOn = (loaded) =>
    replayWorkload(
      parseWorkload("duration: 1m\njobs: [{ name: j, queue: default, tasks: [{ count: 4, duration: 1m }] }]"),
      loaded,
    ).outcome.accounts[0].state;

  test("EMR's CORE label is shared, and another is shared when the user says so", () => {
    const emrCluster = load(EMR, nodesOf(CORE));
    expect([stateOn(emrCluster), codesOf(emrCluster)]).toEqual(["finished", []]);
    const lines = [...LABELLED, "yarn.resourcemanager.node-labels.am.default-node-label-expression=CORE"];
    const nodeGroup = ["1:memory=24Gi,vcores=8,label=CORE"];
    expect(stateOn(load(lines, gatherNodes({ nodeGroup })))).toBe("stuck");
    expect(stateOn(load(lines, gatherNodes({ nodeGroup, sharedLabel: ["CORE"] })))).toBe("finished");
    expect(faultOf(() => gatherNodes({ nodeGroup, sharedLabel: ["core"] })).fix).toBe("give one of CORE");
  });

  test("a master that waits because others have borrowed its label is told so", () => {
    const jobs = `duration: 2m
jobs:
  - { name: borrower, queue: default, users: ann, tasks: [{ count: 46, duration: 10m }] }
  - { name: late, queue: default, users: bob, from: 1m, tasks: [{ count: 1, duration: 1m }] }`;
    const lines = [...EMR, "root.default.ordering-policy=fair", "root.default.user-limit-factor=2"];
    const [, late] = replayWorkload(parseWorkload(jobs), load(lines, nodesOf(CORE))).outcome.accounts;
    expect(late.waits[0]).toMatchObject({ reason: "shared-label-occupied", partition: "CORE" });
  });

  test("masters go to their default label, whose size then limits them", () => {
    const atOnce = (lines) => {
      const { tree, nodes } = load(lines, nodesOf(CORE, { count: 10, resources }));
      const request = { master: [5120, 1], container: [3072, 1], containers: 1 };
      return fitApplication(tree, findQueue(tree, "default"), request, nodes).applicationBounds[0].count;
    };
    expect([atOnce(LABELLED), atOnce(EMR)]).toEqual([24, 2]);
  });
});

test.each([
  [[...ONE_QUEUE, "root.default.capacity=100"], []],
  [[...ONE_QUEUE, "maximum-am-resource-percent=-1.0"], ["am-share-negative"]],
  [
    ["root.queues=a,b", "root.a.capacity=[memory=40960,vcores=20]", "root.b.capacity=[memory=81920,vcores=40]"],
    ["overcommitted"],
  ],
])("%j warns of %j", (lines, codes) => {
  expect(codesOf(load(lines))).toEqual(codes);
});
