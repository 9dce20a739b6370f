// Runs every benchmark and every comparison with a real system, one at a time, and keeps what each prints.
// Usage: npm run bench [-- --resume] [--quick] [NAME…]
//   --quick   runs the comparisons of speed, and a sample of the others
//   --resume  passes over those that have finished since the last run without it
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { REPOSITORY_ROOT } from "../repository.js";
import { describeMachine } from "./shared.js";

const BENCHMARKS: Readonly<Record<string, string>> = {
  "cold-start": "bench/cold-start.ts",
  growth: "bench/growth.ts",
  scaling: "bench/scaling.ts",
  search: "bench/optimize.ts",
  vectors: "bench/vectors.ts",
  queues: "bench/queues.ts",
  simulation: "bench/simulation.ts",
  "best-queue": "bench/best-queue.ts",
  tune: "bench/tune.ts",
  "event-logs": "bench/event-logs.ts",
  "log-reading": "bench/log-reading.ts",
  reblock: "bench/reblock.ts",
  "reblock-thin": "bench/reblock.ts --side 1e6 --cells 5e6",
  "server-load": "bench/server-load.ts",
  "reblock-prediction": "bench/reblock-prediction.ts",
  "carry-over": "bench/carry-over.ts",
  "compare-resources": "hadoop/compare-resources.ts",
  "compare-queues": "hadoop/compare-queues.ts",
  "compare-queues-3.3": "hadoop/compare-queues.ts --hadoop 3.3.6",
  "check-tuning": "hadoop/check-tuning.ts",
  "compare-simulation": "hadoop/compare-simulation.ts",
  "compare-simulation-2": "hadoop/compare-simulation.ts --seed 2",
  "compare-reblock": "systemds/compare-reblock.ts",
  "compare-placement": "systemds/compare-placement.ts",
  "compare-placement-7": "systemds/compare-placement.ts --more-clusters",
  "out-of-memory": "bench/out-of-memory.ts",
  "small-cluster": "bench/small-cluster.ts",
  "spark-changes": "bench/spark-changes.ts",
  "real-clusters": "bench/real-clusters.ts",
  accuracy: "bench/accuracy.ts",
  // After accuracy, whose recording it reads.
  "compare-scripts": "systemds/compare-scripts.ts",
};
/** The quick set, with the arguments that shorten each. */
const QUICK: Readonly<Record<string, string>> = {
  "cold-start": "",
  search: "--rounds 3 linreg-ds-tiny mm-cpmm mm-rmm linreg-ds",
  vectors: "",
  simulation: "saturated",
  "best-queue": "",
  tune: "--count 18",
  "log-reading": "",
  reblock: "--cells 5e6",
  "reblock-thin": "--runs 1",
  "compare-resources": "",
  "compare-queues": "--count 300",
  "compare-simulation": "--count 60",
  "compare-reblock": "--count 8",
};
const RESULTS = join(REPOSITORY_ROOT, ".peers", "results");

const { values, positionals } = parseArgs({
  options: { resume: { type: "boolean" }, quick: { type: "boolean" } },
  allowPositionals: true,
});
const stranger = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (stranger !== undefined) {
  console.error(`There is no benchmark ${stranger}. Name any of: ${Object.keys(BENCHMARKS).join(", ")}`);
  process.exit(2);
}
const names = positionals.length > 0 ? positionals : Object.keys(values.quick ? QUICK : BENCHMARKS);
const chosen = Object.entries(BENCHMARKS)
  .filter(([name]) => names.includes(name))
  .map(([name, line]) => [name, values.quick ? `${line} ${QUICK[name] ?? ""}`.trim() : line] as const);
const pathOf = (name: string) => join(RESULTS, `${name}${values.quick ? ".quick" : ""}.txt`);
/** One that crashed, or was stopped, ends neither cleanly nor with a missed target. */
const hasFinished = (name: string) =>
  existsSync(pathOf(name)) && /^exit 0 |^MISSED:.*^exit 1 /ms.test(readFileSync(pathOf(name), "utf8"));
mkdirSync(RESULTS, { recursive: true });
if (!values.resume) for (const [name] of chosen) rmSync(pathOf(name), { force: true });

for (const [name, commandLine] of chosen) {
  if (!hasFinished(name)) {
    console.log(`Running ${name}`);
    const startMs = performance.now();
    const options = { cwd: REPOSITORY_ROOT, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      ["--import", "tsx", ...`tools/${commandLine}`.split(" ")],
      options,
    );
    const ending = `exit ${status} after ${Math.round((performance.now() - startMs) / 1000)} s on ${describeMachine()}`;
    writeFileSync(pathOf(name), `${stderr}${stdout}${ending}\n`);
  }
  const lines = readFileSync(pathOf(name), "utf8").trimEnd().split("\n");
  for (const line of lines.filter((each) => /^(?:met:|MISSED:|exit )/.test(each))) console.log(`${name}: ${line}`);
  if (!lines.at(-1)?.startsWith("exit 0 ")) process.exitCode = 1;
}
console.log(`The whole output is in ${RESULTS}`);
