import { formatBytes, formatDollars, formatSeconds } from "../format.js";
import { asFlags, type OptionStyle } from "../options.js";
import type { EstimateReport } from "../schemas/estimate.js";
import { disksText, listFullDisks } from "./disks.js";
import { historyLines } from "./history.js";
import {
  bytesPart,
  endlessLines,
  executorsText,
  gateLines,
  joinNonZero,
  launchText,
  rangeLine,
  resourceSecondsText,
  unknownWorkClause,
} from "./job.js";
import type { Advice, Overview } from "./layout.js";
import { driverLine } from "./log.js";
import { activityOf, bottleneckLines, type InstructionPosition, shortfallText } from "./plan.js";

/**
 * The first lines of an estimate: the time and cost, their range, each gate, and the bottleneck. `style` words the
 * options that they name.
 *
 * @example
 * console.log(estimateHeadline(estimateReportSchema.parse(JSON.parse(storedJson))).join("\n"));
 */
export function estimateHeadline(report: EstimateReport, style: OptionStyle = asFlags): string[] {
  const optionOf = (name: string) => style({ name, values: [] });
  const unpriced = `For dollars, name the machine with ${optionOf("loggedMachine")}, or give a cluster file with ${optionOf("cluster")}.`;
  if (report.endless) return [...endlessLines(report.endless), ...gateLines(report.gates)];
  const run = report.kind === "event-log" ? report.application : undefined;
  const isLowerBound =
    run !== undefined && (run.outcome ?? (run.complete ? "succeeded" : "incomplete")) !== "succeeded";
  const isPriced = report.kind === "plan" || report.isPriced !== false;
  return [
    ...(run?.outcome === "failed" ? [`This run failed: ${run.failure}`] : []),
    answerLine(report, isLowerBound, isPriced),
    rangeLine(report.range),
    ...historyLines(report.history),
    ...(isPriced || !run ? [] : [unpriced]),
    ...gateLines(report.gates),
    ...(report.kind === "plan" ? bottleneckLines(report) : report.kind === "event-log" ? [driverLine(report)] : []),
  ];
}

function answerLine(
  { kind, fits, seconds, dollars, cluster, unknown, disks, resourceSeconds }: EstimateReport,
  isLowerBound: boolean,
  isPriced: boolean,
): string {
  const { driver, workers, worker } = cluster;
  const machines = worker ? `${driver} with ${workers} x ${worker}` : driver;
  const time = formatSeconds(seconds);
  const cost = formatDollars(dollars);
  const bound = isLowerBound ? "at least " : "";
  const lacking = disks?.some(({ verdict }) => verdict === "short") ? "room" : "memory";
  if (!isPriced) {
    const hoursOf = (amount = 0) =>
      Number((amount / 3600).toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 6 });
    const where = kind === "runs" ? machines : "the log's own cluster";
    const held = `${hoursOf(resourceSeconds.vcores)} vcore-hours and ${hoursOf((resourceSeconds["memory-mb"] ?? 0) / 1024)} GiB-hours`;
    return fits
      ? `Takes ${bound}${time} and holds ${bound}${held} on ${where}.`
      : `With enough ${lacking} it would take ${bound}${time} and hold ${bound}${held} on ${where}.`;
  }
  return fits
    ? `Takes ${bound}${time} and costs ${bound}${cost} on ${machines}${unknownWorkClause(unknown)}.`
    : `With enough ${lacking} it would take ${bound}${time} and cost ${bound}${cost} on ${machines}${unknownWorkClause(unknown)}.`;
}

/** The cluster's driver, executors and disks, what the job does on them, and the bill. */
export function clusterOverview(report: EstimateReport): Overview {
  const { cluster, bill, resourceSeconds } = report;
  const { driverHeapBytes } = cluster;
  const activity: { driver?: string; spark?: string } =
    report.kind === "plan"
      ? activityOf(report)
      : { spark: joinNonZero([bytesPart("spilled", (report.kind === "event-log" && report.spilledBytes) || 0)]) };
  const charged = (item: string, dollars: number) => [dollars, `${item} ${formatDollars(dollars)}`] as const;
  return [
    ["driver", [`heap of ${formatBytes(driverHeapBytes)}`, activity.driver].filter(Boolean).join(", ")],
    ["executors", executorsText(cluster)],
    ["Spark", activity.spark ?? ""],
    ["disks", disksText(report.disks)],
    ["holds", resourceSecondsText(resourceSeconds)],
    ["launch", launchText(bill)],
    [
      "bill",
      joinNonZero([
        [
          bill.machineDollars,
          `machines ${formatDollars(bill.machineDollars)} for ${formatSeconds(bill.billedSeconds)}`,
        ],
        charged(`${bill.billing.toUpperCase()} fee`, bill.serviceFeeDollars),
        charged("storage", bill.storageDollars),
      ]),
    ],
  ];
}

/** A lack of memory or of disk space. */
export interface Shortage extends Advice {
  /** If false, the shortage rests on an assumption, and the job still counts as fitting. */
  readonly isCertain: boolean;
  /** The instruction that lacks memory. Absent for a disk, and for an event log. */
  readonly instruction?: InstructionPosition;
}

/** What the job is short of: memory for instructions first, then disk space. */
export function listShortages(report: EstimateReport): Shortage[] {
  const ofMemory = (report.kind === "plan" ? report.shortfalls : []).map((shortfall) => ({
    isCertain: shortfall.certain,
    message: shortfallText(shortfall),
    fix: shortfall.fix,
    instruction: shortfall,
  }));
  const ofHeap =
    report.kind === "event-log" && report.shortage ? [{ ...report.shortage, isCertain: report.shortage.certain }] : [];
  const ofFailure = report.history?.shortage ? [{ ...report.history.shortage, isCertain: true }] : [];
  return [...ofMemory, ...ofHeap, ...ofFailure, ...listFullDisks(report.disks)];
}
