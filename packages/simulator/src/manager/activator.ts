import { add, isNone, subtract, type Vector } from "@plancast/resources";
import { amLimit, userAmLimit } from "@plancast/scheduler";
import type { ClusterState } from "./cluster-state.js";
import type { Attempt, QueuePartitionState, QueueRecord, ResourceRequest, User } from "./state.js";
import { countAttempts, registerUser, setSharing } from "./users.js";

/**
 * Activates attempts, which lets them get containers. An attempt must pass `max-parallel-apps` first, and then the AM
 * limits.
 */
export class Activator {
  private readonly cluster: ClusterState;
  private readonly statusChanged: (attempt: Attempt) => void;
  /** The attempts that `max-parallel-apps` holds back, in the order of submission. */
  private readonly notRunnable = new Set<Attempt>();
  private readonly runnableOf = new Map<string, number>();

  constructor(cluster: ClusterState, statusChanged: (attempt: Attempt) => void) {
    this.cluster = cluster;
    this.statusChanged = statusChanged;
  }

  /** The queue whose `max-parallel-apps` holds an attempt back, or "user" if the user's limit does. */
  parallelLimitOn({ application: { user }, record: leaf }: Attempt): QueueRecord | "user" | undefined {
    const mostOfUser = this.cluster.tree.config.maxParallelApplicationsOf?.(user) ?? Infinity;
    if ((this.runnableOf.get(user) ?? 0) >= mostOfUser) return "user";
    let record: QueueRecord | undefined = leaf;
    while (record && record.runnable < (record.queue.spec.maxParallelApplications ?? Infinity)) record = record.parent;
    return record;
  }

  admit(attempt: Attempt): void {
    // The attempt's request makes its user active, even if the attempt may not run yet.
    attempt.user ??= registerUser(this.cluster, attempt);
    if (this.parallelLimitOn(attempt)) {
      this.notRunnable.add(attempt);
      return;
    }
    this.notRunnable.delete(attempt);
    this.countRunnable(attempt, 1);
    const { inactive } = attempt.leaf;
    const isAhead = (other: Attempt) => (other.priority - attempt.priority || attempt.sequence - other.sequence) > 0;
    inactive.splice(inactive.findLastIndex(isAhead) + 1, 0, attempt);
    attempt.status = "inactive";
    countAttempts(attempt.leaf, attempt.user, 0, 1);
    this.statusChanged(attempt);
    this.activate(attempt.record);
  }

  /** Removes an active attempt that has released all its containers, and activates others in its place. */
  dismiss(attempt: Attempt): void {
    const { leaf, record } = attempt;
    const user = attempt.user as User;
    const wasAtLimit = this.notRunnable.size > 0 && this.parallelLimitOn(attempt) !== undefined;
    attempt.status = "ended";
    leaf.active.delete(attempt);
    this.chargeMaster(attempt, subtract);
    countAttempts(leaf, user, -1, 0);
    // Hadoop drops a user from the user limit when their last runnable attempt ends, even if they have another that may
    // not run yet.
    if (user.activeAttempts + user.inactiveAttempts === 0) setSharing(record, user, false);
    if (--user.attempts === 0) leaf.users.delete(user.name);
    this.countRunnable(attempt, -1);
    this.activate(record);
    if (wasAtLimit) for (const waiting of this.notRunnable) if (!this.parallelLimitOn(waiting)) this.admit(waiting);
  }

  /**
   * Activates a leaf's attempts in order. An attempt that would exceed an AM limit is skipped, so smaller ones can
   * overtake it.
   */
  activate(record: QueueRecord): void {
    const { tree, calculator, total, none, step } = this.cluster;
    const { leaf, queue } = record;
    if (!leaf || leaf.inactive.length === 0 || isNone(total)) return;
    const queueLimits: Vector[] = [];
    const userLimits: Vector[] = [];
    const sum = this.cluster.types.amount();
    const isSpent = ({ mastersUse, partition: { index } }: QueuePartitionState) =>
      queueLimits[index] !== undefined &&
      this.cluster.exceeds(mastersUse, none) &&
      !calculator.fitsIn(add(mastersUse, step, sum), queueLimits[index]);
    let kept = 0;
    let next = 0;
    // Stop early once the limit is used up, so that a long backlog is not scanned.
    for (; next < leaf.inactive.length && !record.partitionStates.every(isSpent); next++) {
      const attempt = leaf.inactive[next] as Attempt;
      const { size, partition } = attempt.masterRequest as ResourceRequest;
      const { index, name } = partition;
      const { mastersUse } = record.partitionStates[index] as QueuePartitionState;
      const user = attempt.user as User;
      const isFirst = leaf.active.size === 0 || !this.cluster.exceeds(mastersUse, none);
      const queueLimit = queueLimits[index] ?? amLimit(tree, queue, name, leaf.currentLimit);
      queueLimits[index] = queueLimit;
      const fitsQueue = isFirst || calculator.fitsIn(add(mastersUse, size, sum), queueLimit);
      // Hadoop computes the user's limit once for each pass, with the weight of the first user who gets this far.
      const activeUsers = leaf.activeUsers + leaf.countedWithNoneActive;
      if (fitsQueue)
        userLimits[index] ??= userAmLimit(tree, queue, name, { activeUsers, weight: user.weight, queueLimit });
      if (
        fitsQueue &&
        (isFirst || calculator.fitsIn(add(user.mastersUse[index] as Vector, size, sum), userLimits[index] as Vector))
      ) {
        this.makeActive(attempt, user);
        continue;
      }
      leaf.inactive[kept++] = attempt;
      if (attempt.isHeldByUser === fitsQueue) continue;
      attempt.isHeldByUser = fitsQueue;
      this.statusChanged(attempt);
    }
    leaf.inactive.splice(kept, next - kept);
  }

  private makeActive(attempt: Attempt, user: User): void {
    const { leaf } = attempt;
    attempt.status = "active";
    countAttempts(leaf, user, 1, -1);
    leaf.active.add(attempt);
    leaf.asking.markStale(attempt);
    leaf.asking.setListed(attempt, attempt.unmetRequests > 0);
    this.chargeMaster(attempt, add);
    this.statusChanged(attempt);
    this.cluster.changed();
  }

  private chargeMaster({ masterRequest, record, user }: Attempt, change: typeof add): void {
    const { size, partition } = masterRequest as ResourceRequest;
    for (const use of [record.partitionStates[partition.index]?.mastersUse, user?.mastersUse[partition.index]])
      if (use) change(use, size, use);
  }

  private countRunnable({ application: { user }, record: leaf }: Attempt, change: number): void {
    this.runnableOf.set(user, (this.runnableOf.get(user) ?? 0) + change);
    for (let record: QueueRecord | undefined = leaf; record; record = record.parent) record.runnable += change;
  }
}
