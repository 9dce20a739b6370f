import type { ResourceCalculator, ResourceTypes, Vector } from "@plancast/resources";

/** The name of the partition of nodes that have no label. A partition is the set of nodes with one label. */
export const DEFAULT_PARTITION = "";
export const ANY_LABEL = "*";

/** A queue's capacity in one resource, such as `{ mode: "percent", value: 40 }`. */
export interface Quota {
  /** `absolute`, `percent`, `weight`, or the name of a `CapacityCalculator` that you added. */
  readonly mode: string;
  readonly value: number;
}

/**
 * A queue's guarantee or ceiling, as configured. Set one field.
 *
 * A reader of Hadoop's files may set several, because Hadoop's two engines read some values differently. The legacy
 * engine uses `percent`, `weight` and `absolute`. The non-legacy engine prefers `byResource`.
 */
export interface Capacity {
  /** A percentage of the parent's guarantee or ceiling, from 0 to 100. */
  readonly percent?: number;
  /** Siblings divide their parent's guarantee in proportion to their weights. */
  readonly weight?: number;
  /** A fixed amount of each resource. */
  readonly absolute?: Vector;
  /** One quota for each resource type, in vector order. An empty list stands for a value that the engine ignores. */
  readonly byResource?: readonly Quota[];
}

/** A queue's settings for one partition. */
export interface PartitionSpec {
  /** The guarantee: what the queue gets when every queue is busy. */
  readonly capacity?: Capacity;
  /** The ceiling: the most that the queue can use when other queues are idle. By default the parent's ceiling. */
  readonly maximum?: Capacity;
  /**
   * The fraction of the queue that application masters may use. By default the queue's value for the default partition,
   * or else 0.1.
   */
  readonly amShare?: number;
}

/** How a parent creates the queues that submissions ask for. */
export interface AutoCreation {
  /** `managed` is Hadoop's legacy auto-creation, which creates only leaves. `flexible` can create parents too. */
  readonly kind: "managed" | "flexible";
  /** The most children that the parent may have. */
  readonly maxQueues: number;
  /**
   * Once the parent's guarantee is used up, refuse a new managed leaf. By default the leaf is created with no
   * guarantee.
   */
  readonly failWhenFull?: boolean;
  /** How many levels may be created below this queue. */
  readonly maxDepth: number;
  /** A managed parent's template, as far as Hadoop reads it before any leaf is created. */
  readonly capacities?: Pick<QueueSpec, "capacity" | "maximum" | "partitions">;
  /** The settings for a new child of this name. */
  childSpec(name: string, isLeaf: boolean): QueueSpec;
}

/** An access control list: who may submit to a queue, or administer it. */
export interface Acl {
  /** Everyone is allowed. */
  readonly isOpen?: boolean;
  readonly users?: readonly string[];
  readonly groups?: readonly string[];
}

/** A rule that sends submissions to a queue, as Hadoop's queue mappings do. */
export interface MappingRule {
  /** The rule as the user wrote it, for use in messages. */
  readonly text: string;
  /** The name of the setting that contains the rule. */
  readonly setting?: string;
  /** Which submissions the rule applies to. By default all of them. */
  readonly match?: { readonly by: "user" | "group" | "application"; readonly name: string };
  /**
   * What to do on a match. Any dot-separated part of `target` may be a variable, such as `%user` or `%primary_group`.
   */
  readonly action:
    | { readonly kind: "place"; readonly target: string; readonly create: boolean }
    | { readonly kind: "set-default"; readonly target: string }
    | { readonly kind: "reject" };
  /** What to do if the target cannot be used: try the next rule, use the default queue, or reject the submission. */
  readonly fallback: "skip" | "default" | "reject";
}

/**
 * A queue as configured. Its `capacity`, `maximum` and `amShare` apply to the default partition. A setting that is left
 * out has Hadoop's default.
 */
export interface QueueSpec extends PartitionSpec {
  readonly name: string;
  readonly children?: readonly QueueSpec[];
  readonly autoCreation?: AutoCreation;
  /** Whether the queue was auto-created for a submission, from its parent's template. */
  readonly isDynamic?: boolean;
  /** Whether the children's percentages may sum to 0 instead of 100. */
  readonly allowZeroCapacitySum?: boolean;
  readonly state?: "RUNNING" | "STOPPED";

  /**
   * Settings by node label. A queue gets nothing of a partition that is missing here, even if it has access to the
   * label.
   */
  readonly partitions?: ReadonlyMap<string, PartitionSpec>;
  /** The node labels that the queue may use, or `*` for all. By default the parent's. */
  readonly accessibleLabels?: readonly string[];
  /** The label for requests that name none. */
  readonly defaultLabel?: string;

  /** The policy that orders a leaf's applications or a parent's children. By default `fifo` or `utilization`. */
  readonly ordering?: { readonly policy: string; readonly options?: Readonly<Record<string, string>> };
  /** The queue's priority among its siblings, under the `priority-utilization` policy. Higher goes first. */
  readonly priority?: number;
  readonly defaultApplicationPriority?: number;
  readonly preemptionDisabled?: boolean;

  /**
   * Hadoop's `minimum-user-limit-percent`: the least that each user's limit shrinks to when users compete. By default
   * 100.
   */
  readonly userLimitPercent?: number;
  /**
   * The multiple of the queue's guarantee that one user may use. By default 1. With -1, a user may reach the ceiling.
   */
  readonly userLimitFactor?: number;
  /** Factors on the limits of individual users. */
  readonly userWeights?: ReadonlyMap<string, number>;
  /** How many applications may be pending or running. Further submissions are rejected. */
  readonly maxApplications?: number;
  /** How many applications may run at once. Further applications wait. */
  readonly maxParallelApplications?: number;
  /** The largest container, in vector order. An undefined entry is inherited from the parent. */
  readonly maximumAllocation?: readonly (number | undefined)[];
  readonly maxLifetimeSeconds?: number;
  readonly defaultLifetimeSeconds?: number;

  readonly submitAcl?: Acl;
  readonly adminAcl?: Acl;
}

/** The releases of Hadoop whose rules can be followed. */
export const HADOOP_VERSIONS = ["3.3.6", "3.4.1"] as const;
/** A release of Hadoop whose rules can be followed. */
export type HadoopVersion = (typeof HADOOP_VERSIONS)[number];
/** The release that is followed unless another is named. */
export const DEFAULT_HADOOP_VERSION: HadoopVersion = "3.4.1";

/** A whole CapacityScheduler configuration, as data. */
export interface SchedulerConfig {
  /** The resource types, with the smallest and largest container. */
  readonly types: ResourceTypes;
  readonly calculator: ResourceCalculator;
  /**
   * Under `legacy`, the default, siblings must all use percentages, all weights or all absolute amounts. Under
   * `non-legacy`, each queue may choose a mode for each resource.
   */
  readonly engine?: "legacy" | "non-legacy";
  /** The release whose checks, limits and mapping rules apply. 3.3.6 has no weights, and only the `legacy` engine. */
  readonly hadoopVersion?: HadoopVersion;
  readonly root: QueueSpec;
  /** How many applications may be pending or running in all queues together. By default 10,000. */
  readonly maxApplications?: number;
  /** The limit for a leaf that sets no `maxApplications`. By default a leaf gets its share of the overall limit. */
  readonly maxApplicationsPerQueue?: number;
  /** How many applications a user may run at once, in all queues together. */
  readonly maxParallelApplicationsOf?: (user: string) => number;
  /** The rules that choose a queue for a submission. They are tried in order. */
  readonly mappingRules?: readonly MappingRule[];
  /** Apply the rules even to a submission that names its queue. */
  readonly mappingOverrides?: boolean;
  /** ACLs are enforced unless this is set. */
  readonly aclsDisabled?: boolean;
  /** The node label of an application master, unless the master asks for one itself. */
  readonly masterLabel?: string;
}

export const isHadoop33 = ({ hadoopVersion }: SchedulerConfig) => hadoopVersion === "3.3.6";
