import { calibrateRuns } from "@plancast/cost-model";
import { validateRequest } from "@plancast/diagnostics";
import type { CalibrateReport, KitReport } from "@plancast/report";
import { calibrateReport } from "@plancast/report";
import { latenciesOf } from "@plancast/spark";
import { configurePlan, kitFiles, OpcodeTable, parseConfig } from "@plancast/systemds";
import { slotsOf } from "@plancast/workload";
import type * as z from "zod";
import { validateWithLogs } from "../jobs/logs-in-requests.js";
import { opcodeNamesOf, readRun } from "../jobs/read-run.js";
import type { JobOptions } from "../jobs/read-script.js";
import { joinPlugins } from "../plugins/join.js";
import { readCluster } from "../read-cluster.js";
import type { CalibrateRequest, KitRequest } from "./request.js";
import { calibrateRequestSchema, kitRequestSchema } from "./request.js";

/** Fits a profile of a cluster's machines to real runs on it. Bad input throws an `InputError`. */
export function calibrate(input: CalibrateRequest, { plugins }: JobOptions = {}): CalibrateReport {
  const request = validateWithLogs<Omit<z.output<typeof calibrateRequestSchema>, "runs">>(
    calibrateRequestSchema,
    input,
  );
  const extensions = joinPlugins(plugins);
  const cluster = readCluster(request, extensions);
  const config = request.config && parseConfig(request.config.text, request.config);
  const runs = input.runs
    .map((run) => readRun(run, extensions))
    .map((run) =>
      "plan" in run
        ? { ...run, plan: configurePlan(run.plan, config).plan }
        : { name: run.name, latencies: latenciesOf(run) },
    );
  const options = { config, plugins: [extensions], ...opcodeNamesOf(new OpcodeTable(extensions.opcodes)) };
  const report = calibrateReport(calibrateRuns(runs, cluster, options), cluster);
  return { ...report, diagnostics: [...(config?.diagnostics ?? []), ...report.diagnostics] };
}

/** Short DML programs that suit a cluster's size, and a script that runs them and keeps the consoles for `calibrate`. */
export function calibrationKit(input: KitRequest, { plugins }: JobOptions = {}): KitReport {
  const cluster = readCluster(validateRequest(kitRequestSchema, input), joinPlugins(plugins));
  const { driverHost, driverHeapBytes, workers, executors, diagnostics } = cluster;
  const workerBytesPerSecond = 1e6 * executors.machine.networkMBps;
  const network = {
    linkBytesPerSecond: Math.min(1e6 * driverHost.networkMBps, workerBytesPerSecond),
    totalBytesPerSecond: executors.nodes * workerBytesPerSecond,
  };
  const files = kitFiles({
    driverCores: driverHost.vcores,
    driverHeapBytes,
    taskSlots: slotsOf(cluster),
    executorHeapBytes: executors.count * executors.heapBytes,
    ...(workers > 0 && { network }),
  });
  return { version: 1, files, diagnostics: [...diagnostics] };
}
