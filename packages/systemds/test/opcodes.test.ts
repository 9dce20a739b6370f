import { readFileSync } from "node:fs";
import { allInstructions, builtinInstructions, parsePlan, stringifyPlan } from "@plancast/ir";
import { parseExplain } from "@plancast/systemds";
import { expect, test } from "vitest";
import { examplePlans, exampleText, repositoryPath } from "../../../vitest.helpers.js";
import { OpcodeTable } from "../src/opcodes/table.js";

const table = new OpcodeTable();
const { opcodes } = JSON.parse(readFileSync(repositoryPath("tools/systemds/opcodes.json"), "utf8"));

const BOOKKEEPING = ["createvar", "assignvar", "cpvar", "mvvar", "rmvar", "rmfilevar", "attachfiletovar"];
const NOT_MODELLED = {
  compression: ["compress", "decompress", "quantize_compress"],
  federated: ["local"],
  codeGeneration: ["spoof"],
  parameterServer: ["paramserv"],
  tensors: ["sql"],
};

test("every opcode that SystemDS's CP or Spark parser accepts has an instruction type", () => {
  const types = builtinInstructions.map(({ name }) => name);
  const isDefined = (opcode) => table.meaningsOf(opcode).some(({ op }) => types.includes(op));
  const missing = opcodes
    .filter(({ opcode, cp, spark }) => (cp || spark) && !isDefined(opcode))
    .map(({ opcode }) => opcode);
  expect(missing.sort()).toEqual([...BOOKKEEPING, ...Object.values(NOT_MODELLED).flat()].sort());
});

test.each(examplePlans)("$path is spelt again as it was printed, also after JSON", ({ path }) => {
  const text = exampleText(path);
  const printed = [...text.matchAll(/^-+((?:CP|SPARK) (\S+))/gm)].filter(
    ([, , opcode]) => !BOOKKEEPING.includes(opcode),
  );
  const { plan } = parseExplain(text);
  expect(parsePlan(stringifyPlan(plan))).toEqual(plan);
  const spelt = allInstructions(plan)
    .sort((a, b) => a.planLine - b.planLine)
    .flatMap((instruction) => table.spell(instruction, instruction.placement) ?? []);
  expect(spelt).toEqual(printed.map(([, name]) => name));
});
