import { clusterFacts } from "@plancast/phrases";
import type { EstimateReport } from "@plancast/sdk";
import { facts, firstOf, section, table } from "./layout.js";

export function jobAssumptionSection(
  assumptions: readonly { flag?: string; message: string }[],
  verbose: boolean,
): string[] {
  return section(
    "Assumptions, each with the flag that overrides it",
    firstOf(assumptions, verbose ? Infinity : 10, (shown) =>
      table(
        "ll",
        shown.map(({ flag = "", message }) => [flag, message]),
      ),
    ),
  );
}

export function clusterLines(report: EstimateReport, verbose: boolean): string[] {
  return [
    ...facts(clusterFacts(report)),
    ...firstOf(report.cluster.derived, verbose ? Infinity : 3, (shown) =>
      shown.map(({ key, value, reason }) => `  derived ${key} = ${value}: ${reason}`),
    ),
  ];
}
