import { type ForecastReport, formatDollars, formatSeconds } from "@plancast/sdk";
import { gateLines, heldText, jobAssumptionSection, rangeLine } from "./job.js";
import { counted, firstOf, percent, section, table } from "./layout.js";
import { assumptionSection, diagnosticLines } from "./shared-cluster.js";

const formatFinish = (seconds: number | null) => (seconds === null ? "never" : formatSeconds(seconds));

export function renderForecast(report: ForecastReport, verbose: boolean): string {
  const { fits, queues, unknown } = report;
  return [
    ...(fits ? [] : ["Does not fit in memory; plancast estimate says where. With enough memory:"]),
    ...answer(report),
    ...spread(report),
    ...(report.range ? [rangeLine(report.range)] : []),
    ...gateLines(report.gates),
    ...(unknown.length > 0
      ? [`The time leaves out ${counted(unknown.length, "unknown instruction")}; plancast estimate lists them.`]
      : []),
    ...section("Where the time goes", delays(report)),
    ...section("Queues, the best first", queues.length > 1 ? firstOf(queues, verbose ? Infinity : 10, queueTable) : []),
    ...section("The job", job(report)),
    ...jobAssumptionSection(report.assumptions, verbose),
    ...assumptionSection(report.queueAssumptions, "Assumed of the scheduler"),
    ...section("Notes", diagnosticLines(report.diagnostics, verbose)),
  ].join("\n");
}

function answer({
  queue,
  state,
  problem,
  seconds,
  waitSeconds,
  dollars,
  binding,
  approximate,
}: ForecastReport): string[] {
  const where = queue === null ? "" : ` in ${queue}`;
  if (problem) return [`The job is ${state}${where}: ${problem.message}.`, `  fix: ${problem.fix}`];
  return [
    `Finishes${where} after ${approximate ? "roughly " : ""}${formatFinish(seconds)}, of which it waits ${formatFinish(waitSeconds)}, and costs ${formatDollars(dollars ?? 0)}.`,
    ...(binding
      ? [`Binding limit: ${binding.reason}; ${binding.message}.`, `  fix: ${binding.fix}`]
      : ["No limit holds it up."]),
  ];
}

function spread({ runs, p90Seconds, odds, gates }: ForecastReport): string[] {
  if (runs.length < 2 || runs.every(({ seconds }) => seconds === null)) return [];
  const limit = gates.find(({ name }) => name === "maxSeconds")?.limit ?? 0;
  const chance = odds === undefined ? "" : `, and ${percent(odds, 1)} finish within ${formatSeconds(limit)}`;
  return [`That is the median of ${runs.length} runs. The p90 is ${formatFinish(p90Seconds)}${chance}.`];
}

function delays({ seconds: total, estimateSeconds, delays }: ForecastReport): string[] {
  if (total === null) return [];
  const row = (seconds: number, ...texts: string[]) => [
    `${seconds < 0 ? "-" : ""}${formatSeconds(Math.abs(seconds))}`,
    percent(seconds, total),
    ...texts,
  ];
  return table("rrll", [
    row(estimateSeconds, "the job", "as estimated, with all its executors from the start"),
    ...delays.map(({ seconds, reason, key, message }) => row(seconds, reason, key ?? message)),
  ]);
}

function queueTable(queues: Readonly<ForecastReport["queues"]>): string[] {
  const rows = queues.map(({ queue, seconds, p90Seconds, waitSeconds, odds, dollars, binding, problem, state }) => [
    queue ?? "",
    formatFinish(seconds),
    formatFinish(p90Seconds),
    waitSeconds === null ? "" : formatSeconds(waitSeconds),
    dollars === null ? "" : formatDollars(dollars),
    odds === undefined ? "" : percent(odds, 1),
    problem ? `${state}: ${problem.code}` : (binding?.reason ?? ""),
  ]);
  return table("lrrrrrl", [
    ["queue", "median", "p90", "wait", "cost", queues[0]?.odds === undefined ? "" : "odds", "binding limit"],
    ...rows,
  ]);
}

function job({ state, user, executors, preemptions, resourceSeconds, cluster, submittedMs }: ForecastReport): string[] {
  if (state !== "finished") return [];
  const each = cluster.executors ? `, each with ${counted(cluster.executors.cores, "core")}` : "";
  return table("ll", [
    [
      "submitted",
      `at ${formatSeconds(submittedMs / 1000)}, by ${user ?? "a user with nothing else running, whom no ACL or mapping concerns"}`,
    ],
    [
      "executors",
      executors.wanted === 0
        ? "none; it is one container"
        : `${executors.granted} of ${executors.wanted} at once${each}${preemptions > 0 ? `; ${counted(preemptions, "container")} preempted` : ""}`,
    ],
    ["holds", `${heldText(resourceSeconds)}, priced as a share of ${cluster.worker ?? cluster.driver}`],
  ]);
}
