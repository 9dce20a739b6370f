/** Times a whole `plancast optimize` process against SystemDS's pruned search, on one options.properties. Arguments name scripts. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { listZipEntries } from "@plancast/compression";
import { REPOSITORY_ROOT } from "../repository.js";
import { javaArguments, SYSTEMDS_JAR } from "../systemds/peer.js";
import { measureCommand } from "./command.js";
import { describeMachine, median, verdict } from "./shared.js";

const PLANS_FOLDER = join(REPOSITORY_ROOT, "examples", "plans");
const PATIENCE_MS = 180_000;
const LEAST_SPEED_UP = { best: 20, frontier: 3 };

const { values: flags, positionals: named } = parseArgs({
  options: { rounds: { type: "string", default: "7" } },
  allowPositionals: true,
});
const ROUNDS = Number(flags.rounds);
const scratch = mkdtempSync(join(tmpdir(), "plancast-optimize-"));
const isTable = ({ name }: { name: string }) => /^scripts\/resource\/.*\.csv$/.test(name);
const peerArguments = javaArguments("org.apache.sysds.resource.ResourceOptimizer");
for (const { name, extract } of listZipEntries(readFileSync(SYSTEMDS_JAR)).filter(isTable))
  extract((bytes) => writeFileSync(join(scratch, basename(name)), bytes, { flag: "a" }));
const options = join(scratch, "options.properties");
const properties = {
  REGION: "us-east-1",
  INFO_TABLE: join(scratch, "ec2_stats.csv"),
  REGION_TABLE: join(scratch, "aws_regional_prices.csv"),
  OUTPUT_FOLDER: join(scratch, "out"),
  ENUMERATION: "prune",
  OPTIMIZATION_FUNCTION: "price",
  MAX_TIME: 1_000_000,
  CPU_QUOTA: 256,
};
writeFileSync(
  options,
  Object.entries(properties)
    .map(([key, value]) => `${key}=${value}\n`)
    .join(""),
);

/** Undefined if it crashes. One that is stopped has taken at least that long. */
function systemdsMs(cwd: string): number | undefined {
  const command = [...peerArguments, "-f", "script.dml", "-options", options];
  const start = performance.now();
  const { status, signal } = spawnSync("java", command, {
    cwd,
    stdio: "ignore",
    timeout: PATIENCE_MS,
    killSignal: "SIGKILL",
  });
  return signal ? PATIENCE_MS : status === 0 ? performance.now() - start : undefined;
}

console.log(`${describeMachine()}; medians of ${ROUNDS} alternating runs`);
const isSample = (name: string) => !existsSync(join(PLANS_FOLDER, name, "spark.runtime.txt"));
const rows = (named.length > 0 ? named : readdirSync(PLANS_FOLDER).filter(isSample)).map((script) => {
  const folder = resolve(PLANS_FOLDER, script);
  // SystemDS writes files of the same names to the same folder.
  const ours = (...flags: string[]) =>
    measureCommand(["optimize", join(folder, "small.runtime.txt"), "--options", options, "--force", ...flags]).ms;
  const [best, frontier, theirs]: [number[], number[], (number | undefined)[]] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    best.push(ours("--best-only"));
    frontier.push(ours());
    if (round === 0 || (theirs[0] !== undefined && theirs[0] !== PATIENCE_MS)) theirs.push(systemdsMs(folder));
  }
  const peerMs = median(theirs.map((ms) => ms ?? Number.NaN));
  const speedUp = (ms: number[]) => (Number.isNaN(peerMs) ? undefined : Number((peerMs / median(ms)).toFixed(1)));
  const row = {
    script,
    systemdsMs: Number.isNaN(peerMs) ? "crashes" : peerMs === PATIENCE_MS ? `over ${peerMs}` : Math.round(peerMs),
    bestMs: Math.round(median(best)),
    best: speedUp(best),
    frontierMs: Math.round(median(frontier)),
    frontier: speedUp(frontier),
  };
  console.error(JSON.stringify(row));
  return row;
});
rmSync(scratch, { recursive: true });
console.table(rows);
for (const part of ["best", "frontier"] as const) {
  const ratios = rows.flatMap((row) => row[part] ?? []);
  verdict(
    `the ${part} at least ${LEAST_SPEED_UP[part]} times faster wherever SystemDS answers`,
    ratios.length > 0 && ratios.every((ratio) => ratio >= LEAST_SPEED_UP[part]),
  );
}
