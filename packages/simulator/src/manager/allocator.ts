import {
  add,
  copy,
  isNone,
  type MutableVector,
  type ResourceCalculator,
  subtract,
  type Vector,
} from "@plancast/resources";
import type { UserLimit } from "@plancast/scheduler";
import type { AllocationTracker, Locality } from "./allocation-tracker.js";
import type { ClusterState } from "./cluster-state.js";
import { chooseLocality, wantsAnotherNode } from "./locality.js";
import { compareRanked, type RankedList } from "./ranked-list.js";
import type { Attempt, Container, LeafRecord, Node, QueuePartitionState, ResourceRequest, User } from "./state.js";
import { countUsers } from "./users.js";

/**
 * `blocked` means that a container does not fit in its queue's headroom. That headroom is then withheld from later
 * queues.
 */
type AssignmentResult = "nothing" | "blocked" | "allocated" | "reserved" | "refused";

/**
 * Does what the CapacityScheduler does on a node's heartbeat: walks down the queues to find containers for the node.
 */
export class Allocator {
  private readonly cluster: ClusterState;
  private readonly calculator: ResourceCalculator;
  private readonly tracker: AllocationTracker;
  private readonly hasSharedPartition: boolean;
  private readonly scratch: MutableVector;
  private readonly otherScratch: MutableVector;
  private readonly overUserLimit: MutableVector;

  // The state of the heartbeat in progress.
  private node!: Node;
  private isBorrowing = false;
  private locality: Locality = "off-switch";
  /**
   * Whether a request passed all queue limits and was tried on this node. If so, another node might have done better.
   */
  private dependsOnNode = false;
  /** Whether a count of missed scheduling opportunities rose. If so, the same heartbeat might succeed next time. */
  private hasCounted = false;

  constructor(cluster: ClusterState, tracker: AllocationTracker) {
    this.cluster = cluster;
    this.calculator = cluster.calculator;
    this.tracker = tracker;
    this.hasSharedPartition = cluster.partitions.some(({ isShared }) => isShared);
    this.scratch = cluster.types.amount();
    this.otherScratch = cluster.types.amount();
    this.overUserLimit = cluster.types.amount();
  }

  heartbeat(node: Node): void {
    if (node.reservation) {
      this.serveReservation(node.reservation);
      return;
    }
    const { settings, step, version, aliveNodes } = this.cluster;
    const { partition } = node;
    this.node = node;
    this.dependsOnNode = false;
    this.hasCounted = false;
    for (let assigned = 0, offSwitch = 0, refusals = 0; this.calculator.fitsIn(step, node.free); ) {
      let assignment = this.pass(false);
      if ((assignment === "nothing" || assignment === "blocked") && partition.isShared) assignment = this.pass(true);
      if (assignment !== "allocated" && assignment !== "refused") break;
      if (this.locality === "off-switch" && ++offSwitch >= settings.maxOffSwitchPerHeartbeat) break;
      // A refused pass still counts a missed opportunity. No locality delay exceeds one for each node, so stop after
      // that many.
      refusals = assignment === "refused" ? refusals + 1 : 0;
      if (++assigned >= settings.maxContainersPerHeartbeat || refusals > aliveNodes + 1) break;
    }
    if (this.hasCounted) for (const other of this.cluster.partitions) other.idleHeartbeats = 0;
    else if (this.cluster.version === version)
      partition.idleHeartbeats = this.dependsOnNode ? partition.idleHeartbeats + 1 : Infinity;
  }

  private serveReservation(reservation: Container): void {
    const { request, node } = reservation;
    const cluster = this.cluster;
    if (request.count === 0) {
      this.tracker.release(reservation, "released");
      return;
    }
    request.missedOpportunities++;
    if (this.calculator.fitsIn(request.size, node.free)) {
      this.tracker.allocate(request, node, chooseLocality(cluster, request, node) ?? "off-switch");
      return;
    }
    const wasSatisfied = !wantsAnotherNode(cluster, request);
    request.renewedReservations++;
    if (this.isWaitingForLocality(request) || (wasSatisfied && wantsAnotherNode(cluster, request)))
      for (const other of cluster.partitions) other.idleHeartbeats = 0;
  }

  private isWaitingForLocality({ onHosts, onRacks, missedOpportunities }: ResourceRequest): boolean {
    return onHosts.size + onRacks.size > 0 && missedOpportunities <= this.cluster.aliveNodes + 1;
  }

  /**
   * Applies several rounds of the reserved nodes' heartbeats at once. Returns false, and does nothing, if any of those
   * heartbeats would do more than increase a counter.
   */
  renewReservations(rounds: number): boolean {
    const cluster = this.cluster;
    const reservations = cluster.nodes.flatMap(({ reservation }) => reservation ?? []);
    const onlyCounts = ({ request, node }: Container) =>
      request.count > 0 &&
      !this.calculator.fitsIn(request.size, node.free) &&
      !this.isWaitingForLocality(request) &&
      wantsAnotherNode(cluster, request);
    if (!reservations.every(onlyCounts)) return false;
    for (const { request } of reservations) {
      request.missedOpportunities += rounds;
      request.renewedReservations += rounds;
    }
    return true;
  }

  /**
   * Tries to place one container. With `isBorrowing`, a node of a shared partition serves requests that have no label.
   */
  private pass(isBorrowing: boolean): AssignmentResult {
    const { root, partitions } = this.cluster;
    const { partition } = this.node;
    const queueState = root.partitionStates[partition.index] as QueuePartitionState;
    this.isBorrowing = isBorrowing;
    copy((isBorrowing ? partitions[0] : partition)?.total as Vector, queueState.limit);
    return this.visit(queueState);
  }

  private visit(queueState: QueuePartitionState): AssignmentResult {
    const { leaf, partitionStates } = queueState.record;
    const isAsking = this.isBorrowing
      ? (partitionStates[0] as QueuePartitionState).unmetRequests > 0
      : queueState.unmetRequests > 0 && queueState.hasAccess;
    if (!isAsking) return "nothing";
    return leaf ? this.visitLeaf(queueState, leaf) : this.visitParent(queueState);
  }

  private visitParent(queueState: QueuePartitionState): AssignmentResult {
    const { none, step } = this.cluster;
    const { record, limit, blocked, used, partition } = queueState;
    const ownLimit = this.limitOf(queueState);
    if (!this.cluster.exceeds(ownLimit, used)) {
      subtract(ownLimit, used, queueState.headroom);
      if (!this.hasRoomWithout(queueState, (record.partitionStates[0] as QueuePartitionState).reserved))
        return "nothing";
    }
    const offered = this.cluster.lesser(limit, queueState.max);
    let result: AssignmentResult = "nothing";
    const children = (record.askingChildren[partition.index] as RankedList<QueuePartitionState>).items;
    for (let position = 0; position < children.length; position++) {
      const child = children[position] as QueuePartitionState;
      for (let type = 0; type < limit.length; type++)
        child.limit[type] = (offered[type] as number) - (used[type] as number) + (child.used[type] as number);
      if (result === "blocked") subtract(child.limit, blocked, child.limit);
      this.calculator.roundDown(child.limit, step, child.limit);
      const assignment = this.visit(child);
      if (assignment === "nothing") continue;
      if (assignment !== "blocked") return assignment;
      const withheld = this.cluster.greater(child.record.leaf ? child.headroom : child.blocked, none);
      add(result === "blocked" ? blocked : none, withheld, blocked);
      result = assignment;
    }
    return result;
  }

  private limitOf({ partition, max, limit }: QueuePartitionState): Vector {
    return this.isBorrowing ? partition.total : this.cluster.lesser(max, limit);
  }

  private hasRoomWithout({ used, headroom }: QueuePartitionState, reserved: Vector): boolean {
    const cluster = this.cluster;
    if (!cluster.settings.reservationsContinueLooking || !this.cluster.exceeds(reserved, cluster.none)) return false;
    return this.cluster.exceeds(add(used, headroom, this.scratch), subtract(used, reserved, this.otherScratch));
  }

  private visitLeaf(queueState: QueuePartitionState, leaf: LeafRecord): AssignmentResult {
    const cluster = this.cluster;
    const attempts = leaf.asking.items;
    const ownLimit = this.limitOf(queueState);
    const isAtLimit = !cluster.exceeds(ownLimit, queueState.used);
    subtract(ownLimit, queueState.used, queueState.headroom);
    if (leaf.active.size === 0) return "nothing";
    if (!isAtLimit) this.recordOffer(queueState, leaf);
    let passedOver: User | undefined;
    for (let position = 0; position < attempts.length; position++) {
      const attempt = attempts[position] as Attempt;
      if (isAtLimit && !this.mayContinueSearch(queueState, attempt)) return "nothing";
      if (isAtLimit) this.recordOffer(queueState, leaf);
      const user = attempt.user as User;
      const reserved = attempt.reserved[0] as Vector;
      if (user === passedOver && isNone(reserved)) continue;
      const used = user.used[queueState.partition.index] as Vector;
      const limit = (queueState.userLimit as UserLimit)(queueState, user.weight, this.isBorrowing);
      const isOver = this.cluster.exceeds(used, limit);
      if (
        isOver &&
        (!cluster.settings.reservationsContinueLooking ||
          this.cluster.exceeds(subtract(user.used[0] as Vector, reserved, this.scratch), limit))
      ) {
        if (isNone(reserved)) passedOver = user;
        continue;
      }
      const assignment = this.visitAttempt(
        queueState,
        attempt,
        limit,
        isOver ? subtract(used, limit, this.overUserLimit) : cluster.none,
      );
      if (assignment !== "nothing") return assignment;
    }
    return "nothing";
  }

  /** Records the limit that a leaf had when it was last offered a node. Hadoop bases the AM limits on that value. */
  private recordOffer({ limit }: QueuePartitionState, leaf: LeafRecord): void {
    copy(this.cluster.lesser(leaf.ceiling, limit), leaf.currentLimit);
    countUsers(leaf);
  }

  /**
   * In a leaf that is at its limit, the search stops at the first attempt that has no reservation to give up, even if
   * that attempt requests nothing.
   */
  private mayContinueSearch(queueState: QueuePartitionState, attempt: Attempt): boolean {
    if (!this.hasRoomWithout(queueState, attempt.reserved[0] as Vector)) return false;
    for (const other of attempt.leaf.active) {
      const isAhead = !other.isListed && compareRanked(other, attempt) < 0;
      if (isAhead && !this.hasRoomWithout(queueState, other.reserved[0] as Vector)) return false;
    }
    return true;
  }

  private visitAttempt(
    queueState: QueuePartitionState,
    attempt: Attempt,
    userLimit: Vector,
    overUserLimit: Vector,
  ): AssignmentResult {
    const cluster = this.cluster;
    const { settings, aliveNodes } = cluster;
    const wanted = this.isBorrowing ? 0 : queueState.partition.index;
    if (this.isBorrowing && !attempt.hasMaster && !settings.mastersMayBorrow) return "nothing";
    for (let position = 0; position < attempt.requests.length; position++) {
      const request = attempt.requests[position] as ResourceRequest;
      if (request.count === 0 || request.partition.index !== wanted) continue;
      if (!settings.reservationsContinueLooking && !wantsAnotherNode(cluster, request)) continue;
      if (!this.fitsHeadroom(queueState, request)) return "blocked";
      if (wanted === 0 && ++request.missedUnlabelledOpportunities <= aliveNodes)
        this.hasCounted ||= this.hasSharedPartition;
      if (this.isBorrowing && request.missedUnlabelledOpportunities < aliveNodes) return "nothing";
      if (++request.missedOpportunities <= aliveNodes + 1)
        this.hasCounted ||= request.onHosts.size + request.onRacks.size > 0;
      this.dependsOnNode = true;
      return this.place(queueState, request, userLimit, overUserLimit);
    }
    return "nothing";
  }

  /** An attempt's reservations count as room, where it may give them up. */
  private fitsHeadroom({ headroom, partition }: QueuePartitionState, { size, attempt }: ResourceRequest): boolean {
    if (this.calculator.fitsIn(size, headroom)) return true;
    return (
      this.cluster.settings.reservationsContinueLooking &&
      this.calculator.fitsIn(size, add(headroom, attempt.reserved[partition.index] as Vector, this.scratch))
    );
  }

  private place(
    queueState: QueuePartitionState,
    request: ResourceRequest,
    userLimit: Vector,
    overUserLimit: Vector,
  ): AssignmentResult {
    const cluster = this.cluster;
    const { calculator, settings } = cluster;
    const node = this.node;
    const { size } = request;
    const locality = chooseLocality(cluster, request, node);
    if (locality === undefined || !this.calculator.fitsIn(size, node.capacity)) return "nothing";

    const isClear = overUserLimit === cluster.none && calculator.fitsIn(size, queueState.headroom);
    const lacking = isClear ? size : cluster.greater(subtract(size, queueState.headroom, this.scratch), overUserLimit);
    const isLacking = !isClear && settings.reservationsContinueLooking && calculator.anyPositive(lacking);
    const mustTrade = isLacking || !wantsAnotherNode(cluster, request);
    const fits = this.calculator.fitsIn(size, node.free);
    const traded =
      mustTrade && fits && this.calculator.fitsIn(isLacking ? lacking : size, size)
        ? request.reservations[0]
        : undefined;
    if (mustTrade && !traded) return "nothing";

    this.locality = locality;
    if (locality === "node" || (locality === "rack" && settings.rackLocalityFullReset)) request.missedOpportunities = 0;
    if (node.partition.index === 0) request.missedUnlabelledOpportunities = 0;
    if (!this.isWithinLimits(queueState, request, userLimit, traded !== undefined))
      return fits ? "refused" : "reserved";
    if (traded) this.tracker.release(traded, "released");
    if (fits) this.tracker.allocate(request, node, locality);
    else this.tracker.reserve(request, node);
    return fits ? "allocated" : "reserved";
  }

  /**
   * The final check, which tests each resource separately. The walk down the queues only compares whole vectors, which
   * can let one resource exceed a ceiling.
   */
  private isWithinLimits(
    own: QueuePartitionState,
    { size, attempt }: ResourceRequest,
    userLimit: Vector,
    isTraded: boolean,
  ): boolean {
    const used = attempt.user?.used[own.partition.index] as Vector;
    if (this.cluster.exceeds(isTraded ? subtract(used, size, this.scratch) : used, userLimit)) return false;
    for (let queueState: QueuePartitionState | undefined = own; queueState; queueState = queueState.parent) {
      const after = isTraded ? queueState.used : add(queueState.used, size, this.scratch);
      if (!this.calculator.fitsIn(after, this.isBorrowing ? queueState.partition.total : queueState.max)) return false;
    }
    return true;
  }
}
