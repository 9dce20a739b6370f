import { InputError, isInputError } from "@plancast/diagnostics";
import { absoluteMinOf, asFraction, detectLegacyModes, fractionOf, toQuotas } from "../capacity/configured.js";
import { deriveShare } from "../capacity/engine.js";
import { DEFAULT_PARTITION, isHadoop33, type PartitionSpec, type QueueSpec } from "../config.js";
import { findQueue, type Queue, type QueueTree, selfAndAncestors } from "../queue.js";
import { createQueueTree } from "../tree.js";
import { explainNotFound, parentPathOf } from "./mapping-rule.js";

/** The tolerance with which Hadoop checks whether another managed leaf fits in its parent. */
const EPSILON = 0.0001;

/**
 * Auto-creates a leaf at a path, with any missing parents, and returns the new tree and the leaf. The given tree is
 * unchanged. If Hadoop would not create the leaf, returns the reason as `problem`.
 */
export function createLeaf(tree: QueueTree, path: string): { tree: QueueTree; queue: Queue } | { problem: string } {
  let known = parentPathOf(path);
  while (known && tree.named(known).length === 0) known = parentPathOf(known);
  const start = findQueue(tree, known);
  const rest = path.slice(known.length + 1);
  // Hadoop 3.3 keeps the dots of a user's name in the name of one leaf.
  const names = isHadoop33(tree.config) ? [rest] : rest.split(".");
  if (!start?.spec.autoCreation || names.includes("")) return { problem: explainNotFound(tree, path) };

  const ancestors = selfAndAncestors(start);
  const createdLevels = ancestors.findIndex(({ spec }) => !spec.isDynamic);
  const maxDepth = ancestors[createdLevels]?.spec.autoCreation?.maxDepth ?? 0;
  if (createdLevels + names.length > maxDepth) {
    return { problem: `${ancestors[createdLevels]?.path} creates queues only ${maxDepth} deep` };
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
  if (!autoCreation) throw creationError(`${parent.path} does not create queues`);
  if (parent.children.length >= autoCreation.maxQueues) {
    throw creationError(`${parent.path} already has its limit of ${autoCreation.maxQueues} queues`);
  }
  const isLegacy = tree.config.engine !== "non-legacy";
  const isManaged = autoCreation.kind === "managed";
  if (!isManaged && isLegacy && detectLegacyModes(parent.children, parent.partitions).mode !== "weight") {
    throw creationError(`the children of ${parent.path} do not use weights, which created queues need in legacy mode`);
  }
  const template = { ...autoCreation.childSpec(name, isLeaf), isDynamic: true };
  const child = mapPartitions(template, (spec, partition) =>
    isManaged ? grantTemplateGuarantee(tree, parent, spec, partition) : withDefaultWeight(tree, spec),
  );
  const root = selfAndAncestors(parent).reduce<{ before?: QueueSpec; after: QueueSpec }>(
    ({ before, after }, { spec }) => {
      const siblings = spec.children ?? [];
      const children = before
        ? siblings.map((sibling) => (sibling === before ? after : sibling))
        : [...siblings, after];
      return { before: spec, after: { ...spec, children } };
    },
    { after: child },
  ).after;
  // The mapping rules are not checked again, because a new queue could make a short name in a rule ambiguous.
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
  return toQuotas(spec.capacity, config.types).length > 0
    ? spec
    : { ...spec, capacity: { weight: 1 }, maximum: { percent: 100 } };
}

/** Gives a managed leaf the template's guarantee if the parent still has room for it, and otherwise no guarantee. */
function grantTemplateGuarantee(tree: QueueTree, parent: Queue, spec: PartitionSpec, partition: string): PartitionSpec {
  const { calculator, types, engine } = tree.config;
  const { absolute, percent = 0 } = spec.capacity ?? {};
  const { share } = tree.allotment(parent, partition);
  const parentMin = absoluteMinOf(parent, partition);
  const needed =
    absolute && parentMin
      ? deriveShare(calculator, tree.cluster, absolute, parentMin, share)
      : asFraction(percent) * share;
  const holders = parent.children.filter(
    (child) => child.spec.isDynamic && (fractionOf(child, partition) > 0 || absoluteMinOf(child, partition)),
  );
  const hasRoom = share - holders.length * needed + EPSILON >= needed;
  if (!hasRoom && parent.spec.autoCreation?.failWhenFull && partition === DEFAULT_PARTITION) {
    throw creationError(`the guarantee of ${parent.path} is already used up by its other leaves`);
  }
  if (engine === "non-legacy")
    return { ...spec, capacity: spec.capacity ?? { percent: 0 }, maximum: spec.maximum ?? { percent: 100 } };
  if (hasRoom) return { ...spec, capacity: { absolute, percent } };
  return { ...spec, capacity: { absolute: absolute && types.none } };
}

function creationError(message: string): InputError {
  return new InputError({ code: "queue-not-created", message });
}
