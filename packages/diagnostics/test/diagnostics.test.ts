import { formatDiagnostic, InputError, isInputError } from "@plancast/diagnostics";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { closestName } from "../src/closest-name.js";
import { validate } from "../src/validate.js";

test("a diagnostic prints its place, code and fix", () => {
  const diagnostic = { code: "bad", severity: "error", message: "no", file: "a.yaml", line: 3, fix: "say yes" };
  expect(formatDiagnostic(diagnostic)).toBe("a.yaml:3: error: no [bad]\n  fix: say yes");
  expect(formatDiagnostic({ code: "bad", severity: "warning", message: "no", line: 3 })).toBe(
    "line 3: warning: no [bad]",
  );
});

test("an input error is recognised without instanceof", () => {
  const foreign = Object.assign(new Error("x"), { name: "InputError", diagnostics: [] });
  expect(isInputError(foreign)).toBe(true);
  expect(isInputError(new InputError({ code: "x", message: "x" }))).toBe(true);
  expect(isInputError(new Error("x"))).toBe(false);
});

test("the closest name ignores case and gives up on distant ones", () => {
  expect(closestName("WORKRES", ["driver", "workers"])).toBe("workers");
  expect(closestName("banana", ["driver", "workers"])).toBeUndefined();
  expect(closestName("a", ["b"])).toBeUndefined();
});

describe("validate", () => {
  const machine = z.union([z.string(), z.strictObject({ vcores: z.int().positive() })]);
  const schema = z.strictObject({ driver: machine, workers: z.int().optional() });
  const faults = (value) => {
    try {
      validate(schema, value, (path) => ({ line: path.length }));
    } catch (error) {
      return error.diagnostics;
    }
    return [];
  };

  test("returns a valid value", () => {
    expect(validate(schema, { driver: "m5" })).toEqual({ driver: "m5" });
  });

  test("reports a misspelt key once, with the likely one", () => {
    expect(faults({ driver: { vcore: 2 } })).toMatchObject([
      { code: "unknown-key", message: 'unknown key "driver.vcore"', fix: 'did you mean "vcores"?', line: 2 },
    ]);
  });

  test("reports the value and what was expected", () => {
    expect(faults({ driver: { vcores: 0 }, workers: 1.5 })).toMatchObject([
      { message: '"driver.vcores" cannot be 0', fix: "give a number >0" },
      { message: '"workers" cannot be 1.5', fix: "give a whole number" },
    ]);
  });

  test("reports a missing key", () => {
    expect(faults({})).toMatchObject([{ code: "missing-key", message: '"driver" is missing' }]);
  });
});
