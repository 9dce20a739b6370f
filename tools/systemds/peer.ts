/** Installs the real SystemDS and Spark on first use, and says how to start a JVM on them. */

import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileDrivers, SPARK_JVM_OPTIONS } from "../java.js";
import { installPackages } from "../python.js";
import { REPOSITORY_ROOT } from "../repository.js";

export const SYSTEMDS_VERSION = "3.4.0";
const SPARK_VERSION = "3.5.7";

const DRIVER_FOLDER = fileURLToPath(new URL(".", import.meta.url));
const PEER_FOLDER = join(REPOSITORY_ROOT, ".peers", `systemds-${SYSTEMDS_VERSION}-spark-${SPARK_VERSION}`);
export const SPARK_HOME = join(PEER_FOLDER, "pyspark");
export const SYSTEMDS_JAR = join(PEER_FOLDER, "systemds", "SystemDS.jar");
const CLASSES_FOLDER = join(PEER_FOLDER, "classes");

/** A compilation is too short for the optimizing JIT or a concurrent collector to pay off. */
export const SHORT_RUN_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

// SystemDS's package ships only part of Spark, so the rest comes from Spark's own.
export const CLASSPATH = [
  CLASSES_FOLDER,
  SYSTEMDS_JAR,
  join(SPARK_HOME, "jars", "*"),
  join(PEER_FOLDER, "systemds", "lib", "*"),
].join(delimiter);

/** The arguments of `java` that run `mainClass` on SystemDS; append the program's own. Sets the peer up if need be. */
export function javaArguments(mainClass: string, jvmOptions: readonly string[] = []): string[] {
  installJars();
  compileDrivers([join(DRIVER_FOLDER, "java")], CLASSES_FOLDER, CLASSPATH);
  return [
    "--add-modules=jdk.incubator.vector",
    ...SPARK_JVM_OPTIONS,
    "-Dspark.master=local[*]",
    "-Dspark.app.name=plancast-peer",
    // SystemDS and Spark each bring a logging backend; naming one stops the warning about having two.
    "-Dslf4j.provider=org.slf4j.reload4j.Reload4jServiceProvider",
    "-Dslf4j.internal.verbosity=ERROR",
    `-Dlog4j.configuration=${new URL("log4j.properties", import.meta.url).href}`,
    ...jvmOptions,
    "-cp",
    CLASSPATH,
    mainClass,
  ];
}

export function installJars(): void {
  // Only the jars are used, so the Python dependencies are left out.
  installPackages(PEER_FOLDER, [
    "--no-deps",
    "--no-compile",
    `systemds==${SYSTEMDS_VERSION}`,
    `pyspark==${SPARK_VERSION}`,
  ]);
}
