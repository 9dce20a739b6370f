import { closestName } from "@plancast/diagnostics";
import { formatVector, type Vector } from "@plancast/resources";
import { absoluteMaxOf, absoluteMinOf, toQuotas } from "../capacity/configured.js";
import { ANY_LABEL, isHadoop33 } from "../config.js";
import { type DiagnosticCollector, onPartition } from "../diagnostics.js";
import { canAccess, type Hierarchy, partitionSpec, type Queue } from "../queue.js";

/**
 * Reports the errors that both engines have. Absolute amounts are compared as shares of `cluster`, which is zero when a
 * ResourceManager starts.
 */
export function checkSettings(hierarchy: Hierarchy, cluster: Vector, collector: DiagnosticCollector): void {
  const { root, config } = hierarchy;
  if (root.children.length === 0 && !root.spec.autoCreation) {
    const fix = "list them, as in yarn.scheduler.capacity.root.queues=default";
    collector.error(root, { code: "no-queues", setting: "queues", message: "root has no child queues", fix });
  }
  if (config.calculator.name === "DefaultResourceCalculator" && config.types.list.length > 2) {
    collector.error(undefined, {
      code: "calculator-ignores-resources",
      setting: "resource-calculator",
      message: "the default resource calculator cannot be used with custom resource types",
      fix: "use org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
    });
  }
  for (const queue of hierarchy.queues) {
    checkLabels(queue, collector);
    checkPolicy(queue, hierarchy, collector);
    checkBounds(queue, hierarchy, collector);
    if (queue.isLeaf) checkUserWeights(queue, collector);
    for (const partition of queue.partitions) checkAmounts(queue, partition, hierarchy, cluster, collector);
  }
}

function checkLabels(queue: Queue, collector: DiagnosticCollector): void {
  const { path, parent, accessibleLabels, defaultLabel = "" } = queue;
  const beyond = parent?.accessibleLabels.includes(ANY_LABEL)
    ? []
    : accessibleLabels.filter((label) => parent?.accessibleLabels.includes(label) === false);
  if (beyond.length > 0) {
    collector.error(queue, {
      code: "labels-beyond-parent",
      setting: "accessible-node-labels",
      message: `${path} has access to ${beyond.join(", ")}, and its parent does not`,
      fix: `remove the label, or add it to the accessible-node-labels of ${parent?.path}`,
    });
  }
  if (queue.isLeaf && !defaultLabel.split("&&").every((label) => canAccess(queue, label.trim()))) {
    collector.error(queue, {
      code: "default-label-not-accessible",
      setting: "default-node-label-expression",
      message: `the default label of ${path} is ${defaultLabel}, to which it has no access`,
      fix: "add the label to its accessible-node-labels",
    });
  }
}

function checkPolicy(queue: Queue, { extensions }: Hierarchy, collector: DiagnosticCollector): void {
  const policy = queue.spec.ordering?.policy;
  const { applicationPolicies, queuePolicies } = extensions;
  const names = (queue.isLeaf ? applicationPolicies : queuePolicies).map(({ name }) => name);
  if (policy === undefined || names.includes(policy)) return;
  const isOfOtherKind = [...applicationPolicies, ...queuePolicies].some(({ name }) => name === policy);
  const likely = closestName(policy, names);
  collector.error(queue, {
    code: "unknown-ordering-policy",
    setting: "ordering-policy",
    message: isOfOtherKind
      ? `"${policy}" orders ${queue.isLeaf ? "queues" : "applications"}, and ${queue.path} is a ${queue.isLeaf ? "leaf" : "parent"}`
      : `${queue.path} has the unknown ordering policy "${policy}"`,
    fix: likely
      ? `did you mean "${likely}"?`
      : `${isOfOtherKind && !queue.isLeaf ? "set it on each leaf instead, or " : ""}use one of ${names.join(", ")}`,
  });
}

function checkBounds(queue: Queue, { config }: Hierarchy, collector: DiagnosticCollector): void {
  const { types } = config;
  const { path, spec, parent, maxLifetimeSeconds } = queue;
  for (const [index, { name, maximumAllocation }] of types.list.entries()) {
    const asked = spec.maximumAllocation?.[index] ?? 0;
    if (asked <= maximumAllocation) continue;
    collector.error(queue, {
      code: "allocation-above-cluster",
      setting: "maximum-allocation",
      resource: name,
      message: `${path} allows containers of ${asked} ${name}, and the cluster only ${maximumAllocation}`,
      fix: `lower it to ${maximumAllocation}, or raise the maximum allocation in yarn-site.xml`,
    });
  }
  if (spec.state === "RUNNING" && parent?.isStopped) {
    const message = `${path} is RUNNING under the stopped ${parent.path}`;
    collector.error(queue, {
      code: "running-under-stopped",
      setting: "state",
      message,
      fix: "stop it, or start its parent",
    });
  }
  if (
    (parent || isHadoop33(config)) &&
    maxLifetimeSeconds > 0 &&
    (spec.defaultLifetimeSeconds ?? 0) > maxLifetimeSeconds
  ) {
    collector.error(queue, {
      code: "default-lifetime-above-maximum",
      setting: "default-application-lifetime",
      message: `the default lifetime in ${path} is ${spec.defaultLifetimeSeconds} s, above the maximum of ${maxLifetimeSeconds} s`,
      fix: "lower it, or raise maximum-application-lifetime",
    });
  }
}

function checkUserWeights(queue: Queue, collector: DiagnosticCollector): void {
  const most = Math.fround(100 / Math.min(100, Math.fround(queue.spec.userLimitPercent ?? 100)));
  for (const [user, weight] of queue.userWeights) {
    if (weight >= 0 && Math.fround(weight) <= most) continue;
    collector.error(queue, {
      code: "user-weight-out-of-range",
      setting: `user-settings.${user}.weight`,
      message: `the weight of ${user} in ${queue.path} is ${Number(weight.toPrecision(6))}`,
      fix: `give a weight from 0 to ${Number(most.toPrecision(6))} (100 / minimum-user-limit-percent), or lower minimum-user-limit-percent`,
    });
  }
}

function checkAmounts(
  queue: Queue,
  partition: string,
  hierarchy: Hierarchy,
  cluster: Vector,
  collector: DiagnosticCollector,
): void {
  const { types, calculator, engine } = hierarchy.config;
  const { parent } = queue;
  // Hadoop 3.3 checks a queue's own maximum, before it inherits its parent's.
  const max = absoluteMaxOf(isHadoop33(hierarchy.config) ? { ...queue, parent: undefined } : queue, partition);
  const pairs = [
    [absoluteMinOf(queue, partition) ?? types.none, max, "capacity", "its maximum-capacity", "capacity-above-maximum"],
    [max, parent && absoluteMaxOf(parent, partition), "maximum-capacity", "its parent's", "maximum-above-parent"],
  ] as const;
  for (const [amount, bound, setting, boundName, code] of pairs) {
    if (!amount || !bound || calculator.compare(cluster, amount, bound) <= 0) continue;
    const asked = formatVector(types, amount);
    const most = formatVector(types, bound);
    const message = `the ${setting} of ${queue.path}${onPartition(partition)} is ${asked}, above ${boundName} of ${most}`;
    collector.error(queue, { code, setting, partition, message, fix: `lower it, or raise ${boundName}` });
  }

  const { capacity, maximum } = partitionSpec(queue, partition);
  if (engine !== "non-legacy" || !maximum || !parent?.partitions.includes(partition)) return;
  const calculators = hierarchy.extensions.capacityCalculators;
  const invalid = toQuotas(maximum, types).find(({ mode }) => !calculators.find(({ name }) => name === mode)?.ceiling);
  if (invalid && toQuotas(capacity, types).length > 0) {
    const message = `the maximum-capacity of ${queue.path}${onPartition(partition)} is given as a ${invalid.mode}, which cannot be a maximum`;
    const fix = "give a percentage or an absolute amount";
    collector.error(queue, { code: "invalid-maximum-mode", setting: "maximum-capacity", partition, message, fix });
  }
}
