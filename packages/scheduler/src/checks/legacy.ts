import { detectLegacyModes, fractionOf } from "../capacity/configured.js";
import { type DiagnosticCollector, onPartition } from "../diagnostics.js";
import { type Hierarchy, type PartitionTotals, partitionSpec, type Queue } from "../queue.js";
import { checkAbsoluteSum, isWhole, PRECISION, reportPercentSum, sumOfFractions } from "./sums.js";

const ONE_MODE = "use one mode, or set legacy-queue-mode.enabled to false";

/**
 * Reports the errors that only the legacy engine has. Absolute amounts are compared as shares of `totals`, which is
 * empty when a ResourceManager starts.
 */
export function checkLegacyModes(hierarchy: Hierarchy, totals: PartitionTotals, collector: DiagnosticCollector): void {
  for (const queue of hierarchy.queues) {
    if (queue.parent) checkOwnModes(queue, queue.parent, collector);
    // Hadoop does not check the children that it creates itself.
    const children = queue.children.filter(({ spec }) => !spec.isDynamic);
    if (children.length > 0) checkChildren({ ...queue, children }, hierarchy, totals, collector);
    const isCreating = queue.spec.autoCreation?.kind === "flexible" && children.length < queue.children.length;
    if (isCreating && detectLegacyModes(queue.children, queue.partitions).isMixed) reportMixed(queue, collector);
  }
}

function checkOwnModes(queue: Queue, parent: Queue, collector: DiagnosticCollector): void {
  const isAbsolute = (partition: string) => partitionSpec(queue, partition).capacity?.absolute !== undefined;
  for (const partition of queue.partitions) {
    const place = { setting: "capacity", partition };
    if (isAbsolute(partition) !== isAbsolute("")) {
      const message = `${queue.path} has an absolute capacity on only one of the default partition and ${partition}`;
      collector.error(queue, { ...place, code: "mixed-modes-across-labels", message, fix: ONE_MODE });
    } else if (isAbsolute(partition) && !parent.partitions.includes(partition)) {
      const message = `${queue.path} has an absolute capacity${onPartition(partition)}, and its parent has none there`;
      collector.error(queue, {
        ...place,
        code: "label-missing-in-parent",
        message,
        fix: `give ${parent.path} an absolute capacity there too`,
      });
    }
  }
}

function checkChildren(
  parent: Queue,
  { config }: Hierarchy,
  totals: PartitionTotals,
  collector: DiagnosticCollector,
): void {
  const { path, children, partitions } = parent;
  const own = detectLegacyModes([parent], partitions);
  const below = detectLegacyModes(children, partitions);
  if (own.isMixed && parent.parent) {
    const message = `${path} has different modes of capacity on its partitions`;
    collector.error(parent, { code: "mixed-modes-across-labels", setting: "capacity", message, fix: ONE_MODE });
  }
  if (below.isMixed) {
    reportMixed(parent, collector);
    return;
  }
  if (parent.parent && (own.mode === "absolute") !== (below.mode === "absolute")) {
    const message = `${path} is in ${own.mode} mode, but its children are in ${below.mode} mode`;
    collector.error(parent, { code: "absolute-under-relative", setting: "capacity", message, fix: ONE_MODE });
  }
  for (const partition of partitions) {
    if (below.mode === "percent") checkPercentSum(parent, own.mode === "percent", partition, collector);
    checkAbsoluteSum(parent, partition, config, totals, collector);
  }
}

function reportMixed(parent: Queue, collector: DiagnosticCollector): void {
  const modes = new Map(
    parent.children.map((child) => [detectLegacyModes([child], parent.partitions).mode, child.spec.name]),
  );
  const examples = [...modes].map(([mode, name]) => `${name} is in ${mode} mode`).join(", ");
  const message = `the children of ${parent.path} mix modes of capacity${modes.size > 1 ? `: ${examples}` : " across labels"}`;
  collector.error(parent, { code: "mixed-modes", setting: "queues", message, fix: ONE_MODE });
}

function checkPercentSum(parent: Queue, isPercent: boolean, partition: string, collector: DiagnosticCollector): void {
  const sum = sumOfFractions(parent, partition);
  const mustMatch = isPercent && !parent.spec.allowZeroCapacitySum;
  const own = fractionOf(parent, partition);
  if (isWhole(sum) ? !(mustMatch && own === 0) : sum <= PRECISION && !(mustMatch && own > PRECISION)) return;
  const isZeroOrWhole = isWhole(sum) || sum <= PRECISION;
  reportPercentSum(
    parent,
    partition,
    collector,
    isZeroOrWhole ? `, or set allow-zero-capacity-sum on ${parent.path}` : "",
  );
}
