import {
  addScaled,
  checkRequest,
  componentwiseMax,
  componentwiseMin,
  equals,
  formatVector,
  type Vector,
} from "@plancast/resources";
import { DEFAULT_PARTITION } from "./config.js";
import type { SettingRef } from "./findings.js";
import { amLimit, applicationLimits, createUserLimit, userAmLimit } from "./limits.js";
import { largestThat, MOST_COUNTED, type NodeGroup, packsOnNodes } from "./packing.js";
import { canAccess, lineageOf, type Queue, type QueueTree } from "./queue.js";

/** An application, by what it asks YARN for. */
export interface ApplicationShape {
  readonly master: Vector;
  readonly container: Vector;
  /** How many it wants. May be `Infinity`. */
  readonly containers: number;
  /** By default the queue's default label. */
  readonly masterLabel?: string;
  readonly label?: string;
  readonly user?: string;
}

/** One limit on a count, with the setting behind it. One without a setting is the nodes' own. */
export interface Bound extends SettingRef {
  readonly count: number;
  readonly reason: string;
}

/** What a lone user gets on an idle cluster. Bounds are sorted, so the first binds. */
export interface ApplicationFit {
  /** As granted: rounded up to the minimum allocation. */
  readonly master: Vector;
  readonly container: Vector;
  readonly partition: string;
  /** On the containers of one application. */
  readonly containerBounds: readonly Bound[];
  /** On the applications that run at once, each with as many containers as one alone gets. */
  readonly applicationBounds: readonly Bound[];
}

/** A kind of container, and how many an application holds. */
interface Part {
  readonly size: Vector;
  readonly partition: string;
  readonly count: number;
}

/** A limit, and whether the cluster can hold these containers under it. */
interface Test extends Omit<Bound, "count"> {
  holds(masters: Part, workers: Part): boolean;
}

const MAX_LISTED = 3;

/** How many containers, and how many such applications, a lone user gets in a leaf. Without `nodes`, how containers pack on them is left out. */
export function fitApplication(
  tree: QueueTree,
  queue: Queue,
  shape: ApplicationShape,
  nodes?: readonly NodeGroup[],
): ApplicationFit {
  const { calculator, types } = tree.config;
  const largestNode = nodes?.reduce((most, { capacity }) => componentwiseMax(most, capacity), types.none);
  const maximum = componentwiseMin(queue.maximumAllocation, largestNode ?? types.unbounded);
  const partOf = (asked: Vector, partition = queue.defaultLabel ?? DEFAULT_PARTITION): Part => ({
    size: calculator.normalize(asked, types.minimumAllocation, maximum, types.minimumAllocation),
    partition,
    count: 0,
  });
  const [master, worker] = [partOf(shape.master, shape.masterLabel), partOf(shape.container, shape.label)];
  const granted = { master: master.size, container: worker.size, partition: worker.partition };
  const refusal = refusalOf(tree, queue, shape, maximum, [master.partition, worker.partition]);
  if (refusal) return { ...granted, containerBounds: [refusal], applicationBounds: [refusal] };

  const tests = [...new Set([worker.partition, master.partition])].flatMap((partition) => [
    ...queueTests(tree, queue, partition, queue.userWeights.get(shape.user ?? "") ?? 1),
    ...(nodes ? [packingTest(tree, nodes, partition, partition === worker.partition ? worker : master)] : []),
  ]);
  const boundsFor = (among: readonly Test[], masters: (count: number) => number, workers: (count: number) => number) =>
    among.map((test) => ({
      ...test,
      count: largestThat((count) =>
        test.holds({ ...master, count: masters(count) }, { ...worker, count: workers(count) }),
      ),
    }));
  const containerBounds = boundsFor(
    tests,
    () => 1,
    (count) => count,
  ).sort((a, b) => a.count - b.count);
  const each = Math.max(1, Math.min(shape.containers, containerBounds[0]?.count ?? 0));
  // Among limits that allow equally many applications, the one that is tightest on containers comes first.
  const applicationBounds = [
    ...boundsFor(
      containerBounds,
      (count) => count,
      (count) => count * each,
    ),
    ...countBounds(tree, queue, master, shape.user),
  ];
  return { ...granted, containerBounds: sorted(containerBounds), applicationBounds: sorted(applicationBounds) };
}

function refusalOf(
  tree: QueueTree,
  queue: Queue,
  shape: ApplicationShape,
  maximum: Vector,
  partitions: string[],
): Bound | undefined {
  const none = (setting: string, reason: string) => ({ count: 0, queue: queue.path, setting, reason });
  if (queue.isStopped) return none("state", "the queue is stopped");
  const closed = partitions.find((partition) => !canAccess(queue, partition));
  if (closed !== undefined) return none("accessible-node-labels", `the queue has no access to ${closed}`);
  const faultUnder = (most: Vector) =>
    checkRequest(tree.config.types, shape.master, most) ?? checkRequest(tree.config.types, shape.container, most);
  const fault = faultUnder(maximum);
  if (!fault) return undefined;
  if (!faultUnder(queue.maximumAllocation)) return { count: 0, reason: `${fault.message}, which is the largest node` };
  const setter = lineageOf(queue).find(({ spec }) => spec.maximumAllocation);
  return {
    count: 0,
    queue: setter?.path,
    setting: "maximum-allocation",
    resource: fault.resource,
    reason: fault.message,
  };
}

function queueTests(tree: QueueTree, queue: Queue, partition: string, weight: number): Test[] {
  const { calculator, types } = tree.config;
  const total = tree.totals.get(partition) ?? types.none;
  const useOf = (...parts: Part[]) =>
    parts.reduce(
      (sum, part) => (part.partition === partition ? addScaled(sum, part.size, part.count) : sum),
      types.none,
    );
  const userLimit = createUserLimit(tree, queue, partition);
  const limitAt = (used: Vector) => {
    const load = { usageRatio: Math.min(1, calculator.ratio(used, total)), activeUse: used, activeWeight: weight };
    return userLimit(load, weight);
  };
  const ceilingOf = (member: Queue) => tree.allotment(member, partition).max;
  const setters = lineageOf(queue).filter(
    (member) => !member.parent || !equals(ceilingOf(member), ceilingOf(member.parent)),
  );
  const ceilings = setters.map((member): Test => {
    const max = ceilingOf(member);
    const reason = member.parent ? `the ceiling of ${member.path} is` : "the partition has";
    return {
      ...(member.parent && { queue: member.path, setting: "maximum-capacity" }),
      partition,
      reason: `${reason} ${formatVector(types, max)}`,
      holds: (...parts) =>
        calculator.fitsIn(
          useOf(...parts),
          member === queue || !member.parent ? max : calculator.roundDown(max, types.minimumAllocation),
        ),
    };
  });
  const perUser: Test = {
    queue: queue.path,
    setting: "user-limit-factor",
    partition,
    reason: `a user gets no further container once above ${formatVector(types, limitAt(total))}`,
    holds(masters, workers) {
      // The limit is tested before each container, so the last one may go beyond it.
      const [last, other] = workers.partition === partition ? [workers, masters] : [masters, workers];
      const before = useOf(other, { ...last, count: Math.max(0, last.count - 1) });
      return calculator.compare(tree.cluster, before, limitAt(before)) <= 0;
    },
  };
  // On a tie the partition comes first, since raising a ceiling would then gain nothing.
  return [...ceilings.reverse(), perUser];
}

function packingTest({ config }: QueueTree, nodes: readonly NodeGroup[], partition: string, { size }: Part): Test {
  const groups = nodes.filter((group) => group.partition === partition);
  const here = (part: Part) => (part.partition === partition ? part : { ...part, count: 0 });
  const terms = groups
    .slice(0, MAX_LISTED)
    .map(
      ({ count, capacity }) =>
        `${count} x ${config.calculator.countFitting(size, capacity)} on nodes of ${formatVector(config.types, capacity)}`,
    );
  return {
    partition,
    reason: `the nodes hold ${terms.join(" + ") || "none"}${groups.length > MAX_LISTED ? " + ..." : ""}, less the room of the masters`,
    holds: (masters, workers) => packsOnNodes(config.calculator, groups, here(masters), here(workers)),
  };
}

function countBounds(tree: QueueTree, queue: Queue, master: Part, user = ""): Bound[] {
  const { calculator, types, maxParallelApplicationsOf } = tree.config;
  const { partition } = master;
  const bound = (count: number, setting: string, reason: string, path = queue.path) => ({
    count,
    setting,
    reason,
    queue: path,
  });
  // The first application starts whatever the limit.
  const mastersIn = (limit: Vector, whose: string) => ({
    ...bound(
      Math.max(1, calculator.countFitting(master.size, limit)),
      "maximum-am-resource-percent",
      `${whose} application masters may hold ${formatVector(types, limit)}`,
    ),
    partition,
  });
  const weight = queue.userWeights.get(user) ?? 1;
  return [
    mastersIn(amLimit(tree, queue, partition), "the queue's"),
    mastersIn(userAmLimit(tree, queue, partition, { weight }), "a user's"),
    bound(applicationLimits(tree, queue).perUser, "maximum-applications", "a user's further submissions are rejected"),
    ...lineageOf(queue).map(({ path, spec }) =>
      bound(
        spec.maxParallelApplications ?? Infinity,
        "max-parallel-apps",
        `further applications in ${path} wait`,
        path,
      ),
    ),
    {
      count: maxParallelApplicationsOf?.(user) ?? Infinity,
      setting: `user.${user && `${user}.`}max-parallel-apps`,
      reason: "the user's further applications wait",
    },
  ];
}

function sorted(bounds: readonly Bound[]): Bound[] {
  return bounds
    .filter(({ count }) => count < MOST_COUNTED)
    .map(({ count, reason, queue, partition, setting }) => ({ count, reason, queue, partition, setting }))
    .sort((a, b) => a.count - b.count);
}
