import {
  add,
  addScaled,
  componentwiseMax,
  componentwiseMin,
  mapQuantities,
  scaleDown,
  sortInJavaHashOrder,
  subtract,
  type Vector,
} from "@plancast/resources";
import type { UserLimit } from "@plancast/scheduler";
import { computePreemption, type PreemptionSettings, type Queue, type QueueLoad } from "@plancast/scheduler";
import type { ClusterState } from "./cluster-state.js";
import { compareRanked } from "./ranked-list.js";
import type { Attempt, Container, LeafRecord, Partition, QueuePartitionState, QueueRecord, User } from "./state.js";
import { countUsers } from "./users.js";

/** What one round of preemption decides. */
export interface PreemptionDecision {
  /** Reservations to cancel at once. */
  readonly reservations: Container[];
  /** Containers that were chosen for the first time. Their grace period starts now. */
  readonly marked: Container[];
  /** Containers that were chosen again after their grace period. */
  readonly killed: Container[];
}

/** Chooses the containers that queues above their guarantees must give up. */
export class Preemptor {
  private readonly cluster: ClusterState;
  private readonly settings: PreemptionSettings;
  private readonly markedMs = new Map<Container, number>();

  constructor(cluster: ClusterState, settings: PreemptionSettings) {
    this.cluster = cluster;
    this.settings = settings;
  }

  /** Runs one round. `hasChosen` is false if another round on the same state would do nothing. */
  round(nowMs: number): PreemptionDecision & { readonly hasChosen: boolean } {
    const { graceMs, intervalMs, maxFractionPerRound } = this.settings;
    const { tree, partitions, records, total } = this.cluster;
    // Marks expire at the end of a round. That includes the idle rounds that the simulation skipped.
    for (const [container, ms] of this.markedMs)
      if (ms + 2 * graceMs < nowMs - intervalMs) this.markedMs.delete(container);

    const amounts = partitions.map((partition) =>
      computePreemption(
        tree,
        partition.name,
        (leaf) => this.measureLoad(leaf, partition),
        this.settings,
        partition.isShared,
      ),
    );
    const decision: PreemptionDecision = { reservations: [], marked: [], killed: [] };
    const allowed = scaleDown(total, Math.fround(maxFractionPerRound));
    const isAnyOwed = amounts.some(({ size }) => size > 0);
    const leaves = isAnyOwed ? tree.queues.filter(({ isLeaf }) => isLeaf).map(({ path }) => path) : [];
    const chosen = sortInJavaHashOrder(leaves).flatMap((path) => {
      const record = records.get(path) as QueueRecord;
      const owed = new Map(
        partitions.flatMap((partition) => {
          const amount = amounts[partition.index]?.get(record.queue);
          return amount ? [[partition, amount] as const] : [];
        }),
      );
      return owed.size > 0 ? this.choose(record, owed, allowed, decision.reservations) : [];
    });
    for (const container of chosen) {
      const markedMs = this.markedMs.get(container);
      if (markedMs === undefined) {
        this.markedMs.set(container, nowMs);
        decision.marked.push(container);
      } else if (markedMs + graceMs <= nowMs) {
        this.markedMs.delete(container);
        decision.killed.push(container);
      }
    }
    return { ...decision, hasChosen: chosen.length > 0 };
  }

  /** When a container's grace period started, if it is marked. */
  markedMsOf(container: Container): number | undefined {
    return this.markedMs.get(container);
  }

  private measureLoad({ path }: Queue, partition: Partition): QueueLoad {
    const { none, records } = this.cluster;
    const record = records.get(path) as QueueRecord;
    const leaf = record.leaf as LeafRecord;
    const queueState = record.partitionStates[partition.index] as QueuePartitionState;
    if (leaf.active.size > 0) countUsers(leaf);
    const pendingWithin = (isReservedDeducted: boolean) => {
      const rooms = new Map<User, Vector>();
      let sum = none;
      // Reading `items` re-ranks the attempts, which Hadoop does only in a queue that can be preempted.
      for (const attempt of record.queue.preemptionDisabled ? leaf.active : leaf.asking.items) {
        const user = attempt.user as User;
        const limit = () => (queueState.userLimit as UserLimit)(queueState, user.weight);
        const room = rooms.get(user) ?? componentwiseMax(subtract(limit(), user.used[partition.index] as Vector), none);
        const asked = attempt.requests.reduce(
          (sum, request) => (request.partition === partition ? addScaled(sum, request.size, request.count) : sum),
          none,
        );
        const unmet = isReservedDeducted
          ? componentwiseMax(subtract(asked, attempt.reserved[partition.index] as Vector), none)
          : asked;
        const counted = componentwiseMin(room, unmet);
        rooms.set(user, subtract(room, counted));
        sum = add(sum, counted);
      }
      return sum;
    };
    return { used: queueState.used, pending: pendingWithin(false), unreservedPending: pendingWithin(true) };
  }

  /**
   * Chooses containers until the leaf has given up what it owes. Containers borrowed from a shared partition go first.
   * Then, starting with the attempt that is served last, go its reservations and its newest containers. Masters go
   * last.
   */
  private choose(
    record: QueueRecord,
    owed: Map<Partition, Vector>,
    allowed: number[],
    reservations: Container[],
  ): Container[] {
    const cluster = this.cluster;
    const { calculator, none } = cluster;
    const chosen = new Set<Container>();
    const take = (container: Container): boolean => {
      const {
        request: { size },
        node: { partition },
      } = container;
      const stillOwed = owed.get(partition);
      if (!stillOwed || chosen.has(container)) return false;
      // Where nothing of a resource is owed, Hadoop sets it to -1, as if too much had been taken.
      const amount = mapQuantities(stillOwed, (quantity) => quantity || -1);
      owed.set(partition, amount);
      const left = subtract(amount, size);
      const helps = this.settings.isConservative
        ? calculator.allPositive(amount)
        : cluster.exceeds(componentwiseMax(amount, none), componentwiseMax(left, none));
      if (!helps || !calculator.anyPositive(amount) || !calculator.fitsIn(size, allowed)) return false;
      subtract(allowed, size, allowed);
      if (cluster.exceeds(left, none)) owed.set(partition, left);
      else owed.delete(partition);
      chosen.add(container);
      return true;
    };

    const attempts = [...(record.leaf as LeafRecord).active].sort((a, b) => compareRanked(b, a));
    if ([...owed.keys()].some(({ isShared }) => isShared)) {
      const held = attempts
        .toSorted((a, b) => b.sequence - a.sequence)
        .flatMap((attempt) =>
          [...reservationsOf(attempt), ...containersOf(attempt)].sort((a, b) => b.serial - a.serial),
        );
      held.filter(({ request, node }) => request.partition !== node.partition).forEach(take);
    }
    const masters: Container[] = [];
    for (const attempt of attempts) {
      if (owed.size === 0) break;
      for (const reservation of reservationsOf(attempt)) {
        if (owed.size === 0 || chosen.has(reservation)) continue;
        take(reservation);
        reservations.push(reservation);
      }
      const place = ({ request }: Container) => attempt.requests.indexOf(request);
      for (const container of containersOf(attempt).sort((a, b) => place(b) - place(a) || b.serial - a.serial)) {
        if (container.request === attempt.masterRequest) masters.push(container);
        else take(container);
      }
    }
    const spared = scaleDown(
      (record.partitionStates[0] as QueuePartitionState).min,
      Math.fround(record.queue.spec.amShare ?? 0.1),
    );
    let held = masters.reduce((sum, { request }) => add(sum, request.size), none);
    for (const master of masters)
      if (cluster.exceeds(held, spared) && take(master)) held = subtract(held, master.request.size);
    return [...chosen];
  }
}

function reservationsOf({ requests }: Attempt): Container[] {
  return requests.flatMap(({ reservations }) => reservations);
}

/** The active attempts of all leaves. */
export function listAttempts({ records }: ClusterState): Attempt[] {
  return [...records.values()].flatMap(({ leaf }) => [...(leaf?.active ?? [])]);
}

export function containersOf({ newest }: Attempt): Container[] {
  const containers = [];
  for (let container = newest; container; container = container.older) containers.push(container);
  return containers;
}
