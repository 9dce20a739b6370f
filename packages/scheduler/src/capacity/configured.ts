import { add, isNone, type ResourceTypes, type Vector } from "@plancast/resources";
import { type Capacity, DEFAULT_PARTITION, type Quota } from "../config.js";
import { partitionSpec, type Queue } from "../queue.js";

/** The configured percentage as Hadoop stores it: a float from 0 to 1. */
export function fractionOf(queue: Queue, partition: string): number {
  return queue.parent ? asFraction(partitionSpec(queue, partition).capacity?.percent ?? 0) : 1;
}

/** The configured maximum percentage, as a float from 0 to 1. The root's counts only in the default partition. */
export function ceilingFractionOf(queue: Queue, partition: string): number {
  if (!queue.parent && partition !== DEFAULT_PARTITION) return 1;
  return Math.max(0, asFraction(partitionSpec(queue, partition).maximum?.percent ?? 100));
}

export function asFraction(percent: number): number {
  return Math.fround(Math.fround(percent) / 100);
}

/** The queue's configured absolute guarantee, or undefined if it has none or the guarantee is all zeros. */
export function absoluteMinOf(queue: Queue, partition: string): Vector | undefined {
  return unlessNone(partitionSpec(queue, partition).capacity?.absolute);
}

/**
 * The queue's configured absolute ceiling. A queue with an absolute guarantee and no such ceiling uses its parent's.
 */
export function absoluteMaxOf(queue: Queue, partition: string): Vector | undefined {
  const own = unlessNone(partitionSpec(queue, partition).maximum?.absolute);
  return own ?? (queue.parent && absoluteMinOf(queue, partition) && absoluteMaxOf(queue.parent, partition));
}

export function sumOfAbsoluteMins(queues: readonly Queue[], partition: string, types: ResourceTypes): Vector {
  return queues.reduce((sum, queue) => add(sum, absoluteMinOf(queue, partition) ?? types.none, sum), types.amount());
}

/** Converts a capacity to one quota for each resource type. The list is empty if no capacity is set. */
export function toQuotas(capacity: Capacity | undefined, types: ResourceTypes): readonly Quota[] {
  const { byResource, absolute, weight, percent } = capacity ?? {};
  if (byResource) return byResource;
  if (absolute) return absolute.map((value) => ({ mode: "absolute", value: Math.fround(value) }));
  const value = weight ?? percent;
  if (value === undefined) return [];
  return types.list.map(() => ({ mode: weight === undefined ? "percent" : "weight", value: Math.fround(value) }));
}

/** The capacity mode that Hadoop's legacy engine sees in these queues and partitions, and whether they mix modes. */
export function detectLegacyModes(queues: readonly Queue[], partitions: readonly string[]) {
  const modes = { percent: false, weight: false, absolute: false };
  for (const queue of queues) {
    for (const partition of partitions) {
      modes.percent ||= fractionOf(queue, partition) > 0;
      modes.weight ||= partitionSpec(queue, partition).capacity?.weight !== undefined;
      // An absolute value makes Hadoop forget the percentages that came before it.
      if (absoluteMinOf(queue, partition)) Object.assign(modes, { absolute: true, percent: false });
    }
  }
  const mode = modes.weight || queues.length === 0 ? "weight" : modes.absolute ? "absolute" : "percent";
  return { mode, isMixed: Object.values(modes).filter(Boolean).length > 1 } as const;
}

function unlessNone(vector: Vector | undefined): Vector | undefined {
  return vector && !isNone(vector) ? vector : undefined;
}
