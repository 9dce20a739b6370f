import { allSizedBlocks, buildPlan, inferPlan, ops, sizedInstructionsOf } from "@plancast/ir";
import { detectMode, placePlan } from "@plancast/planner";
import { expect, test } from "vitest";

const GIB = 2 ** 30;
const OPTIONS = {
  mode: "hybrid",
  budgets: { driverBytes: 10 * GIB, broadcastBytes: 4 * GIB, parallelism: 32 },
  driverCores: 4,
};
const ON_SPARK = { site: "cluster", method: "cpmm" };

const dense = (p, rows, cols) => p.read("X", { rows, cols, nnz: rows * cols });
const product = (m, k, n, placement) =>
  buildPlan((p) => p.emit(ops.matmul, [dense(p, m, k), dense(p, k, n)], {}, placement && { placement }));
const recompiled = (plan) => ({ ...plan, body: plan.body.map((block) => ({ ...block, recompile: true })) });
const placementOf = (plan, options) =>
  [...allSizedBlocks(placePlan(inferPlan(plan), { ...OPTIONS, ...options }).body)].flatMap(sizedInstructionsOf).at(-1)
    .placement;

test.each([
  [1000, 1000, 1000, { site: "driver" }],
  [1e7, 1000, 10, { site: "cluster", method: "mapmm", broadcast: [1] }],
  [10, 1e6, 1e4, { site: "cluster", method: "mapmm", broadcast: [0] }],
  [2000, 1e7, 2000, { site: "cluster", method: "rmm" }],
  [1e5, 1e5, 1e4, { site: "cluster", method: "rmm" }],
  [1000, 1e7, 100, { site: "cluster", method: "rmm" }],
])("hybrid mode places a %i x %i x %i product by its size", (m, k, n, placement) => {
  expect(placementOf(product(m, k, n))).toEqual(placement);
});

test("singlenode mode keeps everything on the driver, and spark mode nothing", () => {
  expect(placementOf(product(1e7, 1000, 10, ON_SPARK), { mode: "singlenode" }).site).toBe("driver");
  expect(placementOf(product(5, 5, 5), { mode: "spark" }).site).toBe("cluster");
});

test("only hybrid mode moves a small instruction to the driver, and only in a block that is recompiled", () => {
  const plan = product(5, 5, 5, ON_SPARK);
  expect(placementOf(plan)).toEqual(ON_SPARK);
  expect(placementOf(recompiled(plan))).toEqual({ site: "driver" });
  expect(placementOf(recompiled(plan), { mode: "spark" })).toMatchObject({ site: "cluster", method: "mapmm" });
});

test("a reblock whose input fits the driver is done there", () => {
  const reblock = (rows) =>
    buildPlan((p) => p.emit(ops.reblock, [dense(p, rows, 100)], { format: "csv" }, { placement: { site: "cluster" } }));
  expect(placementOf(reblock(1e5)).site).toBe("driver");
  expect(placementOf(reblock(1e8)).site).toBe("cluster");
});

test("a matrix instruction on the driver shows hybrid mode", () => {
  expect(detectMode(inferPlan(product(5, 5, 5, { site: "driver" })))).toMatchObject({
    mode: "hybrid",
    isEvident: true,
  });
  expect(detectMode(inferPlan(product(1e7, 1e4, 1e4, ON_SPARK)))).toMatchObject({ mode: "hybrid", isEvident: false });
});
