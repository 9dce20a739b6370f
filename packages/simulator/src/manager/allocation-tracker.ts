import { add, negate, subtract, type Vector } from "@plancast/resources";
import type { ClusterState } from "./cluster-state.js";
import {
  type Attempt,
  Container,
  type ContainerOwner,
  type EndReason,
  type Node,
  type Partition,
  type QueuePartitionState,
  type QueueRecord,
  type ResourceRequest,
} from "./state.js";
import { chargeUser, countUsers, setCountsAsAsking } from "./users.js";

export type Locality = "node" | "rack" | "off-switch";

/** Receives the changes that an `AllocationTracker` makes. */
export interface AllocationListener {
  /** Called when an attempt's unmet requests have changed. */
  waitChanged(attempt: Attempt): void;
  granted(container: Container): void;
  ended(container: Container, ending: EndReason): void;
}

/**
 * Makes every change to requests, reservations and containers, and keeps the totals of nodes, users and queues up to
 * date.
 */
export class AllocationTracker {
  private readonly cluster: ClusterState;
  private readonly listener: AllocationListener;

  constructor(cluster: ClusterState, listener: AllocationListener) {
    this.cluster = cluster;
    this.listener = listener;
  }

  openRequest(
    attempt: Attempt,
    priority: number,
    size: Vector,
    partition: Partition,
    owner: ContainerOwner,
  ): ResourceRequest {
    const key = size.join();
    if (!partition.sizes.has(key)) partition.sizes.set(key, size);
    const request: ResourceRequest = {
      attempt,
      priority,
      size: partition.sizes.get(key) as Vector,
      negatedSize: negate(size),
      partition,
      owner,
      count: 0,
      onHosts: new Map(),
      onRacks: new Map(),
      missedOpportunities: 0,
      missedUnlabelledOpportunities: 0,
      reservations: [],
      renewedReservations: 0,
    };
    attempt.requests.splice(attempt.requests.findLastIndex((other) => other.priority <= priority) + 1, 0, request);
    return request;
  }

  /** Requests `count` more containers, optionally on a preferred node. A negative count withdraws that many. */
  requestContainers(request: ResourceRequest, count: number, preferred?: Node): void {
    const { attempt, onHosts, onRacks } = request;
    if (request.count === 0) {
      onHosts.clear();
      onRacks.clear();
    }
    if (preferred) {
      onHosts.set(preferred.spec.name, (onHosts.get(preferred.spec.name) ?? 0) + count);
      onRacks.set(preferred.rack, (onRacks.get(preferred.rack) ?? 0) + count);
    }
    this.setCount(request, request.count + count);
    if (attempt.hasMaster) {
      countUsers(attempt.leaf);
      if (attempt.leaf.policy.follows.demand) attempt.leaf.asking.markStale(attempt);
    }
    this.listener.waitChanged(attempt);
    this.cluster.changed();
  }

  allocate(request: ResourceRequest, node: Node, locality: Locality): void {
    const { attempt, size } = request;
    const container = node.reservation ?? this.newContainer(request, node);
    if (node.reservation) this.dropReservation(container);
    else this.charge(container, 1);
    if (locality === "node") countDown(request.onHosts, node.spec.name);
    if (locality !== "off-switch") countDown(request.onRacks, node.rack);
    this.setCount(request, request.count - 1);

    container.state = "running";
    container.older = attempt.newest;
    if (attempt.newest) attempt.newest.newer = container;
    attempt.newest = container;
    add(attempt.used, size, attempt.used);
    subtract(node.free, size, node.free);
    this.cluster.updateOpenNodes(node);
    this.cluster.changed();
    this.listener.waitChanged(attempt);
    this.listener.granted(container);
  }

  reserve(request: ResourceRequest, node: Node): void {
    const container = this.newContainer(request, node);
    this.charge(container, 1);
    this.setReserved(container, true);
    request.reservations.splice(
      request.reservations.findLastIndex((other) => other.node.slot < node.slot) + 1,
      0,
      container,
    );
    this.cluster.changed();
  }

  /** Ends a container or a reservation. */
  release(container: Container, ending: EndReason): void {
    const { request, node, older, newer, state } = container;
    const { attempt, size } = request;
    if (state === "ended") return;
    this.charge(container, -1);
    container.state = "ended";
    this.cluster.changed();
    if (state === "reserved") {
      this.dropReservation(container);
      return;
    }
    if (older) older.newer = newer;
    if (newer) newer.older = older;
    else attempt.newest = older;
    container.older = undefined;
    container.newer = undefined;
    subtract(attempt.used, size, attempt.used);
    add(node.free, size, node.free);
    this.cluster.updateOpenNodes(node);
    this.listener.ended(container, ending);
  }

  /** Releases all of an attempt's containers and reservations, and withdraws its requests. */
  clear(attempt: Attempt, ending: EndReason): void {
    while (attempt.newest) this.release(attempt.newest, ending);
    for (const request of attempt.requests) {
      for (const reservation of [...request.reservations]) this.release(reservation, ending);
      this.setCount(request, 0);
    }
    this.listener.waitChanged(attempt);
  }

  private newContainer(request: ResourceRequest, node: Node): Container {
    return new Container(request, node, ++request.attempt.containersMade);
  }

  /** Adds a container or reservation to the use of its user and queues, or subtracts it if `sign` is -1. */
  private charge({ request: { attempt, size, negatedSize, partition }, node }: Container, sign: 1 | -1): void {
    if (partition !== node.partition) node.partition.borrowedContainers += sign;
    const change = sign > 0 ? size : negatedSize;
    const { index } = node.partition;
    const own = attempt.record.partitionStates[index] as QueuePartitionState;
    chargeUser(this.cluster, attempt, own, change);
    if (attempt.leaf.policy.follows.use) attempt.leaf.asking.markStale(attempt);
    for (let queueState: QueuePartitionState | undefined = own; queueState; queueState = queueState.parent) {
      add(queueState.used, change, queueState.used);
      queueState.record.parent?.askingChildren[index]?.markStale(queueState);
    }
  }

  private dropReservation(container: Container): void {
    const { reservations } = container.request;
    reservations.splice(reservations.indexOf(container), 1);
    this.setReserved(container, false);
  }

  private setReserved(container: Container, isReserved: boolean): void {
    const { request, node } = container;
    const { index } = node.partition;
    const change = isReserved ? request.size : request.negatedSize;
    const own = request.attempt.reserved[index] as number[];
    add(own, change, own);
    for (let queueState = request.attempt.record.partitionStates[index]; queueState; queueState = queueState.parent) {
      add(queueState.reserved, change, queueState.reserved);
    }
    request.renewedReservations = 0;
    node.reservation = isReserved ? container : undefined;
    this.cluster.reservedNodes.set(node.slot, isReserved);
    this.cluster.updateOpenNodes(node);
  }

  private setCount(request: ResourceRequest, count: number): void {
    const { attempt, partition } = request;
    const unmet = Number(count > 0) - Number(request.count > 0);
    request.count = count;
    if (unmet === 0) return;
    attempt.unmetRequests += unmet;
    attempt.leaf.asking.setListed(attempt, attempt.status === "active" && attempt.unmetRequests > 0);
    // Hadoop ignores a user's requests until one of the user's applications has been activated.
    if (attempt.unmetRequests === 0) setCountsAsAsking(attempt, false);
    else if (unmet > 0 && attempt.user?.activeAttempts) setCountsAsAsking(attempt, true);

    for (let record: QueueRecord | undefined = attempt.record; record; record = record.parent) {
      const { partitionStates, parent } = record;
      (partitionStates[partition.index] as QueuePartitionState).unmetRequests += unmet;
      for (const queueState of partitionStates) {
        const isAsking =
          queueState.unmetRequests > 0 ||
          (queueState.partition.isShared && (partitionStates[0] as QueuePartitionState).unmetRequests > 0);
        parent?.askingChildren[queueState.partition.index]?.setListed(queueState, isAsking);
      }
    }
  }
}

function countDown(counts: Map<string, number>, place: string): void {
  const left = (counts.get(place) ?? 0) - 1;
  if (left > 0) counts.set(place, left);
  else counts.delete(place);
}
