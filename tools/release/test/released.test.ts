import { expect, test } from "vitest";
import { breachesOf } from "../released.js";

const state = (digest, names, samples = { "plan.json": "1" }) => ({ packages: { ir: { digest, names } }, samples });
const RELEASED = state("a", ["parsePlan"]);
const GROWN = state("b", ["parsePlan", "mergePlans"]);

test.each([
  ["nothing changed", RELEASED, [], []],
  ["a change that is announced", GROWN, [{ name: "ir", type: "minor" }], []],
  ["a change with no changeset", GROWN, [], [/API of ir has changed/]],
  ["a change announced as a patch", GROWN, [{ name: "ir", type: "patch" }], [/API of ir has changed/]],
  ["a changeset for another package", GROWN, [{ name: "sdk", type: "minor" }], [/API of ir has changed/]],
  [
    "a removal, even in a major release",
    state("c", []),
    [{ name: "ir", type: "major" }],
    [/parsePlan, which must stay/],
  ],
  ["an edited sample", state("a", ["parsePlan"], { "plan.json": "2" }), [], [/plan.json is frozen/]],
  ["a deleted sample", state("a", ["parsePlan"], {}), [], [/plan.json is frozen/]],
])("the API check, given %s", (_, current, bumps, expected) => {
  expect(breachesOf(RELEASED, current, bumps)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
