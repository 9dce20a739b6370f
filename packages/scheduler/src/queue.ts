import type { Vector } from "@plancast/resources";
import { ANY_LABEL, DEFAULT_PARTITION, type PartitionSpec, type QueueSpec, type SchedulerConfig } from "./config.js";
import type { SchedulerExtensions } from "./extensions.js";
import type { QueueDiagnostic } from "./findings.js";

/** What a queue really has of one partition. */
export interface Allotment {
  readonly min: Vector;
  readonly max: Vector;
  /** The guarantee's part of the partition, from 0 to 1. */
  readonly share: number;
  /** The mean, over its weighted resources, of its weight over the siblings' sum. */
  readonly normalizedWeight?: number;
}

/** A queue with what it inherits. */
export interface Queue {
  readonly path: string;
  readonly spec: QueueSpec;
  readonly parent?: Queue;
  readonly children: readonly Queue[];
  /** It takes applications. A queue that only creates its children is no leaf. */
  readonly isLeaf: boolean;
  readonly isStopped: boolean;
  /** The partitions that it is calculated for, the default one first. */
  readonly partitions: readonly string[];
  readonly accessibleLabels: readonly string[];
  readonly defaultLabel?: string;
  readonly orderingPolicy: string;
  readonly maximumAllocation: Vector;
  readonly userWeights: ReadonlyMap<string, number>;
  readonly preemptionDisabled: boolean;
  /** 0 for none. */
  readonly maxLifetimeSeconds: number;
  readonly defaultLifetimeSeconds: number;
}

/** The queues alone, before any cluster. */
export interface Hierarchy {
  readonly config: SchedulerConfig;
  readonly extensions: Required<SchedulerExtensions>;
  readonly root: Queue;
  /** Parents before their children. */
  readonly queues: readonly Queue[];
  /** The queue of that path, or all queues of that short name. */
  named(name: string): readonly Queue[];
}

/** The sum of the nodes of each partition. */
export type PartitionTotals = ReadonlyMap<string, Vector>;

/** The queues on a cluster. */
export interface QueueTree extends Hierarchy {
  readonly totals: PartitionTotals;
  /** Of all partitions together. */
  readonly cluster: Vector;
  /** Hadoop would load it. If not, the diagnostics hold the errors and every allotment is zero. */
  readonly isAccepted: boolean;
  readonly diagnostics: readonly QueueDiagnostic[];
  allotment(queue: Queue, partition: string): Allotment;
}

export function partitionSpec({ spec }: Queue, partition: string): PartitionSpec {
  return partition === DEFAULT_PARTITION ? spec : (spec.partitions?.get(partition) ?? {});
}

export function canAccess({ accessibleLabels }: Queue, partition: string): boolean {
  return (
    partition === DEFAULT_PARTITION || accessibleLabels.includes(ANY_LABEL) || accessibleLabels.includes(partition)
  );
}

/** The queue and its ancestors, up to the root. */
export function lineageOf(queue: Queue): Queue[] {
  const lineage = [];
  for (let member: Queue | undefined = queue; member; member = member.parent) lineage.push(member);
  return lineage;
}

/** The one queue that a path or a short name stands for. */
export function findQueue(hierarchy: Hierarchy, name: string): Queue | undefined {
  const queues = hierarchy.named(name);
  return queues.length === 1 ? queues[0] : undefined;
}
