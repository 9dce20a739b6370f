import type { ReadReference } from "@plancast/diagnostics";
import { addScaled, type ResourceTypes, type Vector } from "@plancast/resources";
import {
  checkRefresh,
  createQueueTree,
  type HadoopVersion,
  lintQueueTree,
  type NodeGroup,
  type QueueDiagnostic,
  type QueueTree,
  type SchedulerConfig,
  type SchedulerExtensions,
  withBuiltins,
} from "@plancast/scheduler";
import type { Configuration } from "../configuration/configuration.js";
import { PREFIX } from "../configuration/property.js";
import { type NodeEntry, type NodeList, withSharedLabels } from "../nodes/node-list.js";
import { requireCapacityScheduler } from "../other-scheduler.js";
import { checkKeys, findQueuesAlong } from "./check-keys.js";
import { KeyIndex } from "./key-index.js";
import { findEmrLabels, readMasterLabel } from "./labels.js";
import { findPosition, keyOf } from "./locate.js";
import { readMappings } from "./mappings.js";
import { readQueues } from "./read-queues.js";
import { type KeyAssumption, readCalculator, readResourceTypes } from "./resource-settings.js";
import { type KeyDiagnostic, PropertyReader } from "./values.js";

const ACL_KEY = "yarn.acl.enable";
const LABELS_KEY = "yarn.node-labels.enabled";
/** Only a simulation uses these settings, but Hadoop does not start unless they are numbers. */
const OTHER_INTEGERS = [
  "node-locality-delay",
  "rack-locality-additional-delay",
  "per-node-heartbeat.maximum-offswitch-assignments",
  "per-node-heartbeat.maximum-container-assignments",
];
const SEVERITIES = ["error", "warning", "info"];

/** The options of `loadScheduler`: your own policies and calculators, and a way to read other files. */
export interface LoadOptions extends SchedulerExtensions {
  /** Reads a file of mapping rules that the configuration refers to. */
  readonly readReference?: ReadReference;
  /** The release of Hadoop to follow. By default 3.4.1. */
  readonly hadoopVersion?: HadoopVersion;
}

/** The queues that a ResourceManager would build from a configuration, or the reasons that it would not start. */
export interface LoadedScheduler {
  readonly configuration: Configuration;
  /** Whether a ResourceManager would start with this configuration. If not, the figures in `tree` mean nothing. */
  readonly isAccepted: boolean;
  readonly tree: QueueTree;
  /** The entries of the node list, with their resources as vectors. */
  readonly nodes: readonly (NodeEntry & NodeGroup)[];
  /** The errors, then the warnings, then the notes. */
  readonly diagnostics: readonly KeyDiagnostic[];
  /** The values that were assumed because no file gave them. */
  readonly assumptions: readonly KeyAssumption[];
}

/**
 * Builds the queue tree of a configuration on some nodes, as a ResourceManager does when it starts. If Hadoop would
 * refuse the configuration, `isAccepted` is false and `diagnostics` lists every error.
 *
 * @example
 * ```ts
 * const text = "yarn.scheduler.capacity.root.queues=a\nyarn.scheduler.capacity.root.a.capacity=100";
 * const nodes = { nodes: [parseNodeGroup("2:memory=8Gi,vcores=8")], diagnostics: [] };
 * loadScheduler(parseConfiguration([{ text }]), nodes).tree.cluster; // [16384, 16]
 * ```
 */
export function loadScheduler(
  configuration: Configuration,
  nodeList: NodeList,
  options: LoadOptions = {},
): LoadedScheduler {
  // An edit may select another scheduler after the files have been read.
  requireCapacityScheduler(configuration);
  const reader = new PropertyReader(configuration, options.hadoopVersion);
  const { config, assumptions } = readSchedulerConfig(reader, nodeList, options);
  const emrLabels = findEmrLabels(configuration, nodeList);
  for (const label of emrLabels)
    assumptions.push({ key: `label ${label}`, value: "shared", message: "EMR creates this label as not exclusive" });
  const nodes = withSharedLabels(nodeList, emrLabels).nodes.map((node) => ({
    ...node,
    capacity: toCapacityVector(node, config.types, reader),
  }));
  const totals = new Map<string, Vector>();
  for (const { partition, capacity, count } of nodes) {
    totals.set(partition, addScaled(totals.get(partition) ?? config.types.none, capacity, count));
  }
  const tree = createQueueTree(config, totals, options);
  checkKeys(reader, tree);
  checkSiteSwitches(reader, tree);

  const ofKeys = reader.diagnostics.map((diagnostic) => ({
    ...diagnostic,
    queue: findQueueOfKey(tree, diagnostic.key),
  }));
  const faults = ofKeys.filter(({ severity }) => severity === "error");
  const isAccepted = tree.isAccepted && faults.length === 0;
  // An unreadable capacity also makes the sum of the siblings wrong. That second error would only distract.
  const unreadUnder = new Set(
    faults.filter(({ key }) => key?.endsWith(".capacity")).map(({ queue }) => queue?.replace(/\.[^.]*$/, "")),
  );
  const hasSharedLabel = nodes.some(({ isShared }) => isShared);
  const ofTree = isAccepted
    ? [...tree.diagnostics, ...lintQueueTree(tree, { hasSharedLabel })]
    : tree.diagnostics.filter(
        ({ severity, code, queue }) => severity === "error" && !(code === "capacity-sum" && unreadUnder.has(queue)),
      );
  const diagnostics = [
    ...configuration.diagnostics,
    ...nodeList.diagnostics,
    ...ofKeys,
    ...addKeysAndPositions(ofTree, configuration),
  ];
  diagnostics.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { configuration, isAccepted, tree, nodes, diagnostics, assumptions };
}

/**
 * The errors and warnings for changing from `running` to `next` with `yarn rmadmin -refreshQueues`. Any error means
 * that the ResourceManager would refuse the change.
 */
export function checkLiveRefresh(running: LoadedScheduler, next: LoadedScheduler): KeyDiagnostic[] {
  const { configuration } = next;
  const isMarkedStopped = (path: string) => configuration.get(`${PREFIX}${path}.state`) === "STOPPED";
  const unread = next.diagnostics.filter(({ severity, setting }) => severity === "error" && setting === undefined);
  return unread.length > 0
    ? unread
    : addKeysAndPositions(checkRefresh(running.tree, next.tree.config, isMarkedStopped), configuration);
}

function addKeysAndPositions(diagnostics: readonly QueueDiagnostic[], configuration: Configuration): KeyDiagnostic[] {
  return diagnostics.map((diagnostic) => ({
    ...diagnostic,
    key: keyOf(diagnostic, configuration),
    ...findPosition(diagnostic, configuration),
  }));
}

function findQueueOfKey(tree: QueueTree, key = ""): string | undefined {
  return key.startsWith(PREFIX)
    ? findQueuesAlong(tree, key.slice(PREFIX.length).split(".").slice(0, -1)).at(-1)?.path
    : undefined;
}

function readSchedulerConfig(reader: PropertyReader, nodeList: NodeList, options: LoadOptions) {
  const calculator = readCalculator(reader);
  const { types, assumptions, assumedMaximums } = readResourceTypes(reader, nodeList, calculator);
  const { platform, underlying } = reader.configuration;
  for (const { key, value } of underlying)
    assumptions.push({ key, value, message: `${platform}'s properties are taken to lie over Hadoop's own file` });
  if (platform && !options.hadoopVersion) {
    const message = `some releases of ${platform} run 3.3.6, which refuses weights; if yours does, add \`hadoop: 3.3\``;
    assumptions.push({ key: "Hadoop", value: reader.hadoopVersion, message });
  }
  const isLegacy = reader.flag(`${PREFIX}legacy-queue-mode.enabled`) ?? true;
  const keyIndex = new KeyIndex(reader.configuration);
  keyIndex.check(reader);
  for (const setting of OTHER_INTEGERS) reader.integer(PREFIX + setting);

  const areAclsEnabled = reader.flag(ACL_KEY) ?? (reader.configuration.includesYarnSite ? false : undefined);
  if (areAclsEnabled === undefined) {
    assumptions.push({ key: ACL_KEY, value: "true", message: "without yarn-site.xml, ACLs are taken to be enforced" });
  }
  const perQueue = reader.integer(`${PREFIX}global-queue-max-application`) ?? 0;
  const parallelPerUser = reader.integer(`${PREFIX}user.max-parallel-apps`) ?? Infinity;
  const calculators = withBuiltins(options).capacityCalculators;
  const config: SchedulerConfig = {
    types,
    calculator,
    engine: isLegacy ? "legacy" : "non-legacy",
    hadoopVersion: reader.hadoopVersion,
    root: readQueues({ reader, types, calculators, isLegacy, keyIndex, assumedMaximums }),
    maxApplications: reader.integer(`${PREFIX}maximum-applications`),
    maxApplicationsPerQueue: perQueue > 0 ? perQueue : undefined,
    maxParallelApplicationsOf: (user) => reader.integer(`${PREFIX}user.${user}.max-parallel-apps`) ?? parallelPerUser,
    mappingRules: readMappings(reader, options.readReference),
    mappingOverrides: reader.flag(`${PREFIX}queue-mappings-override.enable`),
    aclsDisabled: areAclsEnabled === false,
    masterLabel: readMasterLabel(reader),
  };
  return { config, assumptions };
}

function toCapacityVector({ resources }: NodeEntry, types: ResourceTypes, reader: PropertyReader): Vector {
  for (const name of Object.keys(resources).filter((name) => !types.has(name))) {
    const message = `nodes have the resource "${name}", which is not declared and is ignored`;
    reader.report(
      "warning",
      "yarn.resource-types",
      "unknown-resource-type",
      message,
      "declare it in yarn.resource-types, and use the dominant calculator",
    );
  }
  return types.amount(Object.fromEntries(Object.entries(resources).filter(([name]) => types.has(name))));
}

function checkSiteSwitches(reader: PropertyReader, tree: QueueTree): void {
  if (tree.config.aclsDisabled && tree.queues.some(({ spec }) => spec.submitAcl && !spec.submitAcl.isOpen)) {
    reader.report(
      "warning",
      ACL_KEY,
      "acls-not-enforced",
      "the queues have ACLs, but none is enforced",
      `set ${ACL_KEY} to true`,
    );
  }
  const areLabelsOn = reader.flag(LABELS_KEY) ?? !reader.configuration.includesYarnSite;
  if (!areLabelsOn && [...tree.totals.keys()].some(Boolean)) {
    const message =
      "node labels are switched off, so the ResourceManager would have all nodes in the default partition";
    reader.report("warning", LABELS_KEY, "labels-not-enabled", message, `set ${LABELS_KEY} to true`);
  }
}
