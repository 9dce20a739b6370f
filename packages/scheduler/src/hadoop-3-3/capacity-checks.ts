// The capacities that Hadoop 3.3.6 refuses. The rules are those of its `ParentQueue` and `CSQueueUtils`.
import { absoluteMinOf, ceilingFractionOf, fractionOf } from "../capacity/configured.js";
import { checkAbsoluteSum, isWhole, reportPercentSum, sumOfFractions } from "../checks/sums.js";
import { DEFAULT_PARTITION } from "../config.js";
import { type DiagnosticCollector, onPartition } from "../diagnostics.js";
import { type Hierarchy, type PartitionTotals, partitionSpec, type Queue, selfAndAncestors } from "../queue.js";

const ONE_MODE = "use percentages or absolute amounts throughout";

/** Absolute amounts are compared as shares of `totals`, which is empty when a ResourceManager starts. */
export function checkCapacitiesIn33(
  hierarchy: Hierarchy,
  totals: PartitionTotals,
  collector: DiagnosticCollector,
): void {
  for (const queue of hierarchy.queues.filter(({ spec }) => !spec.isDynamic)) {
    const parent = { ...queue, children: queue.children.filter(({ spec }) => !spec.isDynamic) };
    checkTemplate(queue, collector);
    for (const partition of queue.partitions) {
      if (queue.parent) checkMode(queue, partition, collector);
      checkCeiling(queue, partition, collector);
      if (parent.children.length === 0) continue;
      checkPercentSum(parent, partition, collector);
      checkAbsoluteSum(parent, partition, hierarchy.config, totals, collector);
    }
  }
}

const isAbsolute = (queue: Queue, partition = DEFAULT_PARTITION) => absoluteMinOf(queue, partition) !== undefined;

function checkMode(queue: Queue, partition: string, collector: DiagnosticCollector): void {
  const { path, parent } = queue;
  const refuse = (code: string, message: string, fix: string) =>
    collector.error(queue, { code, setting: "capacity", partition, message, fix });
  if (partitionSpec(queue, partition).capacity?.weight !== undefined)
    refuse("weight-not-supported", `${path} has a weight, which Hadoop 3.3.6 refuses`, "give a percentage");
  if (isAbsolute(queue, partition) !== isAbsolute(queue)) {
    const message = `${path} has an absolute capacity on only one of the default partition and ${partition}`;
    refuse("mixed-modes-across-labels", message, ONE_MODE);
  }
  if (partition === DEFAULT_PARTITION && parent?.parent && isAbsolute(parent) !== isAbsolute(queue))
    refuse("absolute-under-relative", `only one of ${parent.path} and ${path} has an absolute capacity`, ONE_MODE);
}

function checkCeiling(queue: Queue, partition: string, collector: DiagnosticCollector): void {
  const shareBy = (fractionOfOne: typeof fractionOf) =>
    selfAndAncestors(queue).reduceRight(
      (share, member) =>
        member.partitions.includes(partition) ? Math.fround(fractionOfOne(member, partition) * share) : 0,
      1,
    );
  const guarantee = shareBy(fractionOf);
  const ceiling = shareBy(ceilingFractionOf);
  if (guarantee <= ceiling) return;
  const percent = (share: number) => `${Number((100 * share).toPrecision(6))}%`;
  collector.error(queue, {
    code: "capacity-above-maximum",
    setting: "maximum-capacity",
    partition,
    message: `${queue.path}${onPartition(partition)} is guaranteed ${percent(guarantee)} of the nodes, above its maximum of ${percent(ceiling)}`,
    fix: "raise its maximum-capacity or its parent's, or lower its capacity",
  });
}

/** The template's capacities are checked when the configuration loads, as if they were those of a child. */
function checkTemplate(parent: Queue, collector: DiagnosticCollector): void {
  const template = parent.spec.autoCreation?.capacities;
  if (!template) return;
  const partitions = [DEFAULT_PARTITION, ...(template.partitions?.keys() ?? [])];
  const name = "leaf-queue-template";
  const leaf = { ...parent, parent, partitions, path: `${parent.path}.${name}`, spec: { ...template, name } };
  for (const partition of partitions) checkCeiling(leaf, partition, collector);
}

/** One child with an absolute capacity switches off the rule that the percentages add up to 100. */
function checkPercentSum(parent: Queue, partition: string, collector: DiagnosticCollector): void {
  const sum = sumOfFractions(parent, partition);
  const isRefused =
    fractionOf(parent, partition) > 0 ? !isWhole(sum) && !parent.children.some((child) => isAbsolute(child)) : sum > 0;
  if (isRefused) reportPercentSum(parent, partition, collector);
}
