import { formatBytes, formatSeconds, type LogEstimateReport } from "@plancast/sdk";
import { answerLine, clusterLines, gateLines, jobAssumptionSection, listed, moved, rangeLine } from "./job.js";
import { bar, counted, facts, formatCount, percent, section, table } from "./layout.js";

const MAX_NAME_LENGTH = 40;
/** A stage is called skewed when its longest task is this many times its median one, and holds it up. */
const NOTABLE_SKEW = 3;

export function renderLogEstimate(report: LogEstimateReport, verbose: boolean): string {
  const { seconds, driverSeconds, floorSeconds, application } = report;
  return [
    answerLine(report, !application.complete),
    rangeLine(report.range),
    ...gateLines(report.gates),
    `The driver works alone for ${formatSeconds(driverSeconds)}, ${percent(driverSeconds, seconds)} of the time. No number of executors beats ${formatSeconds(floorSeconds)}.`,
    ...skewLine(report),
    ...section("With other executors", scaling(report)),
    ...section("Longest stages", stages(report)),
    ...section("The logged run", loggedRun(application)),
    ...section("Cluster", clusterLines(report, verbose)),
    ...jobAssumptionSection(report.assumptions, verbose),
  ].join("\n");
}

function skewLine({ stages, seconds: total }: LogEstimateReport): string[] {
  const stage = stages.find(
    ({ skew, longestTaskSeconds, seconds }) =>
      skew >= NOTABLE_SKEW && longestTaskSeconds > Math.max(seconds / 2, total / 20),
  );
  if (!stage) return [];
  const cause =
    stage.recordSkew >= NOTABLE_SKEW / 2
      ? `and one reads ${formatCount(stage.recordSkew)}x the median's records`
      : "although the records are spread evenly";
  return [`Skew: the longest task of stage ${stage.id} takes ${formatCount(stage.skew)}x the median, ${cause}.`];
}

function scaling({ scaling, taskSeconds, slots: own }: LogEstimateReport): string[] {
  const longest = Math.max(...scaling.map(({ seconds }) => seconds));
  const rows = scaling.map(({ executors, slots, seconds }) => [
    executors === undefined ? "local" : formatCount(executors),
    formatCount(slots),
    formatSeconds(seconds),
    percent(taskSeconds, slots * seconds),
    `${bar(seconds, longest)}${slots === own ? " this cluster" : ""}`,
  ]);
  return table("rrrrl", [["executors", "slots", "time", "busy"], ...rows]);
}

function stages({ stages }: LogEstimateReport): string[] {
  const bytes = (amount: number) => (amount > 0 ? formatBytes(amount) : "");
  const rows = stages.map((stage) => [
    formatSeconds(stage.seconds),
    formatCount(stage.tasks),
    formatSeconds(stage.longestTaskSeconds),
    `${stage.skew.toFixed(1)}x`,
    bytes(stage.shuffledBytes),
    bytes(stage.spilledBytes),
    `${stage.id} ${stage.name.split("\n")[0]?.slice(0, MAX_NAME_LENGTH)}`,
  ]);
  return rows.length > 0
    ? table("rrrrrrl", [["time", "tasks", "longest", "skew", "shuffled", "spilled", "stage"], ...rows])
    : [];
}

function loggedRun(run: LogEstimateReport["application"]): string[] {
  const { name, sparkVersion, seconds, slots, replayedSeconds, jobs, stages, tasks, failedTasks } = run;
  const spent = (on: string, part: number) => [part, `${formatSeconds(part)} ${on}`] as const;
  const rows = [
    ["name", `${name}${sparkVersion ? `, on Spark ${sparkVersion}` : ""}`],
    [
      "took",
      `${formatSeconds(seconds)} on ${counted(slots, "slot")}${replayedSeconds === undefined ? "" : `, and ${formatSeconds(replayedSeconds)} when replayed on them`}`,
    ],
    [
      "ran",
      `${counted(jobs, "job")}, ${counted(stages, "stage")}, ${counted(tasks, "task")}${failedTasks > 0 ? `, of which ${failedTasks} failed` : ""}`,
    ],
    [
      "data",
      listed([moved("read", run.inputBytes), moved("shuffled", run.shuffledBytes), moved("spilled", run.spilledBytes)]),
    ],
    [
      "tasks spent",
      listed([
        spent("collecting garbage", run.garbageCollectionSeconds),
        spent("waiting for shuffled data", run.fetchWaitSeconds),
      ]),
    ],
  ];
  return facts(rows);
}
