import {
  add,
  addScaled,
  copy,
  greaterOf,
  type ResourceCalculator,
  type ResourceTypes,
  subtract,
  type Vector,
} from "@plancast/resources";
import {
  canAccess,
  createUserLimit,
  growthLimit,
  type Queue,
  type QueueTree,
  resizeQueueTree,
} from "@plancast/scheduler";
import type { AllocationSettings, SimulatedNode } from "../scenario.js";
import { RankedList } from "./ranked-list.js";
import { SlotSet } from "./slot-set.js";
import type { Attempt, LeafRecord, Node, Partition, QueuePartitionState, QueueRecord } from "./state.js";

/** The current state of all nodes and queues, with the limits that follow from the cluster's size. */
export class ClusterState {
  tree: QueueTree;
  readonly settings: AllocationSettings;
  readonly calculator: ResourceCalculator;
  readonly types: ResourceTypes;
  /** The minimum allocation, of which every container is a multiple. */
  readonly step: Vector;
  readonly none: Vector;
  /** The sum of the nodes that are alive. */
  readonly total: number[];
  /** The sum of the running containers. */
  readonly held: number[];
  readonly partitions: readonly Partition[];
  readonly nodes: readonly Node[];
  readonly reservedNodes: SlotSet;
  readonly records = new Map<string, QueueRecord>();
  readonly root: QueueRecord;
  aliveNodes = 0;
  /** Increases with every change, so that a reader can tell whether anything has changed since it last looked. */
  version = 0;

  constructor(
    tree: QueueTree,
    nodes: readonly SimulatedNode[],
    labels: Iterable<string>,
    settings: AllocationSettings,
  ) {
    const { types, calculator } = tree.config;
    this.tree = tree;
    this.settings = settings;
    this.calculator = calculator;
    this.types = types;
    this.step = copy(types.minimumAllocation);
    this.none = types.amount();
    this.total = types.amount();
    this.held = types.amount();
    const shared = new Set(nodes.filter(({ isShared }) => isShared).map(({ partition }) => partition));
    this.partitions = [...new Set(["", ...nodes.map(({ partition = "" }) => partition), ...labels])].map(
      (name, index) => ({
        name,
        index,
        isShared: name !== "" && shared.has(name),
        total: types.amount(),
        open: new SlotSet(nodes.length),
        idleHeartbeats: 0,
        borrowedContainers: 0,
        sizes: new Map(),
      }),
    );
    this.nodes = nodes.map((spec, slot) => ({
      spec,
      slot,
      rack: spec.rack ?? "",
      partition: this.partitionNamed(spec.partition ?? "") as Partition,
      capacity: copy(spec.capacity, types.amount()),
      free: copy(spec.capacity, types.amount()),
      isAlive: false,
      reservation: undefined,
    }));
    this.reservedNodes = new SlotSet(nodes.length);
    this.root = this.ensureRecord(tree.root);
  }

  partitionNamed(name: string): Partition | undefined {
    return this.partitions.find((partition) => partition.name === name);
  }

  /** Whether the calculator ranks `a` above `b` on this cluster. */
  exceeds(a: Vector, b: Vector): boolean {
    const { calculator } = this;
    // What fits in another cannot rank above it, and that is quicker to tell.
    return !calculator.fitsIn(a, b) && calculator.compare(this.total, a, b) > 0;
  }

  /** The operand that ranks lower, or `a` on a tie. */
  lesser(a: Vector, b: Vector): Vector {
    return this.exceeds(a, b) ? b : a;
  }

  /** The operand that ranks higher, or `a` on a tie. */
  greater(a: Vector, b: Vector): Vector {
    return this.exceeds(b, a) ? b : a;
  }

  changed(): void {
    this.version++;
    for (let index = 0; index < this.partitions.length; index++)
      (this.partitions[index] as Partition).idleHeartbeats = 0;
  }

  /** Updates whether a node is in its partition's set of open nodes. Call this after any change to the node. */
  updateOpenNodes(node: Node): void {
    const isOpen = node.isAlive && node.reservation === undefined && this.calculator.fitsIn(this.step, node.free);
    node.partition.open.set(node.slot, isOpen);
  }

  /** Makes a node join or fail. Call `resize` after the last such change of a millisecond. */
  setAlive(node: Node, isAlive: boolean): void {
    node.isAlive = isAlive;
    this.aliveNodes += isAlive ? 1 : -1;
    for (const total of [this.total, node.partition.total]) (isAlive ? add : subtract)(total, node.capacity, total);
    this.updateOpenNodes(node);
  }

  resize(): void {
    this.setTree(resizeQueueTree(this.tree, new Map(this.partitions.map(({ name, total }) => [name, copy(total)]))));
  }

  setTree(tree: QueueTree): void {
    const { calculator, step } = this;
    this.tree = tree;
    const usedBy = (queue: Queue) => (this.ensureRecord(queue).partitionStates[0] as QueuePartitionState).used;
    for (const queue of tree.queues) {
      const record = this.ensureRecord(queue);
      record.queue = queue;
      if (record.leaf) {
        copy(growthLimit(tree, queue, usedBy), record.leaf.currentLimit);
        calculator.roundDown(tree.allotment(queue, "").max, step, record.leaf.ceiling);
        record.leaf.areUsersCounted = false;
      }
      for (const queueState of record.partitionStates) {
        const { name, total, index } = queueState.partition;
        const { min, max, share } = tree.allotment(queue, name);
        copy(min, queueState.min);
        copy(max, queueState.max);
        copy(share === 0 ? total : greaterOf(calculator, total, min, step), queueState.base);
        queueState.share = share;
        record.parent?.askingChildren[index]?.markStale(queueState);
        if (!record.leaf) continue;
        queueState.userLimit = createUserLimit(tree, queue, name);
        queueState.usageRatio = 0;
        for (const user of record.leaf.users.values()) {
          user.usageRatios[index] = calculator.ratio(user.used[index] as Vector, total);
          queueState.usageRatio = Math.fround(queueState.usageRatio + user.usageRatios[index]);
        }
      }
      if (record.leaf?.policy.follows.cluster)
        for (const attempt of record.leaf.active) record.leaf.asking.markStale(attempt);
    }
    this.changed();
  }

  private ensureRecord(queue: Queue): QueueRecord {
    const known = this.records.get(queue.path);
    if (known) return known;
    const { applicationPolicies, queuePolicies } = this.tree.extensions;
    const isNamed = ({ name }: { name: string }) => name === queue.orderingPolicy;
    const options = queue.spec.ordering?.options ?? {};
    const queuePolicy = queue.isLeaf ? undefined : queuePolicies.find(isNamed)?.create(options);
    const policy = queue.isLeaf ? applicationPolicies.find(isNamed)?.create(options) : undefined;
    const rankOf = (queueState: QueuePartitionState, spare?: number[]) => {
      const { total } = queueState.partition;
      queueState.utilization = this.calculator.divide(total, queueState.used, queueState.base) || 0;
      return queuePolicy?.rank(queueState, total, spare) ?? [];
    };
    const record: QueueRecord = {
      queue,
      parent: queue.parent && this.ensureRecord(queue.parent),
      partitionStates: [],
      askingChildren: queuePolicy ? this.partitions.map(() => new RankedList(rankOf)) : [],
      queuePolicy,
      leaf: policy && this.createLeafRecord(policy),
      runnable: 0,
    };
    record.partitionStates.push(...this.partitions.map((partition) => this.createPartitionState(record, partition)));
    this.records.set(queue.path, record);
    return record;
  }

  private createLeafRecord(policy: LeafRecord["policy"]): LeafRecord {
    const rankOf = (attempt: Attempt, spare?: number[]) => {
      if (policy.follows.demand)
        attempt.pending = attempt.requests.reduce((sum, { size, count }) => addScaled(sum, size, count), this.none);
      return policy.rank(attempt, this.total, spare);
    };
    return {
      policy,
      asking: new RankedList(rankOf),
      active: new Set(),
      inactive: [],
      users: new Map(),
      activeUsers: 0,
      sharingUsers: 0,
      usersWithNoneActive: 0,
      countedWithNoneActive: 0,
      areUsersCounted: false,
      ceiling: this.types.amount(),
      currentLimit: this.types.amount(),
    };
  }

  private createPartitionState(record: QueueRecord, partition: Partition): QueuePartitionState {
    const zero = () => this.types.amount();
    return {
      rank: [],
      sequence: this.records.size,
      isListed: false,
      isStale: false,
      record,
      parent: record.parent?.partitionStates[partition.index],
      partition,
      priority: record.queue.spec.priority ?? 0,
      hasAccess: canAccess(record.queue, partition.name),
      min: zero(),
      max: zero(),
      base: zero(),
      share: 0,
      utilization: 0,
      used: zero(),
      reserved: zero(),
      unmetRequests: 0,
      limit: zero(),
      headroom: zero(),
      blocked: zero(),
      userLimit: undefined,
      usageRatio: 0,
      activeUse: zero(),
      activeWeight: 0,
      mastersUse: zero(),
    };
  }
}
