import { readFileSync } from "node:fs";
import { buildPlan, parsePlan, stringifyPlan } from "@plancast/ir";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exampleText, faultOf } from "../../../vitest.helpers.js";
import { arbitraryRecipe, planOf } from "./arbitrary-plan.js";

const published = JSON.parse(readFileSync(new URL("../schemas/plan.v1.json", import.meta.url), "utf8"));
const conforms = new Ajv({ strict: false }).compile(published);
const pluginPlan = exampleText("plugin-nearest-neighbours/plan.json");

test("a plan survives JSON, and conforms to the published schema", () => {
  fc.assert(
    fc.property(arbitraryRecipe, (recipe) => {
      const text = stringifyPlan(planOf(recipe));
      expect(parsePlan(text)).toStrictEqual(planOf(recipe));
      expect(conforms(JSON.parse(text))).toBe(true);
    }),
  );
});

test("so does any constant", () => {
  fc.assert(
    fc.property(fc.oneof(fc.double(), fc.string({ unit: "binary" }), fc.boolean()), (constant) => {
      const plan = buildPlan((p) => p.write(constant, "out"));
      expect(parsePlan(stringifyPlan(plan))).toStrictEqual(plan);
    }),
  );
});

test("an instruction of an unknown type is kept intact", () => {
  const { $schema, ...document } = JSON.parse(pluginPlan);
  expect(JSON.parse(stringifyPlan(parsePlan(pluginPlan)))).toEqual(document);
});

test.each([
  ['"inputs": [],', '"input": [],', { code: "unknown-key", line: 13, fix: 'did you mean "inputs"?' }],
  ['"version": 1', '"version": 2', { code: "plan-too-new", line: 4 }],
  ['"plancast-plan"', '"other"', { code: "not-a-plan", line: 3 }],
  ['"rows": 20000', '"rows": -1', { code: "invalid-value", line: 20 }],
  ['"functions": [],', '"functions": []', { code: "invalid-json", line: 7 }],
])("%s written as %s is refused with its line", (before, after, fault) => {
  const text = pluginPlan.replace(before, after);
  expect(faultOf(() => parsePlan(text, { file: "plan.json" }))).toMatchObject({ file: "plan.json", ...fault });
});
