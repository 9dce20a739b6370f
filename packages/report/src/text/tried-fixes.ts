import type { ForecastReport } from "../schemas/forecast.js";
import type { SimulateReport } from "../schemas/simulate.js";
import { formatMs, pluralize } from "./amounts.js";

type TriedFix = NonNullable<SimulateReport["triedFixes"]>[number];

/** A reason for waiting or a rejection, as a report gives it. */
interface Cause {
  readonly reason: string;
  readonly key?: string;
  readonly partition?: string;
}

/** What the fix for a cause gave when it was simulated. Undefined if it was not tried. */
export function triedFixLine(report: SimulateReport | ForecastReport, cause: Cause): string | undefined {
  const fix = report.triedFixes?.find(
    ({ reason, key, partition }) =>
      reason === cause.reason && key === cause.key && (cause.partition === undefined || partition === cause.partition),
  );
  if (!fix) return undefined;
  const { queue, worst } = fix;
  const subject = "total" in report ? `the mean waiting in ${queue}` : "the median run";
  const cost = worst ? `, and the p95 turnaround in ${worst.queue} ${fromTo(worst)}` : "";
  if (formatTime(fix.beforeMs) === formatTime(fix.afterMs))
    return `${changeOf(fix)} does not help: ${subject} stays at ${formatTime(fix.afterMs)}${cost}`;
  const helps = (fix.afterMs ?? Infinity) < (fix.beforeMs ?? Infinity);
  return `${changeOf(fix)} ${helps ? "takes" : "does not help: it takes"} ${subject} ${fromTo(fix)}${cost}`;
}

function changeOf({ edits, addedNodes }: TriedFix): string {
  if (addedNodes > 0) return `adding ${pluralize(addedNodes, "node")}`;
  return edits.map(({ key, value }) => (value === "" ? `removing ${key}` : `${key}=${value}`)).join(" and ");
}

const formatTime = (ms: number | null) => (ms === null ? "endless" : formatMs(ms));

function fromTo({ beforeMs, afterMs }: Pick<TriedFix, "beforeMs" | "afterMs">): string {
  return `from ${formatTime(beforeMs)} to ${formatTime(afterMs)}`;
}

/** A cause's fix and, if it was tried, what that gave, as indented lines. */
export function fixLines(report: SimulateReport | ForecastReport, cause: Cause & { readonly fix: string }): string[] {
  const tried = triedFixLine(report, cause);
  return [`  fix: ${cause.fix}`, ...(tried ? [`  tried: ${tried}`] : [])];
}
