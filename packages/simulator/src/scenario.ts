import type { Vector } from "@plancast/resources";
import type { PreemptionSettings, QueueTree, Submission } from "@plancast/scheduler";
import type { JobProfile } from "@plancast/workload";

/** A node, and when it joins or fails. */
export interface SimulatedNode {
  readonly name: string;
  readonly rack?: string;
  readonly capacity: Vector;
  readonly partition?: string;
  /** Its partition also serves requests without a label, when it has room to spare. */
  readonly isShared?: boolean;
  /** By default it is there from the start, and never fails. */
  readonly joinMs?: number;
  readonly failMs?: number;
}

/** Tasks that are alike, each in a container of its own. */
export interface TaskGroup {
  readonly count: number;
  readonly durationMs: number;
  readonly size: Vector;
  /** The lower is served first. */
  readonly priority?: number;
  /** The name of the node that they prefer. */
  readonly host?: string;
  /** From the start of the phase until they are asked for. */
  readonly delayMs?: number;
}

/** As MapReduce: each phase is asked for once the one before has ended. */
export interface TaskWork {
  readonly kind: "tasks";
  readonly phases: readonly (readonly TaskGroup[])[];
}

/** How a Spark application asks for executors, and gives them back. */
export interface DynamicAllocation {
  readonly minExecutors: number;
  /** May be `Infinity`. */
  readonly maxExecutors: number;
  /** How long tasks wait before more executors are asked for: 1, then 2, 4 and so on. */
  readonly backlogMs: number;
  readonly idleMs: number;
}

/** A Spark job, which starts with its application master and runs on the executors that it holds. */
export interface SparkWork {
  readonly kind: "spark";
  readonly profile: JobProfile;
  readonly executorSize: Vector;
  readonly slotsPerExecutor: number;
  /** Under dynamic allocation, at first. */
  readonly executors: number;
  readonly dynamic?: DynamicAllocation;
  /** Cluster mode: with the master, all progress is lost. */
  readonly isDriverInMaster?: boolean;
}

/** A submission, with its application master and its work. */
export interface Application extends Submission {
  readonly id: string;
  readonly submittedMs: number;
  /** Higher first, under FIFO. */
  readonly priority?: number;
  readonly masterSize: Vector;
  /** By default the queue's default label. The master's is by default that of the others. */
  readonly label?: string;
  readonly masterLabel?: string;
  readonly work: TaskWork | SparkWork;
}

/** How containers are handed out. */
export interface AllocationSettings {
  readonly nodeHeartbeatMs: number;
  readonly masterHeartbeatMs: number;
  readonly maxContainersPerHeartbeat: number;
  /** Of those that are neither on a preferred node nor in its rack. */
  readonly maxOffSwitchPerHeartbeat: number;
  /** In missed chances. */
  readonly nodeLocalityDelay: number;
  /** -1 derives it from the number of preferred places. */
  readonly rackLocalityAdditionalDelay: number;
  readonly rackLocalityFullReset: boolean;
  /** A container may trade a reservation for room on another node. */
  readonly reservationsContinueLooking: boolean;
  readonly mastersMayBorrow: boolean;
  readonly maxApplicationPriority: number;
  /** Absent: none. */
  readonly preemption?: PreemptionSettings;
}

/** Hadoop's. */
export const defaultAllocation: AllocationSettings = {
  nodeHeartbeatMs: 1000,
  masterHeartbeatMs: 1000,
  maxContainersPerHeartbeat: 100,
  maxOffSwitchPerHeartbeat: 1,
  nodeLocalityDelay: 40,
  rackLocalityAdditionalDelay: -1,
  rackLocalityFullReset: true,
  reservationsContinueLooking: true,
  mastersMayBorrow: false,
  maxApplicationPriority: 0,
};

/** The queues, nodes and applications of one run. */
export interface Scenario {
  /** Its partitions' totals are replaced by those of the nodes that are there at each moment. */
  readonly tree: QueueTree;
  /** Their heartbeats are spread evenly over the interval, in this order. */
  readonly nodes: readonly SimulatedNode[];
  readonly applications: readonly Application[];
  readonly settings?: Partial<AllocationSettings>;
  /** Stop once this one has ended. The accounts of the others are then cut short. */
  readonly until?: Application;
}
