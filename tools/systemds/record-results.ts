/** Records what the results of SystemDS's built-in functions are called, since a plan never prints those names. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";
import { javaArguments, SYSTEMDS_VERSION } from "./peer.js";

const listing = execFileSync("java", javaArguments("ListResults"), { encoding: "utf8" }).trimEnd();
const source = `// Written by tools/systemds/record-results.ts.

/** Each built-in function of SystemDS ${SYSTEMDS_VERSION}, followed by the names of its results in order. */
const SIGNATURES = \`
${listing}\`;

export const BUILTIN_RESULTS: ReadonlyMap<string, readonly string[]> = new Map(
  SIGNATURES.trim()
    .split("\\n")
    .map((line) => line.split(" "))
    .map(([name = "", ...results]) => [name, results]),
);
`;
writeFileSync(join(REPOSITORY_ROOT, "packages/systemds/src/explain/builtin-results.ts"), source);
