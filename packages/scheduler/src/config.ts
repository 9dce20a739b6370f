import type { ResourceCalculator, ResourceTypes, Vector } from "@plancast/resources";
import type { Acl } from "./submission/acl.js";
import type { MappingRule } from "./submission/mapping-rule.js";

/** The nodes that have no label. */
export const DEFAULT_PARTITION = "";
export const ANY_LABEL = "*";

/** An amount of one resource, in a mode that a capacity calculator knows. */
export interface Quota {
  readonly mode: string;
  readonly value: number;
}

/**
 * A guarantee or a ceiling. Give one field. Hadoop reads some values differently in its two engines, and a reader of
 * its files then gives several: the legacy engine takes the first three, and the other prefers `byResource`.
 */
export interface Capacity {
  /** Of the parent's. */
  readonly percent?: number;
  readonly weight?: number;
  readonly absolute?: Vector;
  /** In the order of the resource types. Empty for a value that the engine passes over. */
  readonly byResource?: readonly Quota[];
}

/** What a queue asks of one partition. */
export interface PartitionSpec {
  readonly capacity?: Capacity;
  readonly maximum?: Capacity;
  /** The part of the queue that application masters may hold. By default the queue's own, or else 0.1. */
  readonly amShare?: number;
}

/** How a parent creates the queues that submissions ask for. */
export interface AutoCreation {
  /** `managed` is Hadoop's legacy kind, which creates leaves only. */
  readonly kind: "managed" | "flexible";
  readonly maxQueues: number;
  /** Refuse a managed leaf, rather than give it no guarantee, once the parent's is shared out. */
  readonly failWhenFull?: boolean;
  /** How many levels may be created below this queue. */
  readonly maxDepth: number;
  /** The queue that would be created under this one. */
  childSpec(name: string, isLeaf: boolean): QueueSpec;
}

/** A queue as configured. Its own capacity fields are those of the default partition. Absent means Hadoop's default. */
export interface QueueSpec extends PartitionSpec {
  readonly name: string;
  readonly children?: readonly QueueSpec[];
  readonly autoCreation?: AutoCreation;
  /** Created for a submission, from its parent's template. */
  readonly isDynamic?: boolean;
  readonly allowZeroCapacitySum?: boolean;
  readonly state?: "RUNNING" | "STOPPED";

  /** By node label. A queue gets nothing of a label that is not here, even if it has access. */
  readonly partitions?: ReadonlyMap<string, PartitionSpec>;
  readonly accessibleLabels?: readonly string[];
  readonly defaultLabel?: string;

  readonly ordering?: { readonly policy: string; readonly options?: Readonly<Record<string, string>> };
  readonly priority?: number;
  readonly defaultApplicationPriority?: number;
  readonly preemptionDisabled?: boolean;

  readonly userLimitPercent?: number;
  /** -1 lets one user take up to the queue's ceiling. */
  readonly userLimitFactor?: number;
  readonly userWeights?: ReadonlyMap<string, number>;
  readonly maxApplications?: number;
  readonly maxParallelApplications?: number;
  /** By resource type; an absent entry is inherited. */
  readonly maximumAllocation?: readonly (number | undefined)[];
  readonly maxLifetimeSeconds?: number;
  readonly defaultLifetimeSeconds?: number;

  readonly submitAcl?: Acl;
  readonly adminAcl?: Acl;
}

/** A whole CapacityScheduler configuration, as data. */
export interface SchedulerConfig {
  /** With the least and the most that a container may hold. */
  readonly types: ResourceTypes;
  readonly calculator: ResourceCalculator;
  /** `legacy`, the default, gives siblings one mode. `non-legacy` has a mode for each queue and resource. */
  readonly engine?: "legacy" | "non-legacy";
  readonly root: QueueSpec;
  /** In the whole system. By default 10,000. */
  readonly maxApplications?: number;
  /** For a queue that states none, in place of its share of the system's. */
  readonly maxApplicationsPerQueue?: number;
  readonly maxParallelApplicationsOf?: (user: string) => number;
  readonly mappingRules?: readonly MappingRule[];
  /** Apply the rules even to a submission that names its queue. */
  readonly mappingOverrides?: boolean;
  /** ACLs are enforced unless this is set. */
  readonly aclsDisabled?: boolean;
}
