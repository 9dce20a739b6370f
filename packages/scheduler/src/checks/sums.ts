// Whether the children's capacities add up to their parent's.
import { formatVector } from "@plancast/resources";
import { absoluteMinOf, fractionOf, sumOfAbsoluteMins } from "../capacity/configured.js";
import type { SchedulerConfig } from "../config.js";
import { type DiagnosticCollector, onPartition } from "../diagnostics.js";
import type { PartitionTotals, Queue } from "../queue.js";

/** How far the sum of sibling capacities may be from 100% before Hadoop refuses it. */
export const PRECISION = Math.fround(0.0005);
const MAX_LISTED = 8;

export const sumOfFractions = ({ children }: Queue, partition: string) =>
  children.reduce((sum, child) => Math.fround(sum + fractionOf(child, partition)), 0);

export const isWhole = (sum: number) => Math.abs(Math.fround(1 - sum)) <= PRECISION;

/** Reports percentages that do not add up to 100, or whose parent has 0. `otherFix` ends the sentence of the fix. */
export function reportPercentSum(
  parent: Queue,
  partition: string,
  collector: DiagnosticCollector,
  otherFix = "",
): void {
  const { path, children } = parent;
  const sum = sumOfFractions(parent, partition);
  const percent = Number((100 * sum).toFixed(3));
  const terms = children
    .slice(0, MAX_LISTED)
    .map((child) => `${child.spec.name} ${Number((100 * fractionOf(child, partition)).toPrecision(6))}`);
  const listed = `${terms.join(" + ")}${children.length > MAX_LISTED ? " + ..." : ""}`;
  const subject = `the capacities of the children of ${path}${onPartition(partition)} sum to ${percent}`;
  const adjust = `${percent > 100 ? "lower" : "raise"} them by ${Number(Math.abs(100 - percent).toFixed(3))} in all`;
  collector.error(parent, {
    code: "capacity-sum",
    setting: "queues",
    partition,
    message: isWhole(sum) ? `${subject}, but its own is 0` : `${subject}, not 100: ${listed}`,
    fix: (isWhole(sum) ? "give it a capacity" : adjust) + otherFix,
  });
}

export function checkAbsoluteSum(
  parent: Queue,
  partition: string,
  { types, calculator }: SchedulerConfig,
  totals: PartitionTotals,
  collector: DiagnosticCollector,
): void {
  const { path, children } = parent;
  const min = absoluteMinOf(parent, partition);
  const asked = sumOfAbsoluteMins(children, partition, types);
  if (!min || calculator.compare(totals.get(partition) ?? types.none, min, asked) >= 0) return;
  const sum = formatVector(types, asked);
  collector.error(parent, {
    code: "children-exceed-parent",
    setting: "capacity",
    partition,
    message: `the children of ${path}${onPartition(partition)} ask for ${sum}, but ${path} has only ${formatVector(types, min)}`,
    fix: "raise the parent's capacity, or lower the children's",
  });
}
