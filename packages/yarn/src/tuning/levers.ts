// The settings that can relieve each cause of waiting, with the values to try.
import { isInputError } from "@plancast/diagnostics";
import { DEFAULT_PARTITION, findQueue, type Queue, type SettingRef, selfAndAncestors } from "@plancast/scheduler";
import { PREFIX, type Property } from "../configuration/property.js";
import { editsToAddQueue } from "../queues/add-queue.js";
import type { LoadedScheduler } from "../queues/load-scheduler.js";
import { keyOf } from "../queues/locate.js";
import { simulatedCluster } from "../simulation.js";

/** One thing that can be changed. */
export interface Lever {
  /** Levers with one name change the same keys, so at most one of them is in use. */
  readonly name: string;
  /** The edits for each size of the change, the smallest first. */
  readonly steps: readonly (readonly Property[])[];
}

/** Why the applications of one leaf wait, or are rejected. */
export interface Complaint extends SettingRef {
  readonly leaf: string;
  /** A reason for waiting, or the code of a rejection. */
  readonly reason: string;
}

export const PREEMPTION_KEY = "yarn.resourcemanager.scheduler.monitor.enable";
const AM_SHARES = [0.1, 0.2, 0.3, 0.5, 0.75, 1];
const PERCENTS = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
const GROWTHS = [1.5, 2, 3, 5, 10];
/** How much of the givers' capacity is moved. They always keep some. */
const SHARES_TAKEN = [0.1, 0.25, 0.4, 0.6, 0.8];
/** How many of the largest siblings are tried as the only giver, or as the queue to hold back. */
const SIBLINGS_TRIED = 2;

/** A lever's smallest, middle and largest step. */
export function stepsToTry({ steps }: Lever): number[] {
  const last = steps.length - 1;
  return [...new Set([0, last >> 1, last])];
}

/** The levers that may help against a complaint, the most direct first. */
export function findLevers(loaded: LoadedScheduler, complaint: Complaint): Lever[] {
  const { tree, configuration } = loaded;
  const { reason, partition = DEFAULT_PARTITION } = complaint;
  const leaf = findQueue(tree, complaint.leaf);
  // An auto-created leaf has no keys of its own.
  if (!leaf) return [];
  const lever = (setting: SettingRef, values: readonly (string | number)[]): Lever => {
    const key = keyOf({ partition, ...setting }, configuration) ?? "";
    return { name: key, steps: values.map((value) => [{ key, value: String(value), position: {} }]) };
  };
  const own = (setting: string, values: readonly (string | number)[]) => lever({ queue: leaf.path, setting }, values);
  const grown = (value: number) => GROWTHS.map((growth) => Number((growth * value).toPrecision(3)));
  const { userLimitFactor = 1, userLimitPercent = 100, maxApplications } = leaf.spec;
  const onPartition = ({ spec }: Queue) => (partition === DEFAULT_PARTITION ? spec : spec.partitions?.get(partition));
  const amShare = onPartition(leaf)?.amShare ?? leaf.spec.amShare ?? 0.1;
  const masters = own(
    "maximum-am-resource-percent",
    AM_SHARES.filter((share) => share > amShare),
  );
  // Below 1, the first useful factor is 1 itself.
  const factors = userLimitFactor < 0 ? [] : userLimitFactor < 1 ? [1, ...grown(1)] : grown(userLimitFactor);
  const users = [
    own("user-limit-factor", factors),
    own(
      "minimum-user-limit-percent",
      [25, 50, 100].filter((each) => each > userLimitPercent),
    ),
  ];
  const ordering = own("ordering-policy", leaf.orderingPolicy === "fifo" ? ["fair"] : ["fifo"]);
  const lineage = selfAndAncestors(leaf).filter(({ parent }) => parent);
  const capacities = partition === DEFAULT_PARTITION ? lineage.flatMap((queue) => capacityLevers(loaded, queue)) : [];
  const maximumOf = (queue: Queue) => onPartition(queue)?.maximum?.percent;
  const maximum = (queue: Queue, values: readonly (string | number)[]) =>
    lever({ queue: queue.path, setting: "maximum-capacity" }, values);

  const byReason = (): Lever[] => {
    const named = findQueue(tree, complaint.queue ?? leaf.path) ?? leaf;
    switch (reason) {
      case "am-limit":
        return [masters, ...capacities];
      case "user-am-limit":
        return [masters, ...users, ...capacities];
      case "user-limit":
        return [...users, ...capacities];
      case "queue-limit": {
        const percent = maximumOf(named);
        // An absolute maximum can only be removed.
        return [maximum(named, percent === undefined ? [""] : PERCENTS.filter((each) => each > percent)), ordering];
      }
      case "max-parallel-apps": {
        const limit = Number(
          configuration.get(keyOf(complaint, configuration) ?? "") ?? named.spec.maxParallelApplications,
        );
        return [lever(complaint, [...new Set(grown(limit || 1).map(Math.ceil))])];
      }
      case "too-many-applications":
        return [
          own(
            "maximum-applications",
            [100, 1000, 10_000].filter((each) => each > (maxApplications ?? 0)),
          ),
        ];
      case "behind-earlier-application":
        return [
          ordering,
          own(
            "minimum-user-limit-percent",
            [50, 25, 10].filter((each) => each < userLimitPercent),
          ),
          ...capacities,
        ];
      case "locality": {
        const delay = simulatedCluster(loaded).settings.nodeLocalityDelay;
        return [
          lever(
            complaint,
            [20, 5, 0].filter((each) => each < delay),
          ),
        ];
      }
      case "shared-label-occupied":
      case "cluster-full":
      case "fragmentation":
      case "held-for-other-queue": {
        const rivals = lineage.flatMap((queue) => findLargestSiblings(loaded, queue));
        const holdBack = (queue: Queue) =>
          maximum(
            queue,
            PERCENTS.filter(
              (each) => each < (maximumOf(queue) ?? 100) && each >= percentOfParent(loaded, queue),
            ).reverse(),
          );
        return [ordering, ...preemptionLevers(loaded, leaf), ...capacities, ...rivals.map(holdBack)];
      }
      default:
        return [];
    }
  };
  return byReason().filter(({ steps }) => steps.length > 0);
}

/** Whether preemption is on is known only from `yarn-site.xml`, and only there can it be switched on. */
function preemptionLevers({ tree, configuration }: LoadedScheduler, leaf: Queue): Lever[] {
  const lever = (key: string, value: string): Lever => ({ name: key, steps: [[{ key, value, position: {} }]] });
  const setting = configuration.get(PREEMPTION_KEY)?.trim().toLowerCase();
  if (setting !== "true") return configuration.includesYarnSite || setting ? [lever(PREEMPTION_KEY, "true")] : [];
  const exempt = tree.queues.filter(
    (queue) => queue.spec.preemptionDisabled && !selfAndAncestors(leaf).includes(queue),
  );
  return exempt.map(({ path }) => lever(`${PREFIX}${path}.disable_preemption`, "false"));
}

function capacityLevers(loaded: LoadedScheduler, queue: Queue): Lever[] {
  const siblings = queue.parent?.children.filter((each) => each !== queue) ?? [];
  const choices = [
    ...findLargestSiblings(loaded, queue).map((giver) => [giver]),
    ...(siblings.length > 1 ? [siblings] : []),
  ];
  return choices.map((givers) => {
    const spare = givers.reduce((sum, giver) => sum + percentOfParent(loaded, giver), 0);
    const percents = new Set(SHARES_TAKEN.map((taken) => Math.round(percentOfParent(loaded, queue) + taken * spare)));
    const steps = [...percents].flatMap((percent) => {
      try {
        return [
          editsToAddQueue(
            loaded,
            `${queue.path}=${percent}`,
            {},
            givers.map(({ path }) => path),
          ),
        ];
      } catch (error) {
        // Rounding may ask a small giver for more than it has.
        if (isInputError(error)) return [];
        throw error;
      }
    });
    return { name: `capacities under ${queue.parent?.path}`, steps };
  });
}

function findLargestSiblings(loaded: LoadedScheduler, queue: Queue): Queue[] {
  const siblings = queue.parent?.children.filter((each) => each !== queue) ?? [];
  return siblings.sort((a, b) => percentOfParent(loaded, b) - percentOfParent(loaded, a)).slice(0, SIBLINGS_TRIED);
}

function percentOfParent({ tree }: LoadedScheduler, queue: Queue): number {
  const shareOf = (each: Queue) => tree.allotment(each, DEFAULT_PARTITION).share;
  return (100 * shareOf(queue)) / (shareOf(queue.parent ?? queue) || 1);
}
