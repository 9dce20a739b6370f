import { InputError, isInputError } from "@plancast/diagnostics";
import { absoluteMinOf, asFraction, fractionOf, legacyModesOf, quotasOf } from "../capacity/configured.js";
import { derivedShare } from "../capacity/engine.js";
import { DEFAULT_PARTITION, type PartitionSpec, type QueueSpec } from "../config.js";
import { findQueue, lineageOf, type Queue, type QueueTree } from "../queue.js";
import { createQueueTree } from "../tree.js";
import { parentPathOf, whyNotFound } from "./mapping-rule.js";

/** Hadoop's allowance when it asks whether another managed leaf fits. */
const EPSILON = 0.0001;

/** The tree with a leaf created at that path, and any parents that it lacks; or why Hadoop would not create it. */
export function createLeaf(tree: QueueTree, path: string): { tree: QueueTree; queue: Queue } | { problem: string } {
  let known = parentPathOf(path);
  while (known && tree.named(known).length === 0) known = parentPathOf(known);
  const start = findQueue(tree, known);
  const names = path.slice(known.length + 1).split(".");
  if (!start?.spec.autoCreation || names.includes("")) return { problem: whyNotFound(tree, path) };

  const lineage = lineageOf(start);
  const createdLevels = lineage.findIndex(({ spec }) => !spec.isDynamic);
  const maxDepth = lineage[createdLevels]?.spec.autoCreation?.maxDepth ?? 0;
  if (createdLevels + names.length > maxDepth) {
    return { problem: `${lineage[createdLevels]?.path} creates queues only ${maxDepth} deep` };
  }
  try {
    return names.reduce((grown, name, level) => addChild(grown.tree, grown.queue, name, level === names.length - 1), {
      tree,
      queue: start,
    });
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { problem: error.diagnostics.map(({ message }) => message).join("; ") };
  }
}

function addChild(tree: QueueTree, parent: Queue, name: string, isLeaf: boolean): { tree: QueueTree; queue: Queue } {
  const { autoCreation } = parent.spec;
  if (!autoCreation) throw refusal(`${parent.path} does not create queues`);
  if (parent.children.length >= autoCreation.maxQueues) {
    throw refusal(`${parent.path} already has its limit of ${autoCreation.maxQueues} queues`);
  }
  const isLegacy = tree.config.engine !== "non-legacy";
  const isManaged = autoCreation.kind === "managed";
  if (!isManaged && isLegacy && legacyModesOf(parent.children, parent.partitions).mode !== "weight") {
    throw refusal(`the children of ${parent.path} do not use weights, which created queues need in legacy mode`);
  }
  const template = { ...autoCreation.childSpec(name, isLeaf), isDynamic: true };
  const child = mapPartitions(template, (spec, partition) =>
    isManaged ? guaranteedOrZero(tree, parent, spec, partition) : withDefaultWeight(tree, spec),
  );
  const root = lineageOf(parent).reduce<{ before?: QueueSpec; after: QueueSpec }>(
    ({ before, after }, { spec }) => {
      const siblings = spec.children ?? [];
      const children = before
        ? siblings.map((sibling) => (sibling === before ? after : sibling))
        : [...siblings, after];
      return { before: spec, after: { ...spec, children } };
    },
    { after: child },
  ).after;
  // The rules were checked against the configured queues, and a created namesake must not undo that.
  const grown = createQueueTree({ ...tree.config, root, mappingRules: [] }, tree.totals, tree.extensions);
  const queue = findQueue(grown, `${parent.path}.${name}`);
  if (!grown.isAccepted || !queue) throw new InputError(grown.diagnostics);
  return { tree: { ...grown, config: { ...tree.config, root } }, queue };
}

function mapPartitions(spec: QueueSpec, change: (spec: PartitionSpec, partition: string) => PartitionSpec): QueueSpec {
  const partitions = new Map([...(spec.partitions ?? [])].map(([label, own]) => [label, change(own, label)]));
  return { ...spec, ...change(spec, DEFAULT_PARTITION), partitions };
}

function withDefaultWeight({ config }: QueueTree, spec: PartitionSpec): PartitionSpec {
  if (config.engine !== "non-legacy") return { ...spec, capacity: { weight: 1, ...spec.capacity } };
  // With the default capacity Hadoop also resets the maximum.
  return quotasOf(spec.capacity, config.types).length > 0
    ? spec
    : { ...spec, capacity: { weight: 1 }, maximum: { percent: 100 } };
}

/** A managed leaf has the template's guarantee while the parent has room for it, and none after that. */
function guaranteedOrZero(tree: QueueTree, parent: Queue, spec: PartitionSpec, partition: string): PartitionSpec {
  const { calculator, types, engine } = tree.config;
  const { absolute, percent = 0 } = spec.capacity ?? {};
  const { share } = tree.allotment(parent, partition);
  const parentMin = absoluteMinOf(parent, partition);
  const needed =
    absolute && parentMin
      ? derivedShare(calculator, tree.cluster, absolute, parentMin, share)
      : asFraction(percent) * share;
  const holders = parent.children.filter(
    (child) => child.spec.isDynamic && (fractionOf(child, partition) > 0 || absoluteMinOf(child, partition)),
  );
  const hasRoom = share - holders.length * needed + EPSILON >= needed;
  if (!hasRoom && parent.spec.autoCreation?.failWhenFull && partition === DEFAULT_PARTITION) {
    throw refusal(`the guarantee of ${parent.path} is shared out`);
  }
  if (engine === "non-legacy")
    return { ...spec, capacity: spec.capacity ?? { percent: 0 }, maximum: spec.maximum ?? { percent: 100 } };
  if (hasRoom) return { ...spec, capacity: { absolute, percent } };
  return { ...spec, capacity: { absolute: absolute && types.none } };
}

function refusal(message: string): InputError {
  return new InputError({ code: "queue-not-created", message });
}
