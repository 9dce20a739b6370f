import { createResourceTypes, memoryCalculator } from "@plancast/resources";
import { checkRefresh, createQueueTree } from "@plancast/scheduler";
import { expect, test } from "vitest";
import { codesOf, configOf, queue, treeOf } from "./builders.js";

const withA = (more = {}) => [queue("a", 50, more), queue("b", 50)];
const STOPPED = { state: "STOPPED" };
const PARENT = { children: [queue("x", 100)] };
const CREATOR = { autoCreation: { kind: "managed", maxDepth: 1, maxQueues: 9, childSpec: (name) => queue(name, 10) } };

test.each([
  ["new capacities", withA(), [queue("a", 20), queue("b", 70), queue("c", 10)], []],
  ["a wrong sum", withA(), [queue("a", 20), queue("b", 70)], ["capacity-sum"]],
  ["removing a running queue", withA(), [queue("b", 100)], ["removes-running-queue"]],
  ["removing a stopped queue", withA(STOPPED), [queue("b", 100)], []],
  ["making a running leaf a parent", withA(), withA(PARENT), ["converts-running-leaf"]],
  ["making a stopped leaf a parent", withA(STOPPED), withA(PARENT), []],
  ["a first listed queue beside created ones", withA(CREATOR), withA({ ...CREATOR, ...PARENT }), []],
  [
    "a running listed queue beside created ones",
    withA({ ...CREATOR, ...PARENT }),
    withA({ ...CREATOR, ...PARENT }),
    ["listed-under-auto-creation"],
  ],
  ["a smaller largest container", withA(), withA({ maximumAllocation: [4096] }), ["lowers-maximum-allocation"]],
  ["a larger largest container", withA({ maximumAllocation: [4096] }), withA(), []],
  ["unsetting STOPPED", withA(STOPPED), withA(), ["stays-stopped"]],
])("a refresh with %s", (_, before, after, codes) => {
  expect(codesOf(checkRefresh(treeOf(before), configOf(after)))).toEqual(codes);
});

test("a queue may be stopped and removed in one refresh", () => {
  expect(checkRefresh(treeOf(withA()), configOf([queue("b", 100)]), (path) => path === "root.a")).toEqual([]);
});

test("another calculator needs a restart", () => {
  const next = configOf(withA(), { calculator: memoryCalculator });
  expect(checkRefresh(treeOf(withA()), next)).toMatchObject([{ code: "needs-restart", severity: "warning" }]);
});

test("resource types are matched by name when the new configuration has others", () => {
  const configWith = (...names) =>
    configOf([queue("a", 100)], { types: createResourceTypes({ custom: names.map((name) => ({ name })) }) });
  const config = configWith("gpu");
  const running = createQueueTree(
    config,
    new Map([["", config.types.amount({ "memory-mb": 8192, vcores: 8, gpu: 4 })]]),
  );
  expect(checkRefresh(running, configWith("fpga", "gpu"))).toEqual([]);
  expect(checkRefresh(running, configWith("fpga"))).toMatchObject([
    { code: "lowers-maximum-allocation", resource: "gpu" },
  ]);
});
