import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileDrivers, runSetupStep } from "../java.js";
import { REPOSITORY_ROOT } from "../repository.js";

const here = fileURLToPath(new URL(".", import.meta.url));
export const LATEST_HADOOP = "3.4.1";

export const peerDirectoryOf = (version: string) => join(REPOSITORY_ROOT, ".peers", `hadoop-${version}`);

/** The arguments for `java` that run one of the classes under java/ against Hadoop, installing it if need be. */
export function javaArguments(mainClass: string, version = LATEST_HADOOP): string[] {
  const peerDirectory = peerDirectoryOf(version);
  const jars = join(peerDirectory, "jars");
  const classes = join(peerDirectory, "classes");
  const installed = join(peerDirectory, "installed");
  if (!existsSync(installed)) {
    console.error(`Installing Hadoop ${version} into ${peerDirectory}`);
    // Without another logging backend, the silent one is chosen.
    const options = [
      `-Dhadoop.version=${version}`,
      `-DoutputDirectory=${jars}`,
      "-DexcludeArtifactIds=slf4j-reload4j,slf4j-log4j12,logback-classic",
    ];
    runSetupStep("mvn", ["-q", "-B", "-f", join(here, "pom.xml"), "dependency:copy-dependencies", ...options]);
    writeFileSync(installed, "");
  }
  const classpath = [classes, join(jars, "*")].join(delimiter);
  compileDrivers([join(here, "java"), join(here, "java", version)], classes, classpath);
  return ["-cp", classpath, mainClass];
}
