import { add, subtract, type Vector } from "@plancast/resources";
import type { ClusterState } from "./cluster-state.js";
import type { Attempt, LeafRecord, QueuePartitionState, QueueRecord, User } from "./state.js";

/** Adds an attempt to its user's record in the leaf, and creates that record if need be. */
export function registerUser({ types, partitions }: ClusterState, { leaf, record, application }: Attempt): User {
  const name = application.user;
  let user = leaf.users.get(name);
  if (!user) {
    const zeros = () => partitions.map(() => types.amount());
    const weight = record.queue.userWeights.get(name) ?? 1;
    user = {
      name,
      weight,
      used: zeros(),
      usageRatios: partitions.map(() => 0),
      mastersUse: zeros(),
      attempts: 0,
      activeAttempts: 0,
      inactiveAttempts: 0,
      askingAttempts: 0,
      isSharing: false,
    };
    leaf.users.set(name, user);
  }
  user.attempts++;
  return user;
}

/**
 * Sets whether an attempt counts as asking for containers. A user with any such attempt is active, and shares the leaf
 * with the other active users.
 */
export function setCountsAsAsking(attempt: Attempt, isAsking: boolean): void {
  const { user, leaf, record } = attempt;
  if (attempt.countsAsAsking === isAsking || !user) return;
  attempt.countsAsAsking = isAsking;
  user.askingAttempts += isAsking ? 1 : -1;
  if (user.askingAttempts !== Number(isAsking)) return;
  leaf.activeUsers += isAsking ? 1 : -1;
  leaf.areUsersCounted = false;
  setSharing(record, user, isAsking);
}

/** Sets whether the user's weight and use count toward the leaf's user limit. */
export function setSharing({ leaf, queue, partitionStates }: QueueRecord, user: User, isSharing: boolean): void {
  if (user.isSharing === isSharing || !leaf) return;
  user.isSharing = isSharing;
  leaf.sharingUsers += isSharing ? 1 : -1;
  const weight = queue.userWeights.size === 0 ? leaf.sharingUsers : sumSharingWeights(leaf);
  for (const queueState of partitionStates) {
    (isSharing ? add : subtract)(
      queueState.activeUse,
      user.used[queueState.partition.index] as Vector,
      queueState.activeUse,
    );
    queueState.activeWeight = weight;
  }
}

/** The sum is in single precision, as in Hadoop, so a running total would round differently. */
function sumSharingWeights({ users }: LeafRecord): number {
  let sum = 0;
  for (const user of users.values()) if (user.isSharing) sum = Math.fround(sum + Math.fround(user.weight));
  return sum;
}

/** Changes a user's numbers of active and inactive attempts. */
export function countAttempts(leaf: LeafRecord, user: User, activeChange: number, inactiveChange: number): void {
  const hasOnlyInactive = () => user.activeAttempts === 0 && user.inactiveAttempts > 0;
  if (hasOnlyInactive()) leaf.usersWithNoneActive--;
  user.activeAttempts += activeChange;
  user.inactiveAttempts += inactiveChange;
  if (hasOnlyInactive()) leaf.usersWithNoneActive++;
}

/**
 * An application that was asking for containers when it lost its master still counts as asking. Call this function
 * before the attempt ends, and call its result with the next attempt.
 */
export function carryOverAskingState({ countsAsAsking, user }: Attempt): (next: Attempt) => void {
  const keepsShare = user?.isSharing === true && user.activeAttempts + user.inactiveAttempts > 1;
  return (next) => {
    if (!countsAsAsking) return;
    setCountsAsAsking(next, true);
    setSharing(next.record, next.user as User, keepsShare);
  };
}

export function chargeUser(
  { calculator }: ClusterState,
  { user, leaf }: Attempt,
  queueState: QueuePartitionState,
  change: Vector,
): void {
  if (!user) return;
  const { index, total } = queueState.partition;
  const used = user.used[index] as number[];
  add(used, change, used);
  if (user.isSharing) add(queueState.activeUse, change, queueState.activeUse);
  // Hadoop updates the sum of the ratios incrementally in single precision. The rounding errors affect user limits, so
  // they are reproduced.
  const ratio = calculator.ratio(used, total);
  queueState.usageRatio = Math.fround(queueState.usageRatio + Math.fround(ratio - (user.usageRatios[index] as number)));
  user.usageRatios[index] = ratio;
  leaf.areUsersCounted = false;
}

export function countUsers(leaf: LeafRecord): void {
  if (leaf.areUsersCounted) return;
  leaf.areUsersCounted = true;
  leaf.countedWithNoneActive = leaf.usersWithNoneActive;
}
