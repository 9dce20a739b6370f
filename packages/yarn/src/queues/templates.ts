import { InputError } from "@plancast/diagnostics";
import { isNone } from "@plancast/resources";
import type { AutoCreation, QueueSpec } from "@plancast/scheduler";
import { PREFIX } from "../configuration/property.js";
import { readCapacity } from "./capacity-value.js";
import { AM_SHARE, type QueueReading, readAcl, readQueueSettings } from "./queue-settings.js";
import { keyIn, labelled } from "./section.js";
import { Values } from "./values.js";

const MANAGED = "auto-create-child-queue";
const FLEXIBLE = "auto-queue-creation-v2";
const MANAGED_TEMPLATE = "leaf-queue-template";
const DEFAULT_MAX_QUEUES = 1000;
const DEFAULT_MAX_DEPTH = 2;

export function autoCreationOf(reading: QueueReading, path: string): AutoCreation | undefined {
  const isOn = (kind: string) => reading.values.flag(`${PREFIX}${path}.${kind}.enabled`);
  return isOn(MANAGED) ? managed(reading, path) : isOn(FLEXIBLE) ? flexible(reading, path) : undefined;
}

function managed(reading: QueueReading, parent: string): AutoCreation {
  const { values, families } = reading;
  const template = `${parent}.${MANAGED_TEMPLATE}`;
  return {
    kind: "managed",
    maxDepth: 1,
    maxQueues: values.integer(`${PREFIX}${parent}.${MANAGED}.max-queues`) ?? DEFAULT_MAX_QUEUES,
    failWhenFull: values.flag(`${PREFIX}${parent}.${MANAGED}.fail-on-exceeding-parent-capacity`),
    childSpec: (name) =>
      readCreated(reading, (fresh) => {
        const path = `${parent}.${name}`;
        const section = { name, path, owners: [template, path], labels: families.labelsOf(template) };
        return { ...readQueueSettings(fresh, section, {}), ...aclsIn(fresh.values, [template]) };
      }),
  };
}

/** Hadoop reads the capacities of a managed parent's template when it loads, and all else when it creates a queue. */
export function checkManagedTemplate(
  reading: QueueReading,
  path: string,
  spec: QueueSpec,
  accessibleLabels: readonly string[],
): void {
  const { values, families, isLegacy } = reading;
  const template = `${path}.${MANAGED_TEMPLATE}`;
  const { absolute, byResource = [] } = spec.capacity ?? {};
  const isRelative = isLegacy
    ? !absolute
    : path === "root" || byResource.length === 0 || byResource.some(({ mode }) => mode !== "absolute");
  const reachable = accessibleLabels.includes("*") ? [...(spec.partitions?.keys() ?? [])] : accessibleLabels;
  for (const label of ["", ...families.labelsOf(template)]) {
    const key = (setting: string) => `${PREFIX}${template}.${labelled(label, setting)}`;
    const place = { isLabelled: label !== "", isRoot: false, hasChildren: false };
    const capacity = readCapacity(reading, { ...place, key: key("capacity"), isMaximum: false });
    readCapacity(reading, { ...place, key: key("maximum-capacity"), isMaximum: true });
    values.float(key(AM_SHARE));
    if (isRelative && capacity?.absolute && !isNone(capacity.absolute)) {
      const message = `the template of ${path} is absolute, and the queue itself is not`;
      values.report("error", key("capacity"), "template-mode-differs", message, "give both in one mode");
    }
    if (label !== "" && path !== "root" && !reachable.includes(label)) {
      const message = `the template of ${path} has the label ${label}, and the queue itself does not`;
      values.report(
        "error",
        key("capacity"),
        "template-label-missing",
        message,
        `give ${path} access to it, and a capacity`,
      );
    }
  }
}

export function maxDepthOf(values: Values, path: string): number {
  const setting = `${FLEXIBLE}.maximum-queue-depth`;
  return values.integer(`${PREFIX}${path}.${setting}`) ?? values.integer(PREFIX + setting) ?? DEFAULT_MAX_DEPTH;
}

function flexible(reading: QueueReading, parent: string, owners: readonly string[] = [parent]): AutoCreation {
  const { values, families } = reading;
  const maxDepth = maxDepthOf(values, parent);
  const parts = parent.split(".");
  const patterns = Array.from({ length: Math.max(0, Math.min(parts.length - 1, maxDepth) + 1) }, (_, wild) =>
    parts.map((part, index) => (index < parts.length - wild ? part : "*")).join("."),
  );
  const childSpec = (name: string, isLeaf: boolean) =>
    readCreated(reading, (fresh) => {
      const path = `${parent}.${name}`;
      const kinds = [isLeaf ? "leaf-template" : "parent-template", "template"];
      const templates = kinds.flatMap((kind) => patterns.map((pattern) => `${pattern}.${FLEXIBLE}.${kind}`));
      // Only the plain template of the parent itself gives a created queue its labels.
      const labels = [`${parent}.${FLEXIBLE}.template`, path]
        .map((owner) => families.labelsOf(owner))
        .find(({ length }) => length > 0);
      const section = { name, path, owners: [path, ...templates], labels: labels ?? [] };
      const spec = {
        ...readQueueSettings(fresh, section, { isLeaf, hasChildren: !isLeaf }),
        ...aclsIn(fresh.values, templates),
      };
      if (!isLeaf) return { ...spec, autoCreation: flexible(reading, path, section.owners) };
      // Hadoop overwrites these two, so a key of the queue's own only blocks the template's.
      const fromTemplate = (setting: string) =>
        values.text(`${PREFIX}${path}.${setting}`) ? undefined : fresh.values.float(keyIn(values, templates, setting));
      return {
        ...spec,
        userLimitFactor: fromTemplate("user-limit-factor") ?? -1,
        amShare: fromTemplate(AM_SHARE) ?? 1,
      };
    });
  const maxQueues = values.integer(keyIn(values, owners, `${FLEXIBLE}.max-queues`)) ?? DEFAULT_MAX_QUEUES;
  return { kind: "flexible", maxDepth, maxQueues, childSpec };
}

function aclsIn(values: Values, templates: readonly string[]): Pick<QueueSpec, "submitAcl" | "adminAcl"> {
  return {
    submitAcl: readAcl(values, keyIn(values, templates, "acl_submit_applications")),
    adminAcl: readAcl(values, keyIn(values, templates, "acl_administer_queue")),
  };
}

/** A fault in a template refuses the one queue, not the configuration. */
function readCreated(reading: QueueReading, read: (fresh: QueueReading) => QueueSpec): QueueSpec {
  const values = new Values(reading.values.configuration);
  const spec = read({ ...reading, values });
  const faults = values.diagnostics.filter(({ severity }) => severity === "error");
  if (faults.length > 0) throw new InputError(faults);
  return spec;
}
