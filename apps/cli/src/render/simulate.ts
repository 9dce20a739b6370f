import {
  beforeAfterLine,
  beforeAfterTable,
  changedKeyTable,
  formatMs,
  formatPercent,
  HEADINGS,
  listUnfinished,
  listWaiting,
  queueAndUserTables,
  recordedWaitTable,
  simulationHeadline,
  waitAdviceLines,
  waitTable,
} from "@plancast/report";
import type { SimulateReport } from "@plancast/sdk";
import { assumptionSection, diagnosticLines } from "./diagnostics.js";
import { adviceLines, firstOf, rowLines, section, table, tableLines } from "./layout.js";

const LEVELS = " .:-=+*#%@";
const CHART_WIDTH = 60;

export function renderSimulation(report: SimulateReport, verbose: boolean): string {
  const notes = diagnosticLines(report.diagnostics, verbose);
  if (!report.ok) return [...simulationHeadline(report), ...notes].join("\n");
  const limit = (count: number) => (verbose ? Infinity : count);
  const { before, waiting = [] } = report;
  const isBacklogged = waiting.length > 0;
  const { queues, users } = queueAndUserTables(report);
  return [
    ...simulationHeadline(report),
    ...section(HEADINGS.waiting, firstOf(listWaiting(report), limit(5), adviceLines)),
    ...section("What really happened, as median / p95", tableLines(recordedWaitTable(report), limit(8))),
    ...section(HEADINGS.changedKeys, tableLines(changedKeyTable(report.changedKeys), limit(20))),
    ...section(
      HEADINGS.beforeAfter,
      before
        ? [...tableLines(beforeAfterTable(before, report), limit(16)), `  ${beforeAfterLine(before, report)}`]
        : [],
    ),
    ...section(HEADINGS.unfinished, firstOf(listUnfinished(report), limit(5), adviceLines)),
    ...section(`Why applications wait${isBacklogged ? " in the replay" : ""}, summed over all of them`, [
      ...rowLines(waitTable(report), limit(6)),
      // The replay lacks the applications that wait, so its advice would mislead.
      ...(isBacklogged ? [] : waitAdviceLines(report).map((line) => `  ${line}`)),
    ]),
    ...section("Queues, as median / p95", tableLines(queues, limit(15))),
    ...section("Users, as median / p95", tableLines(users, limit(8))),
    ...section("Utilization", utilization(report)),
    ...assumptionSection(report.assumptions),
    ...section(HEADINGS.notes, notes),
  ].join("\n");
}

function utilization({ utilization: { mean, periods }, startMs, endMs }: SimulateReport): string[] {
  const width = Math.min(CHART_WIDTH, periods.length);
  const chart = (type: string) =>
    Array.from({ length: width }, (_, column) => {
      const some = periods.slice(
        Math.floor((column * periods.length) / width),
        Math.floor(((column + 1) * periods.length) / width),
      );
      const share = some.reduce((sum, period) => sum + (period[type] ?? 0), 0) / some.length;
      return LEVELS[Math.min(LEVELS.length - 1, Math.ceil(share * (LEVELS.length - 1)))];
    }).join("");
  const rows = Object.entries(mean).map(([type, share]) => [type, formatPercent(share, 1), `|${chart(type)}|`]);
  return width === 0
    ? []
    : table("lrl", [...rows, ["", "", `over ${formatMs(endMs - startMs)}; "${LEVELS.trim()}" runs up to full`]]);
}
