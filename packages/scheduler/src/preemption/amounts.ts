import { add, greaterOf, isNone, lesserOf, scaleDown, subtract, type Vector } from "@plancast/resources";
import type { Queue, QueueTree } from "../queue.js";
import { type Contender, divideIdeal } from "./ideal.js";

/** How often, how much and how fast containers are taken back. */
export interface PreemptionSettings {
  readonly intervalMs: number;
  /** From when a container is marked until it may be killed. */
  readonly graceMs: number;
  /** The most that a round takes, as a part of the cluster. */
  readonly partPerRound: number;
  /** A queue is spared up to this part above its guarantee. */
  readonly deadZone: number;
  /** The part of a queue's excess that a round takes; the rest may end by itself. */
  readonly terminationFactor: number;
  /** Stop as soon as one resource has been recovered, not all. */
  readonly isConservative?: boolean;
}

/** Hadoop's. */
export const defaultPreemption: PreemptionSettings = {
  intervalMs: 3000,
  graceMs: 15_000,
  partPerRound: 0.1,
  deadZone: 0.1,
  terminationFactor: 0.2,
};

/** A leaf on one partition. What is pending counts only as far as the users' limits allow. */
export interface QueueLoad {
  readonly used: Vector;
  readonly pending: Vector;
  readonly unreservedPending: Vector;
}

interface Branch extends Contender {
  readonly queue: Queue;
  readonly children: readonly Branch[];
  readonly preemptable: Vector;
}

/** What one round of preemption takes from each leaf of a partition, for queues that are below their guarantees. */
export function amountsToPreempt(
  tree: QueueTree,
  partition: string,
  loadOf: (leaf: Queue) => QueueLoad,
  settings: PreemptionSettings,
  isShared = false,
): Map<Queue, Vector> {
  const { calculator, types } = tree.config;
  const amounts = new Map<Queue, Vector>();
  const allowed = scaleDown(tree.cluster, Math.fround(settings.partPerRound));
  const ones = types.list.map((_, type) => Number(type < 2));

  const descend = ({ children, ideal: whole }: Branch): void => {
    if (children.length === 0) return;
    const exceeds = (a: Vector, b: Vector) => calculator.compare(whole, a, b) > 0;
    divideIdeal(calculator, whole, children);
    const needed = children.reduce(
      (sum, { used, ideal }) => (exceeds(used, ideal) ? add(sum, subtract(used, ideal)) : sum),
      types.none,
    );
    const scale = exceeds(needed, allowed) ? calculator.divide(whole, allowed, needed) : 1;
    for (const child of children) {
      descend(child);
      const { queue, used, pending, guarantee, ideal } = child;
      const kept = greaterOf(calculator, whole, lesserOf(calculator, whole, add(used, pending), guarantee), ideal);
      const isPastDeadZone = calculator.compare(tree.cluster, used, scaleDown(guarantee, 1 + settings.deadZone)) > 0;
      if (!queue.isLeaf || queue.preemptionDisabled || !isPastDeadZone || !exceeds(used, kept)) continue;
      const excess = scaleDown(subtract(used, kept), scale);
      if (calculator.compare(tree.cluster, excess, types.none) <= 0) continue;
      amounts.set(queue, calculator.scaleAndRoundUp(excess, settings.terminationFactor, ones));
    }
  };
  const root = branchOf(tree, tree.root, partition, loadOf, isShared);
  root.ideal = root.guarantee;
  descend(root);
  return amounts;
}

function branchOf(
  tree: QueueTree,
  queue: Queue,
  partition: string,
  loadOf: (leaf: Queue) => QueueLoad,
  isShared: boolean,
): Branch {
  const { calculator, types } = tree.config;
  const total = tree.totals.get(partition) ?? types.none;
  const children = queue.children.map((child) => branchOf(tree, child, partition, loadOf, isShared));
  const sum = (part: keyof QueueLoad | "preemptable") =>
    children.reduce((sum, child) => add(sum, child[part]), types.none);
  const load = queue.isLeaf
    ? loadOf(queue)
    : { used: sum("used"), pending: sum("pending"), unreservedPending: sum("unreservedPending") };
  const { min, max, share } = tree.allotment(queue, partition);
  const over = subtract(load.used, min);
  const extra = calculator.compare(total, over, types.none) < 0 ? types.none : over;
  const available = queue.isLeaf ? (queue.preemptionDisabled ? undefined : extra) : sum("preemptable");
  const isAllAvailable = available !== undefined && calculator.compare(total, available, extra) >= 0;
  return {
    queue,
    children,
    isLeaf: children.length === 0,
    priority: queue.parent?.orderingPolicy === "priority-utilization" ? (queue.spec.priority ?? 0) : 0,
    share,
    guarantee: min,
    ceiling: isShared && isNone(max) ? total : max,
    used: load.used,
    pending: load.pending,
    unreservedPending: load.unreservedPending,
    untouchable: isAllAvailable ? types.none : subtract(extra, available ?? types.none),
    preemptable: available ? lesserOf(calculator, total, available, extra) : types.none,
    ideal: types.none,
  };
}
