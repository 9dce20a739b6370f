// Runs one of Jobs.java's jobs on real Spark, on this machine.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { javaArguments } from "./peer.js";

/** These are bulky, or describe the machine. Plancast reads none of them. */
const DROPPED =
  /^(?:Accumulables|RDD Info|Details|details|Properties|physicalPlanDescription|sparkPlanInfo|Task Executor Metrics|JVM Information|(?:Hadoop|System|Metrics) Properties|Classpath Entries|Log Urls|modifiedConfigs|.*(?:JavaOptions|\.dir))$/;
/** The jobs' working folder, which the caller removes. */
export const scratch = mkdtempSync(join(tmpdir(), "plancast-"));

/** Gives the path of the job's event log. With `confinedMiB`, the JVM has only that heap, and only its own cores. */
export function logRun(version: string, cores: number, jobArguments: readonly string[], confinedMiB?: number): string {
  const logs = join(scratch, "logs");
  rmSync(logs, { recursive: true, force: true });
  mkdirSync(logs);
  const settings = {
    master: `local[${cores}]`,
    "eventLog.enabled": true,
    "eventLog.dir": logs,
    "eventLog.compress": false,
    "eventLog.rolling.enabled": false,
    "sql.shuffle.partitions": 16,
  };
  const options = [
    `-Xmx${confinedMiB ?? 8192}m`,
    "-Duser.name=spark",
    ...Object.entries(settings).map(([key, value]) => `-Dspark.${key}=${value}`),
  ];
  const env = { ...process.env, SPARK_USER: "spark", SPARK_LOCAL_IP: "127.0.0.1" };
  const java = ["java", ...javaArguments(version, "Jobs", options), ...jobArguments];
  const [command = "", ...words] = confinedMiB ? ["taskset", "-c", `0-${cores - 1}`, ...java] : java;
  execFileSync(command, words, {
    cwd: scratch,
    env,
    stdio: "pipe",
  });
  const [log = ""] = readdirSync(logs).filter((name) => !name.startsWith("."));
  return join(logs, log);
}

/** Like `logRun`, but gives the log's text, without its bulky fields. */
export function run(...options: Parameters<typeof logRun>): string {
  const lines = readFileSync(logRun(...options), "utf8")
    .trimEnd()
    .split("\n");
  return lines
    .map((line) => `${JSON.stringify(JSON.parse(line), (key, value) => (DROPPED.test(key) ? undefined : value))}\n`)
    .join("");
}
