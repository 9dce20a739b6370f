import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileDrivers, SPARK_JVM_OPTIONS } from "../java.js";
import { installPackages } from "../python.js";
import { REPOSITORY_ROOT } from "../repository.js";

/** The arguments for `java` that run one of the classes under java/ on that Spark, installing it if need be. */
export function javaArguments(version: string, mainClass: string, jvmOptions: readonly string[] = []): string[] {
  const folder = join(REPOSITORY_ROOT, ".peers", `spark-${version}`);
  installPackages(folder, ["--no-deps", "--no-compile", `pyspark==${version}`]);
  const classes = join(folder, "classes");
  const classpath = [classes, join(folder, "pyspark", "jars", "*")].join(delimiter);
  compileDrivers(fileURLToPath(new URL("java", import.meta.url)), classes, classpath);
  return [...SPARK_JVM_OPTIONS, ...jvmOptions, "-cp", classpath, mainClass];
}
