import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Compiles folders of our own drivers against a peer, unless that has been done since they last changed. */
export function compileDrivers(sourceFolders: readonly string[], classesFolder: string, classpath: string): void {
  const sources = sourceFolders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".java"));
  const stamp = join(classesFolder, "compiled.stamp");
  const compiledAt = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (sources.every((source) => statSync(source).mtimeMs < compiledAt)) return;
  mkdirSync(classesFolder, { recursive: true });
  runSetupStep("javac", ["-proc:none", "-encoding", "UTF-8", "-cp", classpath, "-d", classesFolder, ...sources]);
  writeFileSync(stamp, "");
}

/** Setup chatter goes to standard error, which leaves standard output to the calling tool. */
export function runSetupStep(command: string, commandArguments: readonly string[]): void {
  execFileSync(command, commandArguments, { stdio: ["ignore", process.stderr, process.stderr] });
}

/** Spark's serializers reach into these packages of the JDK. */
const OPENED_PACKAGES = [
  "java.io",
  "java.lang",
  "java.lang.invoke",
  "java.lang.ref",
  "java.lang.reflect",
  "java.net",
  "java.nio",
  "java.util",
  "java.util.concurrent",
  "java.util.concurrent.atomic",
  "sun.nio.ch",
];

/** Spark stays on loopback, with no web UI. */
export const SPARK_JVM_OPTIONS = [
  ...OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
  "-Dspark.driver.host=127.0.0.1",
  "-Dspark.driver.bindAddress=127.0.0.1",
  "-Dspark.ui.enabled=false",
  "-Dspark.ui.showConsoleProgress=false",
];
