import { InputError } from "@plancast/diagnostics";
import { isNone } from "@plancast/resources";
import type { AutoCreation, PartitionSpec, QueueSpec } from "@plancast/scheduler";
import { PREFIX } from "../configuration/property.js";
import { readCapacity } from "./capacity-value.js";
import { type QueueKeyScope, resolveKey, withLabelPrefix } from "./key-index.js";
import { AM_SHARE, type QueueReadContext, readAcl, readQueueSettings } from "./queue-settings.js";
import { PropertyReader } from "./values.js";

const MANAGED = "auto-create-child-queue";
const FLEXIBLE = "auto-queue-creation-v2";
const MANAGED_TEMPLATE = "leaf-queue-template";
const DEFAULT_MAX_QUEUES = 1000;
const DEFAULT_MAX_DEPTH = 2;

export function readAutoCreation(context: QueueReadContext, path: string): AutoCreation | undefined {
  const isOn = (kind: string) => context.reader.flag(`${PREFIX}${path}.${kind}.enabled`);
  return isOn(MANAGED)
    ? readManagedCreation(context, path)
    : isOn(FLEXIBLE)
      ? readFlexibleCreation(context, path)
      : undefined;
}

function readManagedCreation(context: QueueReadContext, parent: string): AutoCreation {
  const { reader, keyIndex } = context;
  const template = `${parent}.${MANAGED_TEMPLATE}`;
  return {
    kind: "managed",
    maxDepth: 1,
    capacities: readTemplateCapacities(context, template),
    maxQueues: reader.integer(`${PREFIX}${parent}.${MANAGED}.max-queues`) ?? DEFAULT_MAX_QUEUES,
    failWhenFull: reader.flag(`${PREFIX}${parent}.${MANAGED}.fail-on-exceeding-parent-capacity`),
    childSpec: (name) =>
      readCreated(context, (fresh) => {
        const path = `${parent}.${name}`;
        const scope = { name, path, owners: [template, path], labels: keyIndex.labelsOf(template) };
        if (reader.isHadoop33) return readManagedLeafIn33(fresh, { ...scope, owners: [template] });
        return { ...readQueueSettings(fresh, scope, {}), ...readTemplateAcls(fresh.reader, [template]) };
      }),
  };
}

function readTemplateCapacities(context: QueueReadContext, template: string): AutoCreation["capacities"] {
  const partition = (label: string): PartitionSpec => {
    const key = (setting: string) => `${PREFIX}${template}.${withLabelPrefix(label, setting)}`;
    const place = { isLabelled: label !== "", isRoot: false, hasChildren: false };
    return {
      capacity: readCapacity(context, { ...place, key: key("capacity"), isMaximum: false }),
      maximum: readCapacity(context, { ...place, key: key("maximum-capacity"), isMaximum: true }),
      amShare: context.reader.float(key(AM_SHARE)),
    };
  };
  const labels = context.keyIndex.labelsOf(template);
  return { ...partition(""), partitions: new Map(labels.map((label) => [label, partition(label)])) };
}

/** Hadoop 3.3 shows a new leaf only its template, without the global share for masters, and drops absolute amounts. */
function readManagedLeafIn33(context: QueueReadContext, scope: QueueKeyScope): QueueSpec {
  const spec = readQueueSettings(context, scope, {});
  const inPercent = ({ capacity, maximum, amShare }: PartitionSpec): PartitionSpec => ({
    capacity: { percent: capacity?.percent },
    maximum: { percent: maximum?.percent },
    amShare,
  });
  return {
    ...spec,
    ...inPercent(spec),
    amShare: context.reader.float(resolveKey(context.reader, scope.owners, AM_SHARE)),
    partitions: spec.partitions && new Map([...spec.partitions].map(([label, own]) => [label, inPercent(own)])),
  };
}

/**
 * Checks the capacities in a managed parent's template. Hadoop reads those when it loads the configuration, and the
 * rest of the template only when it creates a queue.
 */
export function checkManagedTemplate(
  context: QueueReadContext,
  path: string,
  spec: QueueSpec,
  accessibleLabels: readonly string[],
): void {
  const capacities = spec.autoCreation?.capacities;
  const { reader, keyIndex, isLegacy } = context;
  const template = `${path}.${MANAGED_TEMPLATE}`;
  const { absolute, byResource = [] } = spec.capacity ?? {};
  const isRelative = isLegacy
    ? !absolute
    : path === "root" || byResource.length === 0 || byResource.some(({ mode }) => mode !== "absolute");
  const reachable = accessibleLabels.includes("*") ? [...(spec.partitions?.keys() ?? [])] : accessibleLabels;
  for (const label of ["", ...keyIndex.labelsOf(template)]) {
    const key = (setting: string) => `${PREFIX}${template}.${withLabelPrefix(label, setting)}`;
    const { capacity } = (label === "" ? capacities : capacities?.partitions?.get(label)) ?? {};
    if (reader.isHadoop33 && capacity?.absolute) {
      const message = `Hadoop 3.3.6 ignores an absolute capacity in a template, so the leaves of ${path} get none`;
      reader.report("warning", key("capacity"), "capacity-ignored", message, "give a percentage");
    } else if (isRelative && capacity?.absolute && !isNone(capacity.absolute)) {
      const message = `the template of ${path} is absolute, and the queue itself is not`;
      reader.report("error", key("capacity"), "template-mode-differs", message, "give both in one mode");
    }
    if (label !== "" && path !== "root" && !reachable.includes(label)) {
      const message = `the template of ${path} has the label ${label}, and the queue itself does not`;
      reader.report(
        "error",
        key("capacity"),
        "template-label-missing",
        message,
        `give ${path} access to it, and a capacity`,
      );
    }
  }
}

export function readMaxDepth(reader: PropertyReader, path: string): number {
  const setting = `${FLEXIBLE}.maximum-queue-depth`;
  return reader.integer(`${PREFIX}${path}.${setting}`) ?? reader.integer(PREFIX + setting) ?? DEFAULT_MAX_DEPTH;
}

function readFlexibleCreation(
  context: QueueReadContext,
  parent: string,
  owners: readonly string[] = [parent],
): AutoCreation {
  const { reader, keyIndex } = context;
  const maxDepth = readMaxDepth(reader, parent);
  const parts = parent.split(".");
  const patterns = Array.from({ length: Math.max(0, Math.min(parts.length - 1, maxDepth) + 1) }, (_, wild) =>
    parts.map((part, index) => (index < parts.length - wild ? part : "*")).join("."),
  );
  const childSpec = (name: string, isLeaf: boolean) =>
    readCreated(context, (fresh) => {
      const path = `${parent}.${name}`;
      const kinds = [isLeaf ? "leaf-template" : "parent-template", "template"];
      const templates = kinds.flatMap((kind) => patterns.map((pattern) => `${pattern}.${FLEXIBLE}.${kind}`));
      // Only the plain template of the parent itself gives a created queue its labels.
      const labels = [`${parent}.${FLEXIBLE}.template`, path]
        .map((owner) => keyIndex.labelsOf(owner))
        .find(({ length }) => length > 0);
      const scope = { name, path, owners: [path, ...templates], labels: labels ?? [] };
      const spec = {
        ...readQueueSettings(fresh, scope, { isLeaf, hasChildren: !isLeaf }),
        ...readTemplateAcls(fresh.reader, templates),
      };
      if (!isLeaf) return { ...spec, autoCreation: readFlexibleCreation(context, path, scope.owners) };
      // Hadoop overwrites these two settings with its defaults. A queue's own key has no effect except to block the
      // template's value.
      const fromTemplate = (setting: string) =>
        reader.text(`${PREFIX}${path}.${setting}`)
          ? undefined
          : fresh.reader.float(resolveKey(reader, templates, setting));
      return {
        ...spec,
        userLimitFactor: fromTemplate("user-limit-factor") ?? -1,
        amShare: fromTemplate(AM_SHARE) ?? 1,
      };
    });
  const maxQueues = reader.integer(resolveKey(reader, owners, `${FLEXIBLE}.max-queues`)) ?? DEFAULT_MAX_QUEUES;
  return { kind: "flexible", maxDepth, maxQueues, childSpec };
}

function readTemplateAcls(
  reader: PropertyReader,
  templates: readonly string[],
): Pick<QueueSpec, "submitAcl" | "adminAcl"> {
  return {
    submitAcl: readAcl(reader, resolveKey(reader, templates, "acl_submit_applications")),
    adminAcl: readAcl(reader, resolveKey(reader, templates, "acl_administer_queue")),
  };
}

/**
 * Reads the settings of an auto-created queue. An error in the template refuses only that queue, not the whole
 * configuration.
 */
function readCreated(context: QueueReadContext, read: (fresh: QueueReadContext) => QueueSpec): QueueSpec {
  const reader = new PropertyReader(context.reader.configuration, context.reader.hadoopVersion);
  const spec = read({ ...context, reader });
  const faults = reader.diagnostics.filter(({ severity }) => severity === "error");
  if (faults.length > 0) throw new InputError(faults);
  return spec;
}
