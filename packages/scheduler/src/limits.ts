// The formulas are those of Hadoop 3.4.1's `UsersManager` and `AbstractLeafQueue`, whose factors are Java floats.
import { add, copy, equals, greaterOf, isNone, lesserOf, scaleDown, subtract, type Vector } from "@plancast/resources";
import { toQuotas } from "./capacity/configured.js";
import { DEFAULT_PARTITION, isHadoop33 } from "./config.js";
import { deriveMaxApplicationsIn33 } from "./hadoop-3-3/max-applications.js";
import { partitionSpec, type Queue, type QueueTree, selfAndAncestors } from "./queue.js";

const DEFAULT_AM_SHARE = 0.1;
const DEFAULT_MAX_APPLICATIONS = 10_000;
const NO_FACTOR = -1;
const { fround } = Math;

/** How much of one partition a leaf's users are using. */
export interface UserLoad {
  /** The sum, over all users of the leaf, of the fraction of the partition that each uses. */
  readonly usageRatio: number;
  /** The total use of the active users, who are those asking for more containers. */
  readonly activeUse: Vector;
  /** The sum of the active users' weights. */
  readonly activeWeight: number;
}

/**
 * Computes a user's limit under a load. The scheduler skips a user who is above the limit, so the last container may
 * exceed it. `weight` is the user's weight. `isBorrowing` is true for requests without a label on a shared partition.
 */
export type UserLimit = (load: UserLoad, weight?: number, isBorrowing?: boolean) => Vector;

/**
 * Creates the `UserLimit` function of a leaf on a partition. A simulation calls that function after every container, so
 * it allocates nothing: each call overwrites the vector that the previous call returned.
 */
export function createUserLimit(tree: QueueTree, queue: Queue, partition: string): UserLimit {
  const { calculator, types } = tree.config;
  const step = copy(types.minimumAllocation);
  const total = copy(tree.totals.get(partition) ?? types.none);
  const guarantee = copy(greaterOf(calculator, total, tree.allotment(queue, partition).min, step));
  const cap = copy(userLimitCap(tree, queue, partition));
  const percent = fround(queue.spec.userLimitPercent ?? 100);
  const leastShareOf = (current: Vector, out: number[]) =>
    calculator.ceilDivide(scaleDown(current, percent, out), 100, out);
  const ofGuarantee = leastShareOf(guarantee, types.amount());
  const least = types.amount();
  const even = types.amount();
  const last = { usageRatio: -1, activeUse: types.amount(), activeWeight: 0, weight: 0, isBorrowing: false };
  return ({ usageRatio, activeUse, activeWeight }, weight = 1, isBorrowing = false) => {
    const isAsBefore =
      usageRatio === last.usageRatio &&
      activeWeight === last.activeWeight &&
      weight === last.weight &&
      isBorrowing === last.isBorrowing &&
      equals(activeUse, last.activeUse);
    if (isAsBefore) return even;
    last.usageRatio = usageRatio;
    last.activeWeight = activeWeight;
    last.weight = weight;
    last.isBorrowing = isBorrowing;
    copy(activeUse, last.activeUse);

    const used = calculator.scaleAndRoundUp(total, usageRatio, step, least);
    const leastShare =
      calculator.compare(total, used, guarantee) < 0 ? ofGuarantee : leastShareOf(add(used, step, least), least);
    const evenShare = calculator.ceilDivideFloat(add(activeUse, step, even), activeWeight, even);
    const share = greaterOf(calculator, total, evenShare, leastShare);
    const limit = calculator.roundUp(lesserOf(calculator, total, share, isBorrowing ? total : cap), step, even);
    return weight === 1 ? limit : calculator.scaleAndRoundDown(limit, fround(weight), step, even);
  };
}

/** The most that `user-limit-factor` allows one user in a leaf, before rounding to the minimum allocation. */
export function userLimitCap(tree: QueueTree, queue: Queue, partition: string): Vector {
  const { calculator, types } = tree.config;
  const { min, max } = tree.allotment(queue, partition);
  const factor = fround(queue.spec.userLimitFactor ?? 1);
  if (hasNoFactor(tree, queue) || (isNone(min) && !isHadoop33(tree.config)))
    return calculator.roundDown(max, types.minimumAllocation);
  return scaleDown(
    greaterOf(calculator, tree.totals.get(partition) ?? types.none, min, types.minimumAllocation),
    factor,
  );
}

/**
 * The two extremes of a leaf's user limit: `contended` when many users compete, and `alone` for a single user. `alone`
 * is capped at the queue's ceiling.
 */
export function userLimitRange(tree: QueueTree, queue: Queue, partition: string): { contended: Vector; alone: Vector } {
  const { calculator, types } = tree.config;
  const reach = calculator.roundUp(userLimitCap(tree, queue, partition), types.minimumAllocation);
  return {
    contended: createUserLimit(tree, queue, partition)({ usageRatio: 0, activeUse: types.none, activeWeight: 0 }),
    alone: lesserOf(calculator, tree.totals.get(partition) ?? types.none, reach, tree.allotment(queue, partition).max),
  };
}

/**
 * The most that a leaf could use in the default partition, given what other queues use. By default they use nothing.
 */
export function growthLimit(tree: QueueTree, queue: Queue, usedBy?: (member: Queue) => Vector): Vector {
  const { calculator, types } = tree.config;
  const ceilingOf = (member: Queue) => tree.allotment(member, DEFAULT_PARTITION).max;
  const down = (vector: Vector) => calculator.roundDown(vector, types.minimumAllocation);
  const spared = selfAndAncestors(queue).reduceRight((limit, member) => {
    if (!member.parent) return limit;
    const ofSiblings = usedBy ? subtract(usedBy(member.parent), usedBy(member)) : types.none;
    // Hadoop 3.3 holds each queue to its own ceiling on the way down, and so never to the root's.
    if (isHadoop33(tree.config))
      return down(lesserOf(calculator, tree.cluster, subtract(limit, ofSiblings), down(ceilingOf(member))));
    return down(subtract(lesserOf(calculator, tree.cluster, limit, ceilingOf(member.parent)), ofSiblings));
  }, tree.cluster);
  return lesserOf(calculator, tree.cluster, down(ceilingOf(queue)), spared);
}

/**
 * The most that all application masters (AMs) in a leaf may use together. `currentLimit` is the leaf's `growthLimit`,
 * by default on an idle cluster.
 */
export function amLimit(
  tree: QueueTree,
  queue: Queue,
  partition: string,
  currentLimit = growthLimit(tree, queue),
): Vector {
  const { calculator, types } = tree.config;
  const { min } = tree.allotment(queue, partition);
  const reach = partition === DEFAULT_PARTITION ? currentLimit : types.none;
  const base = calculator.fitsIn(min, reach) ? reach : min;
  return calculator.scaleAndRoundUp(base, amShareOf(queue, partition), types.minimumAllocation);
}

/** The most that one user's application masters may use together in a leaf. */
export function userAmLimit(
  tree: QueueTree,
  queue: Queue,
  partition: string,
  { activeUsers = 1, weight = 1, queueLimit = amLimit(tree, queue, partition) } = {},
): Vector {
  const { calculator, types } = tree.config;
  const { userLimitPercent = 100, userLimitFactor = 1 } = queue.spec;
  const evenPart = Math.max(fround(fround(userLimitPercent) / 100), fround(1 / Math.max(activeUsers, 1)));
  const usersPart = Math.min(1, fround(evenPart * fround(weight)));
  const amShare = amShareOf(queue, partition);
  const factor = hasNoFactor(tree, queue) ? amShare : fround(fround(amShare * usersPart) * fround(userLimitFactor));
  const own = calculator.scaleAndRoundUp(tree.allotment(queue, partition).min, factor, types.minimumAllocation);
  return lesserOf(calculator, tree.cluster, own, queueLimit);
}

/**
 * How many applications may be pending or running in the cluster, in a leaf, and for one user in that leaf. A
 * submission beyond any of these limits is rejected.
 */
export function applicationLimits(
  tree: QueueTree,
  queue: Queue,
): { inSystem: number; perQueue: number; perUser: number } {
  const { maxApplications: inSystem = DEFAULT_MAX_APPLICATIONS } = tree.config;
  const { maxApplications, userLimitPercent = 100, userLimitFactor = 1 } = queue.spec;
  const derive = isHadoop33(tree.config) ? deriveMaxApplicationsIn33 : deriveMaxApplications;
  const perQueue = maxApplications ?? derive(tree, queue, inSystem);
  const usersPart = fround(fround(fround(perQueue) * fround(fround(userLimitPercent) / 100)) * fround(userLimitFactor));
  return {
    inSystem,
    perQueue,
    perUser: hasNoFactor(tree, queue) ? perQueue : Math.min(perQueue, Math.trunc(usersPart)),
  };
}

function deriveMaxApplications(tree: QueueTree, queue: Queue, inSystem: number): number {
  const { maxApplicationsPerQueue, types, engine } = tree.config;
  const { capacity } = queue.spec;
  const base = Math.min(maxApplicationsPerQueue ?? Infinity, inSystem);
  const quotas = toQuotas(capacity, types);
  const isAbsolute =
    engine === "non-legacy" ? quotas.length > 0 && quotas.every(({ mode }) => mode === "absolute") : capacity?.absolute;
  const hasShare = !(engine === "non-legacy" && isNone(tree.cluster));
  const share = Math.max(...queue.partitions.map((partition) => tree.allotment(queue, partition).share));
  const isScaled = hasShare && (maxApplicationsPerQueue === undefined || isAbsolute);
  return isScaled ? Math.trunc(fround(fround(base) * share)) : base;
}

/** From Hadoop 3.4, a `user-limit-factor` of -1 lifts the limit. Hadoop 3.3 multiplies by it. */
function hasNoFactor({ config }: QueueTree, { spec }: Queue): boolean {
  return fround(spec.userLimitFactor ?? 1) === NO_FACTOR && !isHadoop33(config);
}

function amShareOf(queue: Queue, partition: string): number {
  return fround(partitionSpec(queue, partition).amShare ?? queue.spec.amShare ?? DEFAULT_AM_SHARE);
}
