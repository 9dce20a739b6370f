import { MEMORY, type ResourceTypes, VCORES } from "@plancast/resources";
import type { Acl, PartitionSpec, QueueSpec } from "@plancast/scheduler";
import { PREFIX } from "../configuration/property.js";
import { type CapacityReadContext, readCapacity } from "./capacity-value.js";
import { type KeyIndex, LABELS, type QueueKeyScope, resolveKey, withLabelPrefix } from "./key-index.js";
import { javaTrim, type PropertyReader } from "./values.js";

export interface QueueReadContext extends CapacityReadContext {
  readonly keyIndex: KeyIndex;
  /**
   * The indexes of the resource types whose maximum allocation was assumed. A queue that exceeds such a maximum gets a
   * warning, not an error.
   */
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

/** Reads all of a queue's settings except its children and its auto-creation. */
export function readQueueSettings(
  context: QueueReadContext,
  scope: QueueKeyScope,
  { isLeaf = true, hasChildren = false },
): QueueSpec {
  const { reader, keyIndex } = context;
  const key = (setting: string) => resolveKey(reader, scope.owners, setting);
  const ownOrGlobal = <Value>(setting: string, read: (key: string) => Value | undefined) =>
    read(key(setting)) ?? read(PREFIX + setting);
  const float = (key: string) => reader.float(key);
  const seconds = (setting: string) => unlessNegative(reader.integer(key(setting), { most: 2 ** 63 }));
  const partition = (label: string): PartitionSpec => {
    const read = (setting: string, isMaximum: boolean) =>
      readCapacity(context, {
        key: key(withLabelPrefix(label, setting)),
        isMaximum,
        isLabelled: label !== "",
        isRoot: scope.path === "root",
        hasChildren,
      });
    return {
      capacity: read("capacity", false),
      maximum: read("maximum-capacity", true),
      amShare: label === "" ? ownOrGlobal(AM_SHARE, float) : float(key(withLabelPrefix(label, AM_SHARE))),
    };
  };
  const weighted = scope.owners
    .flatMap((owner) => keyIndex.of(owner, "user-settings"))
    .flatMap((rest) => (reader.isHadoop33 ? /^(\w+)\.weight$/ : /^(\S+)\.weight$/).exec(rest)?.[1] ?? []);
  const defaultLabel = reader.text(key("default-node-label-expression"));
  const { capacity, maximum, amShare } = partition("");
  // Spread syntax is avoided here. With thousands of queues it would take a fifth of the loading time.
  return {
    name: scope.name,
    capacity,
    maximum,
    amShare,
    partitions: scope.labels.length > 0 ? new Map(scope.labels.map((label) => [label, partition(label)])) : undefined,
    accessibleLabels: reader.text(key(LABELS))?.split(",").map(javaTrim).filter(Boolean),
    defaultLabel: defaultLabel && javaTrim(defaultLabel),
    state: readState(reader, key("state")),
    allowZeroCapacitySum: reader.flag(key("allow-zero-capacity-sum")),
    ordering: readOrdering(context, scope, isLeaf),
    priority: reader.integer(key("priority")),
    preemptionDisabled: reader.flag(key("disable_preemption")),
    userWeights:
      weighted.length > 0
        ? new Map(weighted.map((user) => [user, float(key(`user-settings.${user}.weight`)) ?? 1]))
        : undefined,
    maxParallelApplications:
      reader.integer(key("max-parallel-apps"), { bare: true }) ?? reader.integer(`${PREFIX}max-parallel-apps`),
    maximumAllocation: readMaximumAllocation(context, key),
    maxLifetimeSeconds: seconds("maximum-application-lifetime"),
    defaultLifetimeSeconds: seconds("default-application-lifetime"),
    submitAcl: readAcl(reader, key("acl_submit_applications")),
    adminAcl: readAcl(reader, key("acl_administer_queue")),
    userLimitPercent: isLeaf
      ? ownOrGlobal("minimum-user-limit-percent", reader.isHadoop33 ? (key) => reader.integer(key) : float)
      : undefined,
    userLimitFactor: isLeaf ? ownOrGlobal("user-limit-factor", float) : undefined,
    maxApplications: isLeaf ? unlessNegative(reader.integer(key("maximum-applications"))) : undefined,
    defaultApplicationPriority: isLeaf ? reader.integer(key("default-application-priority")) : undefined,
  };
}

/** Reads an ACL, which is a list of users, then a space, then a list of groups. */
export function readAcl(reader: PropertyReader, key: string): Acl | undefined {
  const text = reader.text(key);
  if (text === undefined) return undefined;
  const space = text.indexOf(" ");
  const parts = space < 0 ? [text] : [text.slice(0, space), text.slice(space + 1)];
  if (parts.some((part) => javaTrim(part) === "*")) return { isOpen: true };
  const [users = [], groups = []] = parts.map((part) => part.split(/[,\n]/).map(javaTrim).filter(Boolean));
  if (text.charAt(space - 1) === ",") {
    const message = `in ${key} the first space ends the users, so ${groups.slice(0, 3).join(", ")} would have to be groups`;
    reader.report("warning", key, "acl-space-after-comma", message, "remove the spaces after the commas");
  }
  return { users, groups };
}

function readState(reader: PropertyReader, key: string): QueueSpec["state"] {
  const state = reader.text(key)?.toUpperCase();
  if (state === undefined || state === "RUNNING" || state === "STOPPED") return state;
  return reader.invalid(key, "write RUNNING or STOPPED, with no blank around it");
}

function readOrdering(
  { reader, keyIndex }: QueueReadContext,
  { owners }: QueueKeyScope,
  isLeaf: boolean,
): QueueSpec["ordering"] {
  const key = resolveKey(reader, owners, "ordering-policy");
  const written = reader.text(key);
  if (written === undefined) return undefined;
  const policy =
    (written.startsWith(POLICY_PACKAGE) && POLICY_CLASSES.get(written.slice(POLICY_PACKAGE.length))) ||
    javaTrim(written);
  if (policy === "fifo-with-partitions" && isLeaf) {
    reader.notModelled(key, "it is treated as fifo");
    return { policy: "fifo" };
  }
  const names = owners.flatMap((owner) => keyIndex.of(owner, "ordering-policy"));
  return {
    policy,
    options: Object.fromEntries(
      names.map((name) => [name, reader.text(resolveKey(reader, owners, `ordering-policy.${name}`)) ?? ""]),
    ),
  };
}

function readMaximumAllocation({ reader, types, assumedMaximums }: QueueReadContext, key: (setting: string) => string) {
  const whole = key("maximum-allocation");
  const parts = [key("maximum-allocation-mb"), key("maximum-allocation-vcores")];
  const isWhole = reader.text(whole) !== undefined;
  const stated = isWhole
    ? readAllocation(reader, whole, types)
    : parts.map((part) => unlessNegative(reader.integer(part)));
  if (stated.every((quantity) => quantity === undefined)) return undefined;
  return stated.map((quantity, index) => {
    const { name, maximumAllocation = Infinity } = types.list[index] ?? {};
    if (quantity === undefined || quantity <= maximumAllocation || !assumedMaximums.includes(index)) return quantity;
    const at = isWhole ? whole : (parts[index] ?? whole);
    const message = `${at} allows ${quantity} ${name}, above the largest node; Hadoop refuses that unless yarn-site.xml allows as much`;
    reader.report("warning", at, "allocation-above-assumed", message, "give yarn-site.xml too");
    return maximumAllocation;
  });
}

function readAllocation(reader: PropertyReader, key: string, types: ResourceTypes): (number | undefined)[] {
  const vector = types.amount();
  for (const entry of javaTrim(reader.text(key) ?? "")
    .replace(/(?<!,),+$/, "")
    .split(",")) {
    const [, written = "", digits, unit = ""] = /^([^=]+)=(\d{1,12})\s?([mg]?)$/i.exec(javaTrim(entry)) ?? [];
    const name = ALLOCATION_ALIASES.get(written) ?? written;
    if (!types.has(name))
      return [reader.invalid(key, "write memory-mb=8192,vcores=4 with known resources; the only units are M and G")];
    const index = types.indexOf(name);
    // Under the name "memory", Hadoop reads a number without a unit as bytes.
    const scale =
      index !== MEMORY ? 1 : unit.toLowerCase() === "g" ? 1024 : written === "memory" && unit === "" ? 2 ** -20 : 1;
    vector[index] = Math.trunc(Number(digits) * scale);
  }
  if (vector[MEMORY] === 0 || vector[VCORES] === 0) {
    const message = `${key} comes to 0 ${vector[MEMORY] === 0 ? "MiB" : "vcores"}, so no container is allowed`;
    reader.report("warning", key, "allocation-is-zero", message, "give both memory-mb and vcores");
  }
  return vector;
}

function unlessNegative(value: number | undefined): number | undefined {
  return value !== undefined && value >= 0 ? value : undefined;
}
