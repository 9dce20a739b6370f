import { findQueue, placeSubmission } from "@plancast/scheduler";
import { parseHadoopVersion } from "@plancast/yarn";
import { expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { codesOf, load, nodesOf, TEN_NODES, TWO_QUEUES } from "./builders.js";

const onBoth = (lines, nodes = TEN_NODES) =>
  ["3.3.6", "3.4.1"].map((hadoopVersion) => load(lines, nodes, { hadoopVersion }));

test.each([
  [["root.a.capacity=3w", "root.b.capacity=1w"], /no weights/],
  [["root.a.maximum-capacity=50"], /raise its maximum-capacity/],
  [["root.a.minimum-user-limit-percent=12.5"], /whole number/],
  [["queue-mappings=u:%user:root.%user"], /parent that creates queues/],
])("3.3 refuses %j, which 3.4 loads", (lines, fix) => {
  const kept = TWO_QUEUES.filter((line) => !lines.some((other) => other.split("=")[0] === line.split("=")[0]));
  const [older, newer] = onBoth([...kept, ...lines]);
  expect([older.isAccepted, newer.isAccepted]).toEqual([false, true]);
  expect(older.diagnostics[0]).toMatchObject({ file: "queues.properties", fix: expect.stringMatching(fix) });
});

test("3.3 ignores the keys of 3.4, with a warning", () => {
  const [older, newer] = onBoth([...TWO_QUEUES, "user-limit-factor=2"]);
  expect([codesOf(older), codesOf(newer)]).toEqual([["key-too-new"], []]);
  expect([older, newer].map(({ tree }) => findQueue(tree, "a").spec.userLimitFactor)).toEqual([undefined, 2]);
});

test("in 3.3 a factor of -1 lifts no limit, and rejects every submission", () => {
  const rejections = onBoth([...TWO_QUEUES, "root.a.user-limit-factor=-1"]).map(
    ({ tree }) => placeSubmission(tree, { user: "ann", queue: "a" }).rejection?.code,
  );
  expect(rejections).toEqual(["too-many-applications", undefined]);
});

test("in 3.3 a label needs a capacity at the root too", () => {
  const resources = { "memory-mb": 8192, vcores: 8 };
  const nodes = nodesOf({ resources }, { resources, partition: "gpu" });
  const [older, newer] = onBoth([...TWO_QUEUES, "root.a.accessible-node-labels.gpu.capacity=100"], nodes);
  expect(older.diagnostics.find(({ code }) => code === "unreachable-label").fix).toMatch(
    /root.accessible-node-labels.gpu.capacity=100/,
  );
  expect(codesOf(newer)).toEqual([]);
});

test("a version is read as people write it, and another line of releases is refused", () => {
  expect(["3.3", "3.3.6-amzn-1", "Hadoop 3.4.0"].map(parseHadoopVersion)).toEqual(["3.3.6", "3.3.6", "3.4.1"]);
  for (const text of ["3", "2.10.2", "3.34"]) expect(faultOf(() => parseHadoopVersion(text)).option).toBe("hadoop");
});
