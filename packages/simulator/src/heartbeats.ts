import type { ClusterState } from "./manager/cluster-state.js";
import type { SlotSet } from "./manager/slot-set.js";
import type { Node, Partition, QueuePartitionState } from "./manager/state.js";

/**
 * Schedules node heartbeats, skipping those that can change nothing. Each node has a fixed slot in a repeating round.
 */
export class Heartbeats {
  private readonly cluster: ClusterState;
  private readonly slots: number;
  private readonly intervalMs: number;
  /**
   * With `#slot`, the first heartbeat that has not yet passed. A slot number beyond the last node belongs to the next
   * round.
   */
  private roundMs = 0;
  private slot = 0;
  /** The slot that `nextMs` found, numbered like `#slot`. */
  private foundSlot = 0;

  constructor(cluster: ClusterState) {
    this.cluster = cluster;
    this.slots = cluster.nodes.length;
    this.intervalMs = cluster.settings.nodeHeartbeatMs;
  }

  /** The node's first heartbeat at or after a time. */
  ofNodeMs({ slot }: Node, ms: number): number {
    const phaseMs = this.phaseMs(slot);
    return phaseMs + Math.ceil((ms - phaseMs) / this.intervalMs) * this.intervalMs;
  }

  /** Skips all heartbeats before `ms`, which must be later than the last heartbeat that was taken. */
  skipTo(ms: number): void {
    this.roundMs = Math.floor(ms / this.intervalMs) * this.intervalMs;
    this.slot = Math.ceil(((ms - this.roundMs) * this.slots) / this.intervalMs) | 0;
  }

  /** The time of the next heartbeat that could change something, or Infinity. */
  nextMs(): number {
    const slot = Math.min(this.nextIn(this.cluster.reservedNodes), this.nextOpenSlot());
    this.foundSlot = slot;
    return slot < 2 * this.slots ? this.roundMs + this.phaseMs(slot) : Infinity;
  }

  /** Whether only the nodes that hold a reservation are still visited. */
  get areOnlyReservedDue(): boolean {
    return this.nextOpenSlot() === 2 * this.slots;
  }

  private nextOpenSlot(): number {
    const { partitions, root } = this.cluster;
    const hasUnlabelledRequests = (root.partitionStates[0] as QueuePartitionState).unmetRequests > 0;
    let slot = 2 * this.slots;
    for (let index = 0; index < partitions.length; index++) {
      const { open, idleHeartbeats, isShared } = partitions[index] as Partition;
      const isAskedFor =
        (root.partitionStates[index] as QueuePartitionState).unmetRequests > 0 || (isShared && hasUnlabelledRequests);
      if (isAskedFor && idleHeartbeats < open.size) slot = Math.min(slot, this.nextIn(open));
    }
    return slot;
  }

  /** Moves past the heartbeat that `nextMs` found at `ms`, and returns its node. */
  take(ms: number): Node {
    const slot = this.foundSlot < this.slots ? this.foundSlot : this.foundSlot - this.slots;
    this.roundMs = ms - this.phaseMs(slot);
    this.slot = slot + 1;
    return this.cluster.nodes[slot] as Node;
  }

  private nextIn(nodes: SlotSet): number {
    if (nodes.size === 0) return 2 * this.slots;
    const found = nodes.next(this.slot);
    return found >= 0 ? found : this.slots + nodes.next(0);
  }

  private phaseMs(slot: number): number {
    return Math.floor((slot * this.intervalMs) / this.slots);
  }
}
