// Has SystemDS compute the formulas that the tests of DML's operators hold, and writes the values beside them.
// Usage: npx tsx tools/systemds/record-formulas.ts

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";
import { javaArguments, SHORT_RUN_OPTIONS } from "./peer.js";

const FILE = join(REPOSITORY_ROOT, "packages", "systemds", "test", "dml-formulas.json");
const formulas = Object.keys(JSON.parse(readFileSync(FILE, "utf8")));
const script = formulas.map((formula, position) => `print("value ${position} " + (${formula}))`).join("\n");
const launcher = javaArguments("org.apache.sysds.api.DMLScript", SHORT_RUN_OPTIONS);
const output = execFileSync("java", [...launcher, "-s", script, "-exec", "singlenode"], {
  cwd: tmpdir(),
  encoding: "utf8",
});
const values = [...output.matchAll(/^value (\d+) (.*)$/gm)].map(([, position, text = ""]) => [
  formulas[Number(position)],
  JSON.parse(text.toLowerCase()),
]);
if (values.length !== formulas.length) throw new Error(output);
writeFileSync(FILE, `${JSON.stringify(Object.fromEntries(values), undefined, 2)}\n`);
