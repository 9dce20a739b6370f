import { MEMORY, type ResourceTypes, VCORES } from "@plancast/resources";
import type { Acl, PartitionSpec, QueueSpec } from "@plancast/scheduler";
import { PREFIX } from "../configuration/property.js";
import { type CapacityReading, readCapacity } from "./capacity-value.js";
import { type KeyFamilies, keyIn, LABELS, labelled, type Section } from "./section.js";
import { javaTrim, type Values } from "./values.js";

export interface QueueReading extends CapacityReading {
  readonly families: KeyFamilies;
  /** Resource types whose maximum allocation is only assumed, so that a queue's larger one is no fault. */
  readonly assumedMaximums: readonly number[];
}

export const AM_SHARE = "maximum-am-resource-percent";
const POLICY_CLASSES = new Map([
  ["FifoOrderingPolicy", "fifo"],
  ["FairOrderingPolicy", "fair"],
  ["FifoOrderingPolicyForPendingApps", "fifo-for-pending-apps"],
  ["FifoOrderingPolicyWithExclusivePartitions", "fifo-with-partitions"],
]);
const POLICY_PACKAGE = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.";
const ALLOCATION_ALIASES = new Map([
  ["memory", "memory-mb"],
  ["gpu", "yarn.io/gpu"],
  ["fpga", "yarn.io/fpga"],
]);

/** All of a queue but its children and the queues that it creates. */
export function readQueueSettings(
  reading: QueueReading,
  section: Section,
  { isLeaf = true, hasChildren = false },
): QueueSpec {
  const { values, families } = reading;
  const key = (setting: string) => keyIn(values, section.owners, setting);
  const ownOrGlobal = <Value>(setting: string, read: (key: string) => Value | undefined) =>
    read(key(setting)) ?? read(PREFIX + setting);
  const float = (key: string) => values.float(key);
  const seconds = (setting: string) => unlessNegative(values.integer(key(setting), { most: 2 ** 63 }));
  const partition = (label: string): PartitionSpec => {
    const read = (setting: string, isMaximum: boolean) =>
      readCapacity(reading, {
        key: key(labelled(label, setting)),
        isMaximum,
        isLabelled: label !== "",
        isRoot: section.path === "root",
        hasChildren,
      });
    return {
      capacity: read("capacity", false),
      maximum: read("maximum-capacity", true),
      amShare: label === "" ? ownOrGlobal(AM_SHARE, float) : float(key(labelled(label, AM_SHARE))),
    };
  };
  const weighted = section.owners
    .flatMap((owner) => families.of(owner, "user-settings"))
    .flatMap((rest) => /^(\S+)\.weight$/.exec(rest)?.[1] ?? []);
  const defaultLabel = values.text(key("default-node-label-expression"));
  const { capacity, maximum, amShare } = partition("");
  // No spread here: with thousands of queues, V8's slow path for it was a fifth of the whole time.
  return {
    name: section.name,
    capacity,
    maximum,
    amShare,
    partitions:
      section.labels.length > 0 ? new Map(section.labels.map((label) => [label, partition(label)])) : undefined,
    accessibleLabels: values.text(key(LABELS))?.split(",").map(javaTrim).filter(Boolean),
    defaultLabel: defaultLabel && javaTrim(defaultLabel),
    state: readState(values, key("state")),
    allowZeroCapacitySum: values.flag(key("allow-zero-capacity-sum")),
    ordering: readOrdering(reading, section, isLeaf),
    priority: values.integer(key("priority")),
    preemptionDisabled: values.flag(key("disable_preemption")),
    userWeights:
      weighted.length > 0
        ? new Map(weighted.map((user) => [user, float(key(`user-settings.${user}.weight`)) ?? 1]))
        : undefined,
    maxParallelApplications:
      values.integer(key("max-parallel-apps"), { bare: true }) ?? values.integer(`${PREFIX}max-parallel-apps`),
    maximumAllocation: readMaximumAllocation(reading, key),
    maxLifetimeSeconds: seconds("maximum-application-lifetime"),
    defaultLifetimeSeconds: seconds("default-application-lifetime"),
    submitAcl: readAcl(values, key("acl_submit_applications")),
    adminAcl: readAcl(values, key("acl_administer_queue")),
    userLimitPercent: isLeaf ? ownOrGlobal("minimum-user-limit-percent", float) : undefined,
    userLimitFactor: isLeaf ? ownOrGlobal("user-limit-factor", float) : undefined,
    maxApplications: isLeaf ? unlessNegative(values.integer(key("maximum-applications"))) : undefined,
    defaultApplicationPriority: isLeaf ? values.integer(key("default-application-priority")) : undefined,
  };
}

/** Users, then a space, then groups. */
export function readAcl(values: Values, key: string): Acl | undefined {
  const text = values.text(key);
  if (text === undefined) return undefined;
  const space = text.indexOf(" ");
  const parts = space < 0 ? [text] : [text.slice(0, space), text.slice(space + 1)];
  if (parts.some((part) => javaTrim(part) === "*")) return { isOpen: true };
  const [users = [], groups = []] = parts.map((part) => part.split(/[,\n]/).map(javaTrim).filter(Boolean));
  if (text.charAt(space - 1) === ",") {
    const message = `in ${key} the first space ends the users, so ${groups.slice(0, 3).join(", ")} would have to be groups`;
    values.report("warning", key, "acl-space-after-comma", message, "remove the spaces after the commas");
  }
  return { users, groups };
}

function readState(values: Values, key: string): QueueSpec["state"] {
  const state = values.text(key)?.toUpperCase();
  if (state === undefined || state === "RUNNING" || state === "STOPPED") return state;
  return values.invalid(key, "write RUNNING or STOPPED, with no blank around it");
}

function readOrdering({ values, families }: QueueReading, { owners }: Section, isLeaf: boolean): QueueSpec["ordering"] {
  const key = keyIn(values, owners, "ordering-policy");
  const written = values.text(key);
  if (written === undefined) return undefined;
  const policy =
    (written.startsWith(POLICY_PACKAGE) && POLICY_CLASSES.get(written.slice(POLICY_PACKAGE.length))) ||
    javaTrim(written);
  if (policy === "fifo-with-partitions" && isLeaf) {
    values.notModelled(key, "it is taken for fifo");
    return { policy: "fifo" };
  }
  const names = owners.flatMap((owner) => families.of(owner, "ordering-policy"));
  return {
    policy,
    options: Object.fromEntries(
      names.map((name) => [name, values.text(keyIn(values, owners, `ordering-policy.${name}`)) ?? ""]),
    ),
  };
}

function readMaximumAllocation({ values, types, assumedMaximums }: QueueReading, key: (setting: string) => string) {
  const whole = key("maximum-allocation");
  const parts = [key("maximum-allocation-mb"), key("maximum-allocation-vcores")];
  const isWhole = values.text(whole) !== undefined;
  const stated = isWhole
    ? readAllocation(values, whole, types)
    : parts.map((part) => unlessNegative(values.integer(part)));
  if (stated.every((quantity) => quantity === undefined)) return undefined;
  return stated.map((quantity, index) => {
    const { name, maximumAllocation = Infinity } = types.list[index] ?? {};
    if (quantity === undefined || quantity <= maximumAllocation || !assumedMaximums.includes(index)) return quantity;
    const at = isWhole ? whole : (parts[index] ?? whole);
    const message = `${at} allows ${quantity} ${name}, above the largest node; Hadoop refuses that unless yarn-site.xml allows as much`;
    values.report("warning", at, "allocation-above-assumed", message, "give yarn-site.xml too");
    return maximumAllocation;
  });
}

function readAllocation(values: Values, key: string, types: ResourceTypes): (number | undefined)[] {
  const vector = types.amount();
  for (const entry of javaTrim(values.text(key) ?? "")
    .replace(/(?<!,),+$/, "")
    .split(",")) {
    const [, written = "", digits, unit = ""] = /^([^=]+)=(\d{1,12})\s?([mg]?)$/i.exec(javaTrim(entry)) ?? [];
    const name = ALLOCATION_ALIASES.get(written) ?? written;
    if (!types.has(name))
      return [values.invalid(key, "write memory-mb=8192,vcores=4 with known resources; the only units are M and G")];
    const index = types.indexOf(name);
    // Under the name "memory", Hadoop takes a number without a unit for bytes.
    const scale =
      index !== MEMORY ? 1 : unit.toLowerCase() === "g" ? 1024 : written === "memory" && unit === "" ? 2 ** -20 : 1;
    vector[index] = Math.trunc(Number(digits) * scale);
  }
  if (vector[MEMORY] === 0 || vector[VCORES] === 0) {
    const message = `${key} comes to 0 ${vector[MEMORY] === 0 ? "MiB" : "vcores"}, so no container is allowed`;
    values.report("warning", key, "allocation-is-zero", message, "give both memory-mb and vcores");
  }
  return vector;
}

function unlessNegative(value: number | undefined): number | undefined {
  return value !== undefined && value >= 0 ? value : undefined;
}
