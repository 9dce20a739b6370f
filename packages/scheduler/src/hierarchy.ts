import { mapQuantities, sortInJavaHashOrder } from "@plancast/resources";
import { ANY_LABEL, DEFAULT_PARTITION, isHadoop33, type QueueSpec, type SchedulerConfig } from "./config.js";
import { type SchedulerExtensions, withBuiltins } from "./extensions.js";
import type { Hierarchy, Queue } from "./queue.js";

const NO_WEIGHTS: ReadonlyMap<string, number> = new Map();
const DEFAULT_ONLY = [DEFAULT_PARTITION];

/** Builds the queues from their specs, passing each inherited setting down the tree. */
export function resolveHierarchy(config: SchedulerConfig, extensions?: SchedulerExtensions): Hierarchy {
  const queues: Queue[] = [];
  const add = (spec: QueueSpec, parent?: Queue): Queue => {
    const children: Queue[] = [];
    const queue = inherit(spec, parent, children, config);
    queues.push(queue);
    for (const child of spec.children ?? []) children.push(add(child, queue));
    return queue;
  };
  const root = add(config.root);

  const byPath = new Map(queues.map((queue) => [queue.path, queue]));
  const byShortName = new Map<string, Queue[]>();
  for (const queue of byPath.values()) {
    const sameName = byShortName.get(queue.spec.name) ?? [];
    sameName.push(queue);
    byShortName.set(queue.spec.name, sameName);
  }
  const named = (name: string) => {
    const queue = byPath.get(name);
    return queue ? [queue] : (byShortName.get(name) ?? []);
  };
  return { config, extensions: withBuiltins(extensions), root, queues, named };
}

function inherit(spec: QueueSpec, parent: Queue | undefined, children: Queue[], config: SchedulerConfig): Queue {
  const isLeaf = parent !== undefined && !spec.children?.length && !spec.autoCreation;
  const ownLabels = spec.accessibleLabels?.includes(ANY_LABEL) ? [ANY_LABEL] : spec.accessibleLabels;
  const accessibleLabels = parent ? (ownLabels ?? parent.accessibleLabels) : [ANY_LABEL];
  const reachesAllOfParent = parent?.accessibleLabels.every((label) => accessibleLabels.includes(label));
  const labels = parent || isHadoop33(config) ? [...(spec.partitions?.keys() ?? [])] : collectLabels(spec);
  const inheritedAllocation = parent?.maximumAllocation ?? config.types.maximumAllocation;
  const inheritedWeights = parent?.userWeights ?? NO_WEIGHTS;
  return {
    path: parent ? `${parent.path}.${spec.name}` : spec.name,
    spec,
    parent,
    children,
    isLeaf,
    isStopped: spec.state === undefined ? Boolean(parent?.isStopped) : spec.state === "STOPPED",
    // Hadoop's check of the siblings' modes depends on the order of the labels. The default partition sorts first.
    partitions: labels.length > 0 ? sortInJavaHashOrder([...new Set([DEFAULT_PARTITION, ...labels])]) : DEFAULT_ONLY,
    accessibleLabels,
    defaultLabel: spec.defaultLabel ?? (reachesAllOfParent ? parent?.defaultLabel : undefined),
    orderingPolicy: spec.ordering?.policy ?? (isLeaf ? "fifo" : (parent?.orderingPolicy ?? "utilization")),
    maximumAllocation: spec.maximumAllocation
      ? mapQuantities(inheritedAllocation, (quantity, type) => spec.maximumAllocation?.[type] ?? quantity)
      : inheritedAllocation,
    userWeights: spec.userWeights?.size ? new Map([...inheritedWeights, ...spec.userWeights]) : inheritedWeights,
    preemptionDisabled: spec.preemptionDisabled ?? parent?.preemptionDisabled ?? false,
    ...resolveLifetimes(spec, parent),
  };
}

/** Every label that is configured on this queue or below it. From Hadoop 3.4, the root has a partition for each. */
function collectLabels({ partitions, children = [] }: QueueSpec): string[] {
  return [...new Set([...(partitions?.keys() ?? []), ...children.flatMap(collectLabels)])];
}

function resolveLifetimes(spec: QueueSpec, parent: Queue | undefined) {
  const maxLifetimeSeconds = spec.maxLifetimeSeconds ?? parent?.maxLifetimeSeconds ?? 0;
  let isStatedAbove = false;
  for (let above = parent; above; above = above.parent)
    isStatedAbove ||= above.spec.defaultLifetimeSeconds !== undefined;
  const inherited = isStatedAbove ? Math.min(parent?.defaultLifetimeSeconds ?? 0, maxLifetimeSeconds) : 0;
  return {
    maxLifetimeSeconds,
    defaultLifetimeSeconds: (spec.defaultLifetimeSeconds ?? inherited) || maxLifetimeSeconds,
  };
}
