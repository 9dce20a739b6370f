import { expect, test } from "vitest";
import { examplePlans, faultOf } from "../../../vitest.helpers.js";
import { estimateExample } from "./builders.js";

const UNSIZED = "unsized-input";
const plans = examplePlans.filter(({ target, script }) => target === "small" && script !== UNSIZED);

test.each(plans)("$script changes little with a little more data, and grows on one machine", ({ script }) => {
  const at = (scale, exec) => estimateExample(`${script}/small`, { scale, exec });
  expect(at(1.0001).seconds / at(1).seconds).toBeCloseTo(1, 1);
  expect(at(3, "singlenode").seconds).toBeGreaterThan(at(1, "singlenode").seconds);
  expect(at(3).unknown).toEqual([]);
});

test("labels grow with their features, and what outgrows the driver moves to Spark", () => {
  const [plain, tripled] = [1, 3].map((scale) => estimateExample("linreg-cg-8gb/small", { scale }));
  const sizes = tripled.assumptions.filter(({ kind }) => kind === "size").map(({ message }) => message);
  expect(sizes).toEqual([
    "X is 1000000 x 1000, which the scale makes 3000000 x 1000",
    "y is 1000000 x 1, which the scale makes 3000000 x 1",
  ]);
  expect(JSON.stringify(plain.instructions)).not.toContain("mapmmchain");
  expect(JSON.stringify(tripled.instructions)).toContain("mapmmchain");
});

test("a plan without sizes cannot be scaled", () => {
  expect(faultOf(() => estimateExample(`${UNSIZED}/small`, { scale: 3 })).code).toBe("nothing-to-scale");
});
