import { formatBytes, formatDollars, formatSeconds, type OptimizeReport } from "@plancast/sdk";
import { frontierLines } from "./frontier.js";
import { gateLines, jobAssumptionSection, rangeLine } from "./job.js";
import { counted, facts, firstOf, section, table } from "./layout.js";

const CHANGE_NAMES: Record<OptimizeReport["runnersUp"][number]["change"], string> = {
  driver: "another driver",
  "less-driver-memory": "less driver memory",
  worker: "other workers",
  "fewer-workers": "fewer workers",
  "more-workers": "more workers",
  "single-machine": "one machine",
  cluster: "a cluster",
};

const figures = ({ seconds, dollars }: { seconds: number; dollars: number }) =>
  `${formatSeconds(seconds)}, ${formatDollars(dollars)}`;

export function renderOptimize(
  report: OptimizeReport,
  { folder, verbose }: { folder?: string; verbose: boolean },
): string {
  const { best, failure, gates, nearest, runnersUp, sensitivity, unknown } = report;
  const bound = unknown.length > 0 ? "at least " : "";
  return [
    best
      ? `Best for ${goalText(report.goal)}: ${best.label}. It takes ${bound}${formatSeconds(best.seconds)} and costs ${bound}${formatDollars(best.dollars)}.`
      : `No cluster qualifies: ${failure}.`,
    ...(best ? [rangeLine(best.range)] : []),
    ...gateLines(gates.filter(({ verdict }) => verdict !== "met")),
    searchedLine(report),
    ...section(
      "Nearest, each with the flags that let it qualify",
      table(
        "lll",
        nearest.map((each) => [each.label, figures(each), each.flags]),
      ),
    ),
    ...section(
      "Unknown, and left out of the time",
      firstOf(unknown, verbose ? Infinity : 5, (shown) =>
        shown.map(({ opcode, reason, fix }) => `  ${opcode}: ${reason}; ${fix}`),
      ),
    ),
    ...section("Frontier: nothing allowed is both faster and cheaper than these", frontierLines(report, verbose)),
    ...section(
      "Runners-up",
      runnersUp.flatMap((each) => [
        `  ${each.label} (${each.change === "driver" && !each.cluster.workers ? "another machine" : CHANGE_NAMES[each.change]}): ${figures(each)}`,
        `    ${each.reason}`,
      ]),
    ),
    ...section(
      "If the assumptions are off",
      table(
        "ll",
        sensitivity.map(({ scenario, message }) => [scenario, message]),
      ),
    ),
    ...section("Launch", launchLines(report, folder)),
    ...jobAssumptionSection(report.assumptions, verbose),
  ].join("\n");
}

function goalText({ objective, timeWeight = 0, maxSeconds, maxDollars }: OptimizeReport["goal"]): string {
  const least = { dollars: "the least cost", seconds: "the least time", weighted: `a time weight of ${timeWeight}` }[
    objective
  ];
  const limits = [
    maxSeconds !== undefined && formatSeconds(maxSeconds),
    maxDollars !== undefined && formatDollars(maxDollars),
  ].filter(Boolean);
  return limits.length > 0 ? `${least} within ${limits.join(" and ")}` : least;
}

function searchedLine({ searched: { clusters, machines, plans } }: OptimizeReport): string {
  return `Searched ${counted(clusters, "cluster")} of ${counted(machines, "machine type")}${plans ? `, with ${counted(plans, "different plan")}` : ""}.`;
}

function launchLines({ launch, resolved, bill, searched }: OptimizeReport, folder: string | undefined): string[] {
  if (!launch || !resolved || !bill) return [];
  const { executors, driverHeapBytes } = resolved;
  const names = Object.keys(launch.files).join(", ");
  return [
    ...facts([
      ["driver", `heap of ${formatBytes(driverHeapBytes)}`],
      [
        "executors",
        executors
          ? `${executors.count}, each with ${counted(executors.cores, "core")} and ${formatBytes(executors.heapBytes)}`
          : "",
      ],
      ["launch", bill.launchSeconds > 0 ? `${formatSeconds(bill.launchSeconds)}, billed but not part of the time` : ""],
      ["prices", searched.source],
      ["files", folder === undefined ? `--out FOLDER writes ${names}` : `wrote ${names} to ${folder}`],
    ]),
    "",
    `  ${launch.sparkSubmit.replaceAll(" --conf ", " \\\n    --conf ")} \\\n    ${launch.mode ? `SystemDS.jar -f SCRIPT -exec ${launch.mode}` : "YOUR_JOB"}`,
  ];
}
