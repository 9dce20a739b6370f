/** Compiles scripts into `-explain runtime` plans for the example clusters, without running them. */

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";
import { javaArguments, SHORT_RUN_OPTIONS } from "./peer.js";

const PLANS_FOLDER = join(REPOSITORY_ROOT, "examples", "plans");
const CLUSTERS_FOLDER = join(REPOSITORY_ROOT, "examples", "clusters");
const SCRIPT = "script.dml";

const TARGETS = [
  { plan: "single", cluster: "single", mode: "default" },
  { plan: "small", cluster: "small", mode: "default" },
  { plan: "large", cluster: "large", mode: "default" },
  { plan: "spark", cluster: "small", mode: "spark" },
] as const;

function scriptFolder(nameOrPath: string): string {
  const folder = [resolve(PLANS_FOLDER, nameOrPath), resolve(nameOrPath)].find((candidate) =>
    existsSync(join(candidate, SCRIPT)),
  );
  if (folder !== undefined) return folder;
  console.error(`${nameOrPath}: no ${SCRIPT} there. Give a name under examples/plans or the path of a folder.`);
  return process.exit(2);
}

/** Samples that this driver did not write have no Spark plan, and are recompiled only when named. */
function foldersToRefresh(): string[] {
  const hasPlan = (folder: string, plan: string) => existsSync(join(folder, `${plan}.runtime.txt`));
  return readdirSync(PLANS_FOLDER)
    .map((name) => join(PLANS_FOLDER, name))
    .filter((folder) => existsSync(join(folder, SCRIPT)) && (hasPlan(folder, "spark") || !hasPlan(folder, "small")));
}

/** One JVM to a folder: a script's relative paths resolve against the working directory, which a JVM cannot change. */
function compile(folder: string): boolean {
  const plans = TARGETS.flatMap(({ plan, cluster, mode }) => [
    SCRIPT,
    join(CLUSTERS_FOLDER, `${cluster}.json`),
    mode,
    `${plan}.runtime.txt`,
  ]);
  const java = spawnSync("java", [...javaArguments("CompilePlans", SHORT_RUN_OPTIONS), ...plans], {
    cwd: folder,
    encoding: "utf8",
  });
  if (java.error) throw java.error;
  const compiled = java.status === 0;
  console.log(`${compiled ? "compiled" : "FAILED"} ${folder}`);
  if (!compiled) console.error(java.stderr);
  return compiled;
}

const requested = process.argv.slice(2);
const folders = requested.length > 0 ? requested.map(scriptFolder) : foldersToRefresh();
if (folders.map(compile).includes(false)) process.exitCode = 1;
