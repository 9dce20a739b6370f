/** Runs scripts on the real SystemDS, in a folder that holds their data. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";
import { CLASSPATH, javaArguments, SPARK_HOME } from "../systemds/peer.js";
import { SETUPS, type Setup } from "./setups.js";
import type { Arguments, Dataset } from "./workloads.js";

export const WORK_FOLDER = join(REPOSITORY_ROOT, ".peers", "accuracy");
const MOST_RUN_MS = 300_000;

/** The master and workers that `local-cluster` starts take their address from here. */
export const ENVIRONMENT = {
  ...process.env,
  SPARK_HOME,
  SPARK_SCALA_VERSION: "2.12",
  SPARK_LOCAL_IP: "127.0.0.1",
  SPARK_LOCAL_HOSTNAME: "127.0.0.1",
};

/** The arguments of `java` that start SystemDS that way. */
export function systemdsArguments({ driverMiB, executorMiB }: Setup): string[] {
  const executors = [
    `-Dspark.master=local-cluster[2,1,${executorMiB}]`,
    "-Dspark.executor.instances=2",
    "-Dspark.executor.cores=1",
    `-Dspark.executor.extraClassPath=${CLASSPATH}`,
    "-Dspark.executor.extraJavaOptions=--add-modules=jdk.incubator.vector",
  ];
  return javaArguments("org.apache.sysds.api.DMLScript", [
    `-Xmx${driverMiB}m`,
    // SystemDS sizes its broadcasts by this even in local mode.
    `-Dspark.executor.memory=${executorMiB ?? driverMiB}m`,
    ...(executorMiB ? executors : []),
  ]);
}

/** Without the place of the repository. */
export function anonymous(text: string): string {
  return text.replaceAll(WORK_FOLDER, "/accuracy");
}

/** Returns the console, with the line in which SystemDS's launcher would show the mode. */
export function runScript(script: string, setup: Setup): string {
  mkdirSync(WORK_FOLDER, { recursive: true });
  writeFileSync(join(WORK_FOLDER, "script.dml"), script);
  const options = ["-f", "script.dml", "-exec", setup.exec, "-explain", "runtime", "-stats", "100"];
  const { stdout, stderr } = spawnSync("java", [...systemdsArguments(setup), ...options], {
    cwd: WORK_FOLDER,
    env: ENVIRONMENT,
    encoding: "utf8",
    timeout: MOST_RUN_MS,
  });
  for (const left of ["out", "scratch_space"]) rmSync(join(WORK_FOLDER, left), { recursive: true, force: true });
  if (!stdout.includes("Total execution time") || /An Error Occurred/.test(stdout + stderr))
    throw new Error(`SystemDS failed:\n${stdout.slice(-1500)}\n${stderr.slice(0, 1500)}`);
  return `# systemds ${options.join(" ")}\n${anonymous(stdout)}`;
}

/** The workload's script with its arguments in place. Its inputs are made if need be, and brought into the page cache. */
export function prepareScript(workload: string, values: Arguments, setup: Setup): string {
  const text = readFileSync(new URL(`workloads/${workload}.dml`, import.meta.url), "utf8");
  return text.replace(/\$(\w+)/g, (_, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`${workload} has no value for $${name}`);
    if (typeof value === "number") return String(value);
    // With workers, a path without a scheme would stand for HDFS.
    return JSON.stringify(`${setup.executorMiB ? `file:${WORK_FOLDER}/` : ""}${prepareDataset(value)}`);
  });
}

function prepareDataset({ rows, cols, density, format, categories }: Dataset): string {
  const name = `data/${rows}x${cols}-${density}-${categories ?? "real"}.${format}`;
  const path = join(WORK_FOLDER, name);
  if (!existsSync(`${path}.mtd`)) {
    const values = `rand(rows=${rows}, cols=${cols}, sparsity=${density}, min=0.001, max=1, seed=${rows + cols})`;
    const written = categories ? `as.frame(ceil(${categories} * ${values}))` : values;
    runScript(`M = ${written}\nwrite(M, "${name}", format="${format}")`, SETUPS.single);
    execFileSync("sync");
  }
  const parts = statSync(path).isDirectory() ? readdirSync(path).map((part) => join(path, part)) : [path];
  execFileSync("cat", parts, { stdio: "ignore" });
  return name;
}
