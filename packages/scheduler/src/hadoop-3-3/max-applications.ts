import { sortInJavaHashOrder } from "@plancast/resources";
import { absoluteMinOf, asFraction } from "../capacity/configured.js";
import { DEFAULT_PARTITION } from "../config.js";
import type { Queue, QueueTree } from "../queue.js";

const JAVA_INT_MAX = 2 ** 31 - 1;
const { fround } = Math;

/**
 * The applications that a leaf admits in Hadoop 3.3.6 if it states no limit. That release goes by the default partition
 * alone or, for an absolute capacity, by the last of the parent's labels.
 */
export function deriveMaxApplicationsIn33(tree: QueueTree, queue: Queue, inSystem: number): number {
  const { maxApplicationsPerQueue } = tree.config;
  const { parent = queue, spec } = queue;
  const scaled = (share: number) =>
    Math.min(JAVA_INT_MAX, Math.trunc(fround(fround(maxApplicationsPerQueue ?? inSystem) * share)) || 0);
  // An auto-created leaf goes by its template, even if it was given no guarantee.
  const template = spec.isDynamic ? parent.spec.autoCreation?.childSpec(spec.name, true) : undefined;
  if (absoluteMinOf(queue, DEFAULT_PARTITION)) {
    const last = sortInJavaHashOrder([...parent.partitions.slice(1), DEFAULT_PARTITION]).at(-1);
    return scaled(shareByAmounts(tree, queue, last ?? DEFAULT_PARTITION));
  }
  const fraction = asFraction((template ?? spec).capacity?.percent ?? 0);
  return maxApplicationsPerQueue ?? scaled(fround(fraction * tree.allotment(parent, DEFAULT_PARTITION).share));
}

/** Unlike an allotment's share, this is infinite or NaN on a partition without nodes. */
function shareByAmounts(tree: QueueTree, queue: Queue, partition: string): number {
  if (!queue.parent) return tree.allotment(queue, partition).share;
  const minOf = (member: Queue) => tree.allotment(member, partition).min;
  const fraction = tree.config.calculator.divide(tree.cluster, minOf(queue), minOf(queue.parent));
  return fround(fraction * shareByAmounts(tree, queue.parent, partition));
}
