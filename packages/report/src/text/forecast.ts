import { formatDollars, formatSeconds } from "../format.js";
import type { ForecastReport } from "../schemas/forecast.js";
import { formatPercent, formatProbability, formatSignedSeconds, pluralize } from "./amounts.js";
import { historyLines } from "./history.js";
import { endlessLines, gateLines, rangeLine, resourceSecondsText } from "./job.js";
import type { Overview, TextTable } from "./layout.js";
import { fixLines, triedFixLine } from "./tried-fixes.js";

const formatFinish = (seconds: number | null) => (seconds === null ? "never" : formatSeconds(seconds));

/** The first lines of a forecast: when the job finishes, the limit that delays it most, the range and each gate. */
export function forecastHeadline(report: ForecastReport): string[] {
  const { fits, unknown, endless } = report;
  if (endless) return [...endlessLines(endless), ...gateLines(report.gates)];
  return [
    ...(fits ? [] : ["Does not fit in memory or on disk; plancast estimate says where. With enough room:"]),
    ...answer(report),
    ...spread(report),
    ...(report.range ? [rangeLine(report.range)] : []),
    ...historyLines(report.history),
    ...gateLines(report.gates),
    ...(unknown.length > 0
      ? [`The time leaves out ${pluralize(unknown.length, "unknown instruction")}; plancast estimate lists them.`]
      : []),
  ];
}

function answer(report: ForecastReport): string[] {
  const { queue, state, problem, seconds, waitSeconds, dollars, binding, approximate } = report;
  const where = queue === null ? "" : ` in ${queue}`;
  if (problem)
    return [
      `The job is ${state}${where}: ${problem.message}.`,
      ...fixLines(report, { ...problem, reason: problem.code }),
    ];
  return [
    `Finishes${where} after ${approximate ? "roughly " : ""}${formatFinish(seconds)}, of which it waits ${formatFinish(waitSeconds)}, and costs ${formatDollars(dollars ?? 0)}.`,
    ...report.assumptions.filter(({ kind }) => kind === "nodes").map(({ message }) => `This assumes that ${message}.`),
    ...(binding
      ? [`Binding limit: ${binding.reason}; ${binding.message}.`, ...fixLines(report, binding)]
      : ["No limit holds it up."]),
    ...report.delays
      .filter(
        (delay) => !(delay.reason === binding?.reason && delay.key === binding.key) && triedFixLine(report, delay),
      )
      .flatMap((delay) => [`Also, ${delay.message}.`, ...fixLines(report, delay)]),
  ];
}

function spread({ runs, p90Seconds }: ForecastReport): string[] {
  if (runs.length < 2 || runs.every(({ seconds }) => seconds === null)) return [];
  return [
    `That is the median of ${runs.length} runs. If the job itself takes as long as estimated, the p90 is ${formatFinish(p90Seconds)}.`,
  ];
}

/** The forecast for each queue that was tried, the best first. */
export function queueForecastTable(queues: Readonly<ForecastReport["queues"]>): TextTable {
  const rows = queues.map(({ queue, seconds, p90Seconds, waitSeconds, odds, dollars, binding, problem, state }) => [
    queue ?? "",
    formatFinish(seconds),
    formatFinish(p90Seconds),
    waitSeconds === null ? "" : formatSeconds(waitSeconds),
    dollars === null ? "" : formatDollars(dollars),
    odds === undefined ? "" : formatProbability(odds),
    problem ? `${state}: ${problem.code}` : (binding?.reason ?? ""),
  ]);
  const head = ["queue", "median", "p90", "wait", "cost", queues[0]?.odds === undefined ? "" : "odds", "binding limit"];
  return { alignment: "lrrrrrl", head, rows };
}

/** When and by whom the job is submitted, and what it holds. Empty if the job does not finish. */
export function forecastOverview({
  state,
  user,
  executors,
  preemptions,
  resourceSeconds,
  cluster,
  submittedMs,
}: ForecastReport): Overview {
  if (state !== "finished") return [];
  const each = cluster.executors ? `, each with ${pluralize(cluster.executors.cores, "core")}` : "";
  return [
    [
      "submitted",
      `at ${formatSeconds(submittedMs / 1000)}, by ${user ?? "an anonymous user with no other applications; ACLs and mappings are not applied"}`,
    ],
    [
      "executors",
      executors.wanted === 0
        ? "none; it is one container"
        : `${executors.granted} of ${executors.wanted} at once${each}${preemptions > 0 ? `; ${pluralize(preemptions, "container")} preempted` : ""}`,
    ],
    ["holds", `${resourceSecondsText(resourceSeconds)}, priced as a share of ${cluster.worker ?? cluster.driver}`],
  ];
}

/** The job's own time and each delay, which add up to the forecast. It has no rows if the job does not finish. */
export function delayTable({ seconds: totalSeconds, estimatedSeconds, delays }: ForecastReport): TextTable {
  const own = {
    seconds: estimatedSeconds,
    reason: "the job",
    cause: "as estimated, with all its executors from the start",
  };
  const parts = [
    own,
    ...delays.map(({ seconds, reason, key, message }) => ({ seconds, reason, cause: key ?? message })),
  ];
  const rows =
    totalSeconds === null
      ? []
      : parts.map(({ seconds, reason, cause }) => [
          formatSignedSeconds(seconds),
          formatPercent(seconds, totalSeconds),
          reason,
          cause,
        ]);
  return { alignment: "rrll", head: ["time", "share", "reason", "cause"], rows };
}
