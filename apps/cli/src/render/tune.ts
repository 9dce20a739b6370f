import { HEADINGS, tuningHeadline, tuningTables } from "@plancast/report";
import type { TuneReport } from "@plancast/sdk";
import { assumptionSection, diagnosticLines } from "./diagnostics.js";
import { section, tableLines, writtenLines } from "./layout.js";

export function renderTuning(report: TuneReport, verbose: boolean, written?: readonly string[]): string {
  const { edits, goals, queues } = tuningTables(report);
  return [
    ...tuningHeadline(report),
    ...writtenLines(written),
    ...section("Edits", tableLines(edits)),
    ...section("Goals", tableLines(goals)),
    ...section("Turnaround, as p95", tableLines(queues, verbose ? Infinity : 20)),
    ...assumptionSection(report.assumptions),
    ...section(HEADINGS.notes, diagnosticLines(report.diagnostics, verbose)),
  ].join("\n");
}
