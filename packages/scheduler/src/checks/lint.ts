import { formatVector, isNone, MEMORY } from "@plancast/resources";
import { absoluteMinOf, fractionOf, toQuotas } from "../capacity/configured.js";
import { ANY_LABEL, DEFAULT_PARTITION, isHadoop33 } from "../config.js";
import { DiagnosticCollector, onPartition, type QueueDiagnostic } from "../diagnostics.js";
import { applicationLimits } from "../limits.js";
import {
  canAccess,
  configuredPartitions,
  partitionSpec,
  type Queue,
  type QueueTree,
  selfAndAncestors,
} from "../queue.js";
import { aclsOf } from "../submission/acl.js";

const STOCK_POLICIES = ["fifo", "fair", "fifo-for-pending-apps", "utilization", "priority-utilization"];

/**
 * Warns about settings that Hadoop accepts in silence but that are probably mistakes, such as an ACL with no effect.
 * `hasSharedLabel` says that some labelled nodes also serve requests without a label.
 */
export function lintQueueTree(tree: QueueTree, { hasSharedLabel = false } = {}): QueueDiagnostic[] {
  const collector = new DiagnosticCollector();
  for (const queue of tree.queues) {
    lintAcl(queue, tree, collector);
    const policy = queue.spec.ordering?.policy;
    if (policy !== undefined && !STOCK_POLICIES.includes(policy)) {
      const message = `a stock ResourceManager refuses the ordering policy "${policy}" of ${queue.path}`;
      const fix = "use fifo or fair, unless your ResourceManager is patched";
      collector.warn(queue, { code: "policy-not-in-hadoop", setting: "ordering-policy", message, fix });
    }
    if (!queue.parent) continue;
    for (const partition of queue.partitions) lintCapacity(queue, partition, tree, collector);
    if (queue.isLeaf && !queue.isStopped) lintLeaf(queue, tree, collector);
  }
  lintPartitions(tree, hasSharedLabel, collector);
  return collector.all;
}

function lintCapacity(queue: Queue, partition: string, tree: QueueTree, collector: DiagnosticCollector): void {
  const { types, calculator, engine } = tree.config;
  const total = tree.totals.get(partition) ?? types.none;
  const { min, max } = tree.allotment(queue, partition);
  const { capacity, maximum } = partitionSpec(queue, partition);
  const subject = `${queue.path}${onPartition(partition)}`;
  const warn = (code: string, setting: string, message: string, fix: string) =>
    collector.warn(queue, { code, setting, partition, message, fix });
  const isAsked = toQuotas(capacity, types).some(({ value }) => value > 0);

  if (isAsked && !canAccess(queue, partition)) {
    const message = `${subject} has a capacity, but no access to that label`;
    warn("capacity-without-access", "capacity", message, `add ${partition} to its accessible-node-labels`);
  }
  if (isNone(total)) return;
  if (engine === "non-legacy") {
    if (queue.parent?.partitions.includes(partition) && toQuotas(capacity, types).length > 0) return;
    const message = `${subject} gets nothing, not even spare resources: it or its parent has no usable capacity there`;
    warn(
      "no-capacity",
      "capacity",
      message,
      "give the queue and its parent a capacity; a capacity of 0 still allows spare resources",
    );
    return;
  }

  if (calculator.compare(total, max, min) < 0) {
    const message = `the ceiling of ${subject}, ${formatVector(types, max)}, is below its guarantee of ${formatVector(types, min)}`;
    warn("maximum-below-capacity", "maximum-capacity", message, "raise its maximum-capacity, or an ancestor's");
  }
  const weighed = calculator.name === "DefaultResourceCalculator" ? [MEMORY] : [...types.list.keys()];
  const wanted = weighed.filter((type) => total[type] !== 0 && absoluteMinOf(queue, partition)?.[type] !== 0);
  const zeros = wanted.filter((type) => min[type] === 0).map((type) => types.list[type]?.name);
  if ((isAsked || capacity?.weight === 0) && zeros.length > 0) {
    const message = `the guarantee of ${subject} comes to zero ${zeros.join(" and ")}`;
    warn("guarantee-rounds-to-zero", "capacity", message, "raise its capacity, or an ancestor's");
  }
  const isAbsolute = capacity?.absolute !== undefined;
  if (isAbsolute ? (maximum?.percent ?? 100) !== 100 : maximum && maximum.percent === undefined) {
    const message = `the maximum-capacity of ${subject} has no effect: in legacy mode it must be in the mode of the capacity`;
    warn(
      "maximum-ignored",
      "maximum-capacity",
      message,
      isAbsolute ? "give it in brackets" : "give it as a percentage",
    );
  }
  if (queue.parent?.children[0] !== queue) return;
  const siblings = queue.parent.children;
  const askedMiB = siblings.reduce((sum, one) => sum + (absoluteMinOf(one, partition)?.[MEMORY] ?? 0), 0);
  const availableMiB = total[MEMORY] ?? 0;
  if (queue.parent === tree.root && askedMiB > availableMiB) {
    const message = `the queues under root ask for ${askedMiB} MiB${onPartition(partition)}, and the nodes have ${availableMiB}, so every guarantee is scaled down`;
    warn("overcommitted", "capacity", message, "lower their capacities, or add nodes");
  }
  if (siblings.some((one) => absoluteMinOf(one, partition)) && siblings.some((one) => fractionOf(one, partition) > 0)) {
    const message = `${subject} and its siblings mix percent and absolute capacities, which Hadoop accepts only in this order`;
    warn("mixed-modes", "capacity", message, "use one mode: a refresh reorders the siblings, and may then be refused");
  }
}

function lintLeaf(queue: Queue, tree: QueueTree, collector: DiagnosticCollector): void {
  const { path, spec, defaultLabel } = queue;
  const { perQueue, perUser } = applicationLimits(tree, queue);
  if (perUser <= 0) {
    collector.warn(queue, {
      code: "no-application-admitted",
      setting: "maximum-applications",
      message: `${path} rejects every submission: it admits ${perQueue} applications, and ${perUser} for each user`,
      fix: "set its maximum-applications, or raise its capacity or user-limit-factor",
    });
  }
  const closed = selfAndAncestors(queue).find(({ spec }) => (spec.maxParallelApplications ?? 1) <= 0);
  if (closed) {
    const message = `${path} runs no application, since max-parallel-apps of ${closed.path} is ${closed.spec.maxParallelApplications}`;
    const fix = "give 1 or more, or stop the queue so that it rejects submissions";
    collector.warn(closed, { code: "no-application-runs", setting: "max-parallel-apps", message, fix });
  }
  if ((spec.amShare ?? 0) > 1) {
    const message = `application masters may fill ${path}: despite its name, the setting is a fraction from 0 to 1`;
    const fix = `write ${Number(((spec.amShare ?? 0) / 100).toPrecision(6))} for that many percent`;
    collector.warn(queue, { code: "am-share-above-one", setting: "maximum-am-resource-percent", message, fix });
  }
  if ((spec.amShare ?? 0) < 0) {
    const message = `${path} runs one application at a time: a negative share for masters does not mean "no limit"`;
    const fix = "write 1 to let masters fill the queue";
    collector.warn(queue, { code: "am-share-negative", setting: "maximum-am-resource-percent", message, fix });
  }
  if (defaultLabel && isNone(tree.allotment(queue, defaultLabel).max)) {
    collector.warn(queue, {
      code: "default-label-without-resources",
      setting: "default-node-label-expression",
      message: `applications in ${path} go to partition ${defaultLabel}, of which it gets nothing`,
      fix: "give that partition nodes and the queue a capacity on it, or remove the default label",
    });
  }
}

function lintPartitions(tree: QueueTree, hasSharedLabel: boolean, collector: DiagnosticCollector): void {
  const named = tree.queues.flatMap(({ spec }) => spec.accessibleLabels ?? []).filter((label) => label !== ANY_LABEL);
  for (const partition of new Set([...configuredPartitions(tree), ...named, ...tree.totals.keys()])) {
    const isDefault = partition === DEFAULT_PARTITION;
    const name = isDefault ? "the default partition" : `partition ${partition}`;
    const isUsedBy = (queue: Queue) =>
      (queue.isLeaf || queue.spec.autoCreation) &&
      canAccess(queue, partition) &&
      !isNone(tree.allotment(queue, partition).max);
    if (isNone(tree.totals.get(partition) ?? tree.config.types.none)) {
      if (isDefault && hasSharedLabel) continue;
      const user = tree.queues.find(
        ({ spec }) => spec.partitions?.has(partition) || spec.accessibleLabels?.includes(partition),
      );
      collector.warn(user, {
        code: "empty-partition",
        partition,
        setting: "capacity",
        message: `${name} has no nodes, so whatever asks for it waits`,
        fix: isDefault
          ? "add nodes without a label, or give each queue a default label"
          : "label some nodes with it, or remove its keys",
      });
    } else if (!tree.queues.some(isUsedBy)) {
      collector.warn(tree.root, {
        code: "unreachable-label",
        partition,
        setting: "queues",
        message: `no leaf queue can use ${name}, although it has nodes`,
        fix:
          isHadoop33(tree.config) && !tree.root.partitions.includes(partition)
            ? `Hadoop 3.3.6 also needs root.accessible-node-labels.${partition}.capacity=100`
            : "give a leaf and its ancestors access to the label and a capacity on it",
      });
    }
  }
}

function lintAcl(queue: Queue, tree: QueueTree, collector: DiagnosticCollector): void {
  const acl = queue.spec.submitAcl;
  if (!acl || acl.isOpen || tree.config.aclsDisabled) return;
  const open = selfAndAncestors(queue).flatMap((member) =>
    aclsOf(member).flatMap(({ acl, setting }) => (acl.isOpen ? [`${setting} of ${member.path}`] : [])),
  );
  if (open.length === 0) return;
  collector.warn(queue, {
    code: "acl-voided",
    setting: "acl_submit_applications",
    message: `anyone may submit to ${queue.path} despite its ACL, because of the open ${open.join(" and ")}`,
    fix: "close those ACLs too, by setting each to a single space; the root's ACLs are open unless they are set",
  });
}
