/** Times the reading of a real event log, plain and in zstd, against Spark's own `ReplayListenerBus`. */
import { execFileSync } from "node:child_process";
import { closeSync, copyFileSync, existsSync, openSync, readSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { EventLogReader } from "@plancast/spark";
import { installSpark, javaArguments } from "../spark/peer.js";
import { logRun, scratch } from "../spark/run-job.js";
import { describeMachine, millisecondsOf, verdict } from "./shared.js";

const SPARK_VERSION = "3.5.7";
const ROUNDS = 6;
const LEAST_SPEED_UP = 5;
const CHUNK_BYTES = 2 ** 18;

const java = (mainClass: string, ...words: string[]) =>
  execFileSync("java", [...javaArguments(SPARK_VERSION, mainClass), ...words], { encoding: "utf8", stdio: "pipe" });

/** The log takes a minute to record, so it is kept beside that Spark. */
const plain = join(installSpark(SPARK_VERSION).classes, "..", "many-tasks");
if (!existsSync(`${plain}.zstd`)) {
  copyFileSync(logRun(SPARK_VERSION, 2, ["many-tasks", scratch]), plain);
  java("Compress", plain);
}
rmSync(scratch, { recursive: true });

function countTasks(path: string): number {
  const reader = new EventLogReader();
  const sink = reader.file();
  const descriptor = openSync(path, "r");
  const chunk = new Uint8Array(CHUNK_BYTES);
  for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk))
    sink.push(chunk.subarray(0, length));
  closeSync(descriptor);
  return reader.finish().stages.reduce((sum, { tasks }) => sum + tasks.length, 0);
}

const megabytes = statSync(plain).size / 1e6;
console.log(`${describeMachine()}; ${megabytes.toFixed(0)} MB, best of ${ROUNDS} rounds in one process`);
for (const [name, path] of Object.entries({ plain, zstd: `${plain}.zstd` })) {
  const rounds = java("TimeReplay", path, String(ROUNDS))
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  const sparkMs = Math.min(...rounds.map(([ms = Number.NaN]) => ms));
  const ownMs = Math.min(...Array.from({ length: ROUNDS }, () => millisecondsOf(() => countTasks(path))));
  const rate = (ms: number) => `${((1000 * megabytes) / ms).toFixed(0)} MB/s`;
  const tasks = countTasks(path);
  verdict(`${name}: both find ${tasks} tasks`, tasks === rounds[0]?.[1]);
  verdict(
    `${name}: ${rate(ownMs)} against Spark's ${rate(sparkMs)} is ${(sparkMs / ownMs).toFixed(1)} times, at least ${LEAST_SPEED_UP}`,
    sparkMs / ownMs >= LEAST_SPEED_UP,
  );
}
