// The mutable state of a simulated ResourceManager. An array with an entry for each partition is indexed by
// `Partition.index`.
import type { MutableVector, Vector } from "@plancast/resources";
import type { ApplicationState, OrderingPolicy, Queue, QueueState, UserLimit } from "@plancast/scheduler";
import type { ApplicationAccount } from "../accounts/account.js";
import type { Timer } from "../clock.js";
import type { Application, SimulatedNode } from "../scenario.js";
import type { Ranked, RankedList } from "./ranked-list.js";
import type { SlotSet } from "./slot-set.js";

export interface Partition {
  readonly name: string;
  /** 0 is the default partition. */
  readonly index: number;
  readonly isShared: boolean;
  readonly total: MutableVector;
  /** How many containers and reservations here serve requests without a label. */
  borrowedContainers: number;
  /** The nodes that are unreserved and have room for the smallest container. */
  readonly open: SlotSet;
  /**
   * How many heartbeats of open nodes have achieved nothing since the last change. Once every open node has had one,
   * further heartbeats are skipped.
   */
  idleHeartbeats: number;
  /** One vector for each distinct container size, so that sizes can be compared by reference. */
  readonly sizes: Map<string, Vector>;
}

export interface Node {
  readonly spec: SimulatedNode;
  readonly slot: number;
  readonly rack: string;
  readonly partition: Partition;
  readonly capacity: Vector;
  readonly free: MutableVector;
  isAlive: boolean;
  reservation: Container | undefined;
}

export interface QueueRecord {
  queue: Queue;
  readonly parent: QueueRecord | undefined;
  readonly partitionStates: QueuePartitionState[];
  /** For each partition, the children that have unmet requests there. */
  readonly askingChildren: RankedList<QueuePartitionState>[];
  readonly queuePolicy: OrderingPolicy<QueueState> | undefined;
  readonly leaf: LeafRecord | undefined;
  /** Applications that `max-parallel-apps` has let through. */
  runnable: number;
}

/** The state of one queue on one partition. */
export interface QueuePartitionState extends Ranked, QueueState {
  readonly record: QueueRecord;
  readonly parent: QueuePartitionState | undefined;
  readonly partition: Partition;
  readonly min: MutableVector;
  readonly max: MutableVector;
  /**
   * What `used` is divided by to give `utilization`: the guarantee, or the partition's total if there is no guarantee.
   */
  readonly base: MutableVector;
  share: number;
  utilization: number;
  /** The resources in use, including reservations. */
  readonly used: MutableVector;
  readonly reserved: MutableVector;
  /** The number of unmet requests in this queue and all queues below it. */
  unmetRequests: number;

  // Scratch space for the allocator's current walk down the queues.
  readonly limit: MutableVector;
  readonly headroom: MutableVector;
  readonly blocked: MutableVector;

  // Used only in a leaf.
  userLimit: UserLimit | undefined;
  usageRatio: number;
  readonly activeUse: MutableVector;
  activeWeight: number;
  readonly mastersUse: MutableVector;
}

export interface LeafRecord {
  readonly policy: OrderingPolicy<ApplicationState>;
  readonly asking: RankedList<Attempt>;
  readonly active: Set<Attempt>;
  /** The attempts that are runnable but held back by an AM limit, ordered by priority and then by submission. */
  readonly inactive: Attempt[];
  readonly users: Map<string, User>;
  activeUsers: number;
  sharingUsers: number;
  /** The users whose attempts are all inactive. */
  usersWithNoneActive: number;
  /** That number as Hadoop knows it, which counts them only when it next computes a user limit. */
  countedWithNoneActive: number;
  areUsersCounted: boolean;
  /** The leaf's ceiling in the default partition, rounded down to a multiple of the minimum allocation. */
  readonly ceiling: MutableVector;
  /** How far the leaf could grow when it was last offered a node. */
  readonly currentLimit: MutableVector;
}

export interface User {
  readonly name: string;
  readonly weight: number;
  readonly used: MutableVector[];
  readonly usageRatios: number[];
  readonly mastersUse: MutableVector[];
  attempts: number;
  activeAttempts: number;
  inactiveAttempts: number;
  /** How many of the user's attempts count as asking for containers. The user is active if there are any. */
  askingAttempts: number;
  /** Whether the user's weight and use count toward the leaf's user limit. */
  isSharing: boolean;
}

/** One attempt of an application. It lasts from the request for a master until that master ends. */
export interface Attempt extends Ranked {
  readonly application: Application;
  readonly account: ApplicationAccount;
  readonly record: QueueRecord;
  readonly leaf: LeafRecord;
  readonly priority: number;
  user: User | undefined;
  status: "not-runnable" | "inactive" | "active" | "ended";
  /** True if the user's AM limit last kept the attempt inactive, and false if the queue's did. */
  isHeldByUser: boolean;
  /** The requests, in the order in which they are served. */
  readonly requests: ResourceRequest[];
  masterRequest: ResourceRequest | undefined;
  unmetRequests: number;
  countsAsAsking: boolean;
  /** Whether the `WaitTracker` is timing a wait for this attempt. */
  isWaiting: boolean;
  hasMaster: boolean;
  /** The running containers on all partitions, without reservations. */
  readonly used: MutableVector;
  /** The unmet demand when the attempt was last ranked. It is updated only under a policy that follows demand. */
  pending: Vector;
  /** The reserved resources on each partition. */
  readonly reserved: MutableVector[];
  /** The newest running container. The others are linked through `Container.older`. */
  newest: Container | undefined;
  containersMade: number;
}

/** An attempt's request for containers of one size and priority. */
export interface ResourceRequest {
  readonly attempt: Attempt;
  readonly priority: number;
  readonly size: Vector;
  /** `-size`, so that taking and giving back are one operation. */
  readonly negatedSize: Vector;
  readonly partition: Partition;
  readonly owner: ContainerOwner;
  count: number;
  readonly onHosts: Map<string, number>;
  readonly onRacks: Map<string, number>;
  missedOpportunities: number;
  /** The request may borrow from a shared partition only once this count reaches the number of nodes. */
  missedUnlabelledOpportunities: number;
  readonly reservations: Container[];
  renewedReservations: number;
}

/** A container or reservation. It serves as its own timer, to save an allocation for each of millions of containers. */
export class Container implements Timer {
  state: "reserved" | "running" | "ended" = "reserved";
  grantedMs = 0;
  /** Any value that the container's owner wants to keep with it. */
  task: unknown = undefined;
  older: Container | undefined = undefined;
  newer: Container | undefined = undefined;

  /** `serial` numbers the containers of one attempt, from 1. */
  constructor(
    readonly request: ResourceRequest,
    readonly node: Node,
    readonly serial: number,
  ) {}

  fire(): void {
    if (this.state === "running") this.request.owner.due?.(this);
  }
}

/** Why a container ended. */
export type EndReason = "released" | "preempted" | "node-failed";

/** The maker of a request, which is told what happens to the request's containers. */
export interface ContainerOwner {
  granted(container: Container): void;
  /** Called when a timer that was set with a running container fires. */
  due?(container: Container): void;
  lost(container: Container, ending: Exclude<EndReason, "released">): void;
  /** For the owner of a master's container, what `Master.describe` gives. */
  describe?(nowMs: number): readonly unknown[];
}
