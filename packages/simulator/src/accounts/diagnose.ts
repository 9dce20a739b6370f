import { add, subtract, type Vector } from "@plancast/resources";
import { type UserLimit, userLimitCap } from "@plancast/scheduler";
import type { Activator } from "../manager/activator.js";
import type { ClusterState } from "../manager/cluster-state.js";
import type { Attempt, Node, Partition, QueuePartitionState, ResourceRequest, User } from "../manager/state.js";
import type { WaitCause } from "./account.js";

/** Finds why an attempt waits: the first thing that would stop its next container if a node sent a heartbeat now. */
export class WaitDiagnoser {
  private readonly cluster: ClusterState;
  private readonly activator: Activator;
  private readonly scratch: number[];
  /** For each container size, the last version of the cluster in which it fitted on no open node. */
  private readonly lastMisfitVersions = new Map<Vector, number>();
  /** The distinct node sizes of each partition. */
  private sizes: readonly (readonly Vector[])[] | undefined;

  constructor(cluster: ClusterState, activator: Activator) {
    this.cluster = cluster;
    this.activator = activator;
    this.scratch = cluster.types.amount();
  }

  nodesChanged(): void {
    this.sizes = undefined;
  }

  diagnose(attempt: Attempt): WaitCause {
    const { status, record, requests, application } = attempt;
    const request = requests.find(({ count }) => count > 0) as ResourceRequest;
    const queue = record.queue.path;
    const partition = request.partition.name;
    if (status === "active") return this.diagnoseRequest(request);
    if (this.cluster.aliveNodes === 0) return { reason: "cluster-full", partition };
    if (status === "inactive") {
      return {
        reason: attempt.isHeldByUser ? "user-am-limit" : "am-limit",
        queue,
        partition,
        setting: "maximum-am-resource-percent",
      };
    }
    const limit = this.activator.parallelLimitOn(attempt) ?? record;
    return limit === "user"
      ? { reason: "max-parallel-apps", setting: `user.${application.user}.max-parallel-apps` }
      : { reason: "max-parallel-apps", queue: limit.queue.path, setting: "max-parallel-apps" };
  }

  private diagnoseRequest(request: ResourceRequest): WaitCause {
    const cluster = this.cluster;
    const { calculator } = cluster;
    const { attempt, size, partition: wanted } = request;
    const { name: partition, index, total } = wanted;
    const own = attempt.record.partitionStates[index] as QueuePartitionState;
    const queue = attempt.record.queue.path;
    const sizes = this.nodeSizesIn(wanted);
    if (sizes.length === 0) return this.diagnoseWithoutNodes(request);
    if (!sizes.some((capacity) => calculator.fitsIn(size, capacity))) return { reason: "node-too-small", partition };
    if (index > 0 && calculator.allZero(own.max)) return { reason: "label", queue, partition, setting: "capacity" };

    // The attempt's reservations are already promised to it, so they do not count against its limits.
    const reserved = attempt.reserved[index] as Vector;
    const user = attempt.user as User;
    const limit = (own.userLimit as UserLimit)(own, user.weight);
    if (cluster.exceeds(subtract(user.used[index] as Vector, reserved, this.scratch), limit)) {
      const isCapped = !cluster.exceeds(
        userLimitCap(cluster.tree, attempt.record.queue, partition),
        (own.userLimit as UserLimit)(own),
      );
      return {
        reason: "user-limit",
        queue,
        partition,
        setting: isCapped ? "user-limit-factor" : "minimum-user-limit-percent",
      };
    }
    for (let queueState = own; queueState.parent; queueState = queueState.parent) {
      const after = add(subtract(queueState.used, reserved, this.scratch), size, this.scratch);
      if (calculator.fitsIn(after, queueState.max) || calculator.fitsIn(queueState.parent.max, queueState.max))
        continue;
      return { reason: "queue-limit", queue: queueState.record.queue.path, partition, setting: "maximum-capacity" };
    }
    const root = cluster.root.partitionStates[index] as QueuePartitionState;
    const isFull = !calculator.fitsIn(add(subtract(root.used, reserved, this.scratch), size, this.scratch), total);
    if (isFull || !this.hasNodeFor(request)) {
      if (wanted.borrowedContainers > 0) return { reason: "shared-label-occupied", partition };
      if (!attempt.hasMaster && isBehindEarlier(request) && !cluster.exceeds(own.min, own.used))
        return behindEarlier(queue, partition);
      return { reason: isFull ? "cluster-full" : "fragmentation", partition };
    }
    if (request.onHosts.size + request.onRacks.size > 0 && request.missedOpportunities > 0)
      return { reason: "locality", setting: "node-locality-delay" };
    if (wanted.idleHeartbeats < wanted.open.size || request.reservations.length > 0) return { reason: "heartbeat" };
    return isBehindEarlier(request) ? behindEarlier(queue, partition) : { reason: "held-for-other-queue", partition };
  }

  /** A request without a label can also run on a shared label, so it then waits for those who occupy that label. */
  private diagnoseWithoutNodes(request: ResourceRequest): WaitCause {
    const { aliveNodes, partitions } = this.cluster;
    const { name: partition, index } = request.partition;
    if (index > 0) return { reason: "label", partition };
    const shared = partitions.filter((other) => other.isShared && this.nodeSizesIn(other).length > 0);
    if (shared.some(({ open }) => this.hasNodeAmong(open, request.size))) return { reason: "heartbeat" };
    return {
      reason: shared[0] || aliveNodes === 0 ? "cluster-full" : "label",
      partition: shared[0]?.name ?? partition,
    };
  }

  private hasNodeAmong(open: Partition["open"], size: Vector): boolean {
    const { nodes, calculator } = this.cluster;
    for (let slot = open.next(0); slot >= 0; slot = open.next(slot + 1)) {
      if (calculator.fitsIn(size, (nodes[slot] as Node).free)) return true;
    }
    return false;
  }

  private hasNodeFor({ size, partition, reservations }: ResourceRequest): boolean {
    const { calculator, version } = this.cluster;
    if (this.lastMisfitVersions.get(size) !== version) {
      if (this.hasNodeAmong(partition.open, size)) return true;
      this.lastMisfitVersions.set(size, version);
    }
    return reservations.some(({ node }) => calculator.fitsIn(size, node.free));
  }

  private nodeSizesIn({ index }: Partition): readonly Vector[] {
    const { partitions, nodes } = this.cluster;
    const distinct = (partition: Partition) =>
      new Map(
        nodes
          .filter((node) => node.isAlive && node.partition === partition)
          .map(({ capacity }) => [capacity.join(), capacity]),
      );
    this.sizes ??= partitions.map((partition) => [...distinct(partition).values()]);
    return this.sizes[index] ?? [];
  }
}

function behindEarlier(queue: string, partition: string): WaitCause {
  return { reason: "behind-earlier-application", queue, partition, setting: "ordering-policy" };
}

/** Whether a FIFO queue offers any room first to a running application that asks for more on the same partition. */
function isBehindEarlier({ attempt, partition }: ResourceRequest): boolean {
  if (attempt.record.queue.orderingPolicy !== "fifo") return false;
  const [first = attempt] = attempt.leaf.asking.items;
  return (
    first !== attempt &&
    first.hasMaster &&
    first.requests.some((request) => request.count > 0 && request.partition === partition)
  );
}
