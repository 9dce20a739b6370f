import type { Vector } from "@plancast/resources";
import {
  ANY_LABEL,
  DEFAULT_PARTITION,
  isHadoop33,
  type PartitionSpec,
  type QueueSpec,
  type SchedulerConfig,
} from "./config.js";
import type { QueueDiagnostic } from "./diagnostics.js";
import type { SchedulerExtensions } from "./extensions.js";

/** A queue's effective guarantee and ceiling on one partition. */
export interface QueueAllotment {
  /** The guarantee: what the queue gets when every queue is busy. */
  readonly min: Vector;
  /** The ceiling: the most that the queue can use. */
  readonly max: Vector;
  /** The guarantee as a fraction of the partition, from 0 to 1. */
  readonly share: number;
  /**
   * The queue's weight divided by the sum of its siblings' weights and its own. The mean, if that differs by resource.
   */
  readonly normalizedWeight?: number;
}

/** A queue in a tree, with the settings that it inherits filled in. */
export interface Queue {
  /** The full name, such as `root.prod.etl`. */
  readonly path: string;
  readonly spec: QueueSpec;
  readonly parent?: Queue;
  readonly children: readonly Queue[];
  /** Whether the queue takes applications. A queue that auto-creates children is not a leaf, even while it has none. */
  readonly isLeaf: boolean;
  readonly isStopped: boolean;
  /** The partitions that the queue is configured for, starting with the default partition. */
  readonly partitions: readonly string[];
  readonly accessibleLabels: readonly string[];
  readonly defaultLabel?: string;
  readonly orderingPolicy: string;
  readonly maximumAllocation: Vector;
  readonly userWeights: ReadonlyMap<string, number>;
  readonly preemptionDisabled: boolean;
  /** The longest that an application may live, or 0 for no limit. */
  readonly maxLifetimeSeconds: number;
  readonly defaultLifetimeSeconds: number;
}

/** The queues of a configuration, independent of any cluster. */
export interface Hierarchy {
  readonly config: SchedulerConfig;
  readonly extensions: Required<SchedulerExtensions>;
  readonly root: Queue;
  /** Every queue, with parents before their children. */
  readonly queues: readonly Queue[];
  /** The queue with this full path, or else all queues with this short name. */
  named(name: string): readonly Queue[];
}

/**
 * The total resources of each partition's nodes, by label. `DEFAULT_PARTITION` is the key for nodes without a label.
 */
export type PartitionTotals = ReadonlyMap<string, Vector>;

/** The queues of a configuration on one cluster, with what each queue gets. `createQueueTree` makes one. */
export interface QueueTree extends Hierarchy {
  readonly totals: PartitionTotals;
  /** The total resources of all partitions. */
  readonly cluster: Vector;
  /** Whether Hadoop would load the configuration. If not, `diagnostics` has the errors and every allotment is zero. */
  readonly isAccepted: boolean;
  readonly diagnostics: readonly QueueDiagnostic[];
  /** A queue's effective guarantee and ceiling on a partition. */
  allotment(queue: Queue, partition: string): QueueAllotment;
}

/** The partitions that any queue is configured for, starting with the root's. */
export function configuredPartitions({ config, root, queues }: Hierarchy): readonly string[] {
  return isHadoop33(config) ? [...new Set(queues.flatMap(({ partitions }) => partitions))] : root.partitions;
}

export function partitionSpec({ spec }: Queue, partition: string): PartitionSpec {
  return partition === DEFAULT_PARTITION ? spec : (spec.partitions?.get(partition) ?? {});
}

/** Whether a queue may use the nodes of a partition. Every queue may use the default partition. */
export function canAccess({ accessibleLabels }: Queue, partition: string): boolean {
  return (
    partition === DEFAULT_PARTITION || accessibleLabels.includes(ANY_LABEL) || accessibleLabels.includes(partition)
  );
}

/** The queue, its parent, and so on up to the root. */
export function selfAndAncestors(queue: Queue): Queue[] {
  const ancestors = [];
  for (let member: Queue | undefined = queue; member; member = member.parent) ancestors.push(member);
  return ancestors;
}

/**
 * Finds a queue by its full path or its short name. Returns undefined if there is none, or the short name is ambiguous.
 */
export function findQueue(hierarchy: Hierarchy, name: string): Queue | undefined {
  const queues = hierarchy.named(name);
  return queues.length === 1 ? queues[0] : undefined;
}
