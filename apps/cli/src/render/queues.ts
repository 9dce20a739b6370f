import { HEADINGS, partitionTitle, queuesHeadline, queueTable } from "@plancast/report";
import type { QueuesReport } from "@plancast/sdk";
import { assumptionSection, diagnosticLines } from "./diagnostics.js";
import { section, tableLines, writtenLines } from "./layout.js";
import { diffSections } from "./queues-diff.js";
import { sparkSections } from "./queues-spark.js";

const SHOWN_QUEUES = 200;

export function renderQueues(report: QueuesReport, verbose: boolean, written?: readonly string[]): string {
  const { diagnostics, edits } = report;
  const faults = diagnostics.filter(({ severity }) => severity === "error");
  const others = diagnostics.filter(({ severity }) => severity !== "error");
  return [
    ...queuesHeadline(report),
    ...writtenLines(written),
    ...section(HEADINGS.faults, diagnosticLines(faults, verbose)),
    ...section(
      "Edits",
      edits.map(({ key, value }) => `  ${key}=${value}`),
    ),
    ...diffSections(report, verbose),
    ...sparkSections(report, verbose),
    ...report.partitions.flatMap((partition) => partitionSection(report, partition, verbose)),
    ...section(HEADINGS.warnings, diagnosticLines(others, verbose)),
    ...assumptionSection(report.assumptions),
  ].join("\n");
}

function partitionSection(
  report: QueuesReport,
  partition: QueuesReport["partitions"][number],
  verbose: boolean,
): string[] {
  const isEmpty = Object.values(partition.total).every((quantity) => quantity === 0);
  if (isEmpty && !verbose) return [];
  return section(
    partitionTitle(partition),
    tableLines(queueTable(report, partition.name), verbose ? Infinity : SHOWN_QUEUES),
  );
}
