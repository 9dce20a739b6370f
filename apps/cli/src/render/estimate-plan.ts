import { formatBytes, formatSeconds, type PlanEstimateReport } from "@plancast/sdk";
import { answerLine, clusterLines, gateLines, jobAssumptionSection, listed, moved, rangeLine } from "./job.js";
import { bar, counted, firstOf, formatCount, percent, section, table } from "./layout.js";

type Located = Pick<PlanEstimateReport["unknown"][number], "lines" | "function" | "planLine">;

const COMPONENT_NAMES = { compute: "compute", memory: "memory", io: "I/O", network: "network", latency: "latency" };

export function renderPlanEstimate(
  report: PlanEstimateReport,
  { file, verbose }: { file?: string; verbose: boolean },
): string {
  const limit = (count: number) => (verbose ? Infinity : count);
  const { shortfalls, unknown, assumptions } = report;
  const [certain, doubtful] = [shortfalls.filter((each) => each.certain), shortfalls.filter((each) => !each.certain)];
  const shortfallLines = (some: PlanEstimateReport["shortfalls"]) =>
    firstOf(some, limit(2), (shown) => shown.flatMap((each) => shortfall(each, file)));
  return [
    ...(report.fits ? [] : ["Does not fit.", ...shortfallLines(certain), ""]),
    answerLine(report, unknown.length > 0),
    rangeLine(report.range),
    ...gateLines(report.gates),
    bottleneck(report),
    ...section(
      "Unknown, and left out of the time",
      firstOf(unknown, limit(5), (shown) =>
        shown.flatMap((each) => [`  ${place(each, file)}: ${each.reason}`, `    fix: ${each.fix}`]),
      ),
    ),
    ...section("May not fit", shortfallLines(doubtful)),
    ...section("Where the time goes", split(report)),
    ...section("Costliest instructions", instructions(report)),
    ...section("Cluster", clusterLines(report, verbose, activity(report))),
    ...jobAssumptionSection(assumptions, verbose),
  ].join("\n");
}

function bottleneck({ bottleneck, split, seconds, instructions }: PlanEstimateReport): string {
  const [largest] = instructions.toSorted((a, b) => b.split[bottleneck] - a.split[bottleneck]);
  const share = `Bottleneck: ${COMPONENT_NAMES[bottleneck]}, ${percent(split[bottleneck], seconds)} of the time`;
  if (!largest || largest.split[bottleneck] < split[bottleneck] / 2) return `${share}.`;
  return `${share}, mostly in ${[largest.opcode, scriptLines(largest)].filter(Boolean).join(" at ")}.`;
}

function split({ split, seconds }: PlanEstimateReport): string[] {
  const rows = Object.entries(COMPONENT_NAMES).map(([component, name]) => {
    const part = split[component as keyof typeof COMPONENT_NAMES];
    return [name, formatSeconds(part), percent(part, seconds), bar(part, seconds)];
  });
  return table("lrrl", rows);
}

function instructions({
  instructions,
  otherInstructionSeconds,
  startUpSeconds,
  seconds,
}: PlanEstimateReport): string[] {
  const timed = (part: number) => [formatSeconds(part), percent(part, seconds)];
  return table("rrrlll", [
    ["time", "share", "runs", "instruction", "script", "operands"],
    ...instructions.map((each) => [
      ...timed(each.seconds),
      formatCount(each.runs),
      each.opcode,
      scriptLines(each),
      each.operands,
    ]),
    ...(otherInstructionSeconds > 0 ? [[...timed(otherInstructionSeconds), "", "all others"]] : []),
    [...timed(startUpSeconds), "", "start-up"],
  ]);
}

function activity({ activity }: PlanEstimateReport) {
  const { jobs, stages, tasks } = activity;
  const spark = listed([
    [jobs, `${counted(jobs, "job")}, ${counted(stages, "stage")}, ${counted(tasks, "task")}`],
    moved("shuffled", activity.shuffledBytes),
    moved("broadcast", activity.broadcastBytes),
    moved("collected", activity.collectedBytes),
    moved("spilled", activity.spilledBytes),
  ]);
  return { spark, driver: listed([moved("evicted to disk", activity.evictedBytes)]) };
}

function shortfall(each: PlanEstimateReport["shortfalls"][number], file: string | undefined): string[] {
  const { opcode, operands, neededBytes, availableBytes, where, fix } = each;
  const heap = `${where === "driver" ? "the driver's" : "an executor's"} heap is ${formatBytes(availableBytes)}`;
  return [
    `  ${place(each, file)}: ${opcode} needs ${formatBytes(neededBytes)} for ${operands}, and ${heap}`,
    `    fix: ${fix}`,
  ];
}

function scriptLines({ lines, function: name }: Located): string {
  const span = lines && (lines[0] === lines[1] ? `line ${lines[0]}` : `lines ${lines[0]}-${lines[1]}`);
  return [span, name].filter(Boolean).join(" of ");
}

function place(located: Located, file: string | undefined): string {
  const script = scriptLines(located);
  return [file, located.planLine].filter((part) => part !== undefined).join(":") + (script && ` (script ${script})`);
}
