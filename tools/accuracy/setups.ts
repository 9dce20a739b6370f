/** The ways in which the benchmark runs a job, and the cluster file that describes each. */
import { SIZES, type Size, WORKLOADS } from "./workloads.js";

export interface Setup {
  readonly exec: "singlenode" | "hybrid" | "spark";
  readonly driverMiB: number;
  /** With this, Spark starts two executor processes of one core each. */
  readonly executorMiB?: number;
  /** Which workloads run this way, at their large size. Absent: all, at both sizes. */
  readonly only?: readonly string[];
}

export const SETUPS = {
  single: { exec: "singlenode", driverMiB: 10_240 },
  spark: { exec: "spark", driverMiB: 10_240 },
  /** Results outgrow the buffer pool, and are evicted to disk. */
  evicting: { exec: "singlenode", driverMiB: 2560, only: ["bootstrap", "diffusion", "outliers", "pca"] },
  /** The input outgrows the driver's budget, and then Spark's cache. */
  spilling: { exec: "hybrid", driverMiB: 1200, only: ["logistic", "pca", "ridge", "softmax", "outliers"] },
  executors: {
    exec: "spark",
    driverMiB: 4096,
    executorMiB: 4096,
    only: ["als", "diffusion", "import", "logistic", "matrix-power", "tf-idf"],
  },
} as const satisfies Record<string, Setup>;

export type SetupName = keyof typeof SETUPS;

export interface Case {
  readonly workload: string;
  readonly size: Size;
  readonly setup: SetupName;
}

export const CASES: readonly Case[] = Object.keys(WORKLOADS).flatMap((workload) =>
  SIZES.flatMap((size) =>
    (Object.entries(SETUPS) as [SetupName, Setup][])
      .filter(([, { only }]) => !only || (size === "large" && only.includes(workload)))
      .map(([setup]) => ({ workload, size, setup })),
  ),
);

export const nameOf = ({ workload, size, setup }: Case) => `${workload}.${size}.${setup}`;

/** The figures of examples/clusters/two-cores.json. On another machine, calibration makes up the difference. */
export const MACHINE = {
  name: "two-cores",
  pricePerHour: 0,
  memoryGiB: 24,
  vcores: 2,
  gflops: 114,
  memoryMBps: 28_000,
  diskReadMBps: 2750,
  diskWriteMBps: 2480,
  networkMBps: 2750,
};

/** Each executor process is described as a worker with half of the machine. */
export function clusterFileOf({ driverMiB, executorMiB }: Setup): object {
  const spark = { "spark.driver.memory": `${driverMiB}m` };
  if (executorMiB === undefined) return { driver: MACHINE, workers: 0, spark };
  const { pricePerHour, name, ...figures } = MACHINE;
  const halves = Object.fromEntries(Object.entries(figures).map(([key, figure]) => [key, figure / 2]));
  return {
    driver: MACHINE,
    workers: 2,
    worker: { name: "one-core", pricePerHour, ...halves },
    spark: {
      ...spark,
      "spark.executor.instances": 2,
      "spark.executor.cores": 1,
      "spark.executor.memory": `${executorMiB}m`,
    },
  };
}
