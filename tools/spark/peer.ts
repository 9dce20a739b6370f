import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileDrivers, SPARK_JVM_OPTIONS } from "../java.js";
import { installPackages } from "../python.js";
import { REPOSITORY_ROOT } from "../repository.js";

/** Where that Spark and our classes for it are, once they are installed. */
export function installSpark(version: string): { sparkHome: string; classes: string; classpath: string } {
  const folder = join(REPOSITORY_ROOT, ".peers", `spark-${version}`);
  installPackages(folder, ["--no-deps", "--no-compile", `pyspark==${version}`]);
  const sparkHome = join(folder, "pyspark");
  const classes = join(folder, "classes");
  const classpath = [classes, join(sparkHome, "jars", "*")].join(delimiter);
  compileDrivers([fileURLToPath(new URL("java", import.meta.url))], classes, classpath);
  return { sparkHome, classes, classpath };
}

/** The arguments for `java` that run one of the classes under java/ on that Spark, installing it if need be. */
export function javaArguments(version: string, mainClass: string, jvmOptions: readonly string[] = []): string[] {
  return [...SPARK_JVM_OPTIONS, ...jvmOptions, "-cp", installSpark(version).classpath, mainClass];
}
