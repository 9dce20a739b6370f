import { add, type Vector } from "@plancast/resources";
import { legacyEngine } from "./capacity/legacy-engine.js";
import { nonLegacyEngine } from "./capacity/non-legacy-engine.js";
import { checkLegacyModes } from "./checks/legacy.js";
import { checkSettings } from "./checks/settings.js";
import { isHadoop33, type SchedulerConfig } from "./config.js";
import { DiagnosticCollector } from "./diagnostics.js";
import type { SchedulerExtensions } from "./extensions.js";
import { checkCapacitiesIn33 } from "./hadoop-3-3/capacity-checks.js";
import { checkMappingsIn33 } from "./hadoop-3-3/mappings.js";
import { resolveHierarchy } from "./hierarchy.js";
import {
  configuredPartitions,
  type Hierarchy,
  type PartitionTotals,
  type Queue,
  type QueueAllotment,
  type QueueTree,
} from "./queue.js";
import { checkPlacementRules } from "./submission/mapping-rule.js";

/**
 * Checks a configuration and computes every queue's guarantee and ceiling, as a ResourceManager does once its nodes
 * have joined. An invalid configuration does not throw: see `isAccepted` and `diagnostics` in the result.
 *
 * @example
 * ```ts
 * const children = [
 *   { name: "prod", capacity: { weight: 3 } },
 *   { name: "adhoc", capacity: { weight: 1 } },
 * ];
 * const config = { types: createResourceTypes(), calculator: dominantCalculator, root: { name: "root", children } };
 * const tree = createQueueTree(config, new Map([[DEFAULT_PARTITION, [409600, 100]]]));
 * const adhoc = findQueue(tree, "adhoc");
 * if (adhoc) tree.allotment(adhoc, DEFAULT_PARTITION).min; // [102400, 25]
 * ```
 */
export function createQueueTree(
  config: SchedulerConfig,
  totals: PartitionTotals,
  extensions?: SchedulerExtensions,
): QueueTree {
  const hierarchy = resolveHierarchy(config, extensions);
  const collector = new DiagnosticCollector();
  checkHierarchy(hierarchy, new Map(), collector);
  return allot(hierarchy, totals, collector);
}

/** Computes the allotments of the same queues for new totals, as when a node has joined or left. */
export function resizeQueueTree(tree: QueueTree, totals: PartitionTotals): QueueTree {
  const collector = new DiagnosticCollector();
  if (!tree.isAccepted) collector.all.push(...tree.diagnostics);
  return allot(tree, totals, collector);
}

/**
 * Reports everything that would make Hadoop refuse the queues. Hadoop compares absolute amounts as shares of the nodes
 * that it has while loading, so `totalsAtLoad` is empty at a start and holds the running nodes at a refresh.
 */
export function checkHierarchy(
  hierarchy: Hierarchy,
  totalsAtLoad: PartitionTotals,
  collector: DiagnosticCollector,
): void {
  checkSettings(hierarchy, sumOf(totalsAtLoad, hierarchy), collector);
  if (isHadoop33(hierarchy.config)) {
    checkCapacitiesIn33(hierarchy, totalsAtLoad, collector);
    checkMappingsIn33(hierarchy, collector);
    return;
  }
  if (hierarchy.config.engine !== "non-legacy") checkLegacyModes(hierarchy, totalsAtLoad, collector);
  checkPlacementRules(hierarchy, collector);
}

function allot(hierarchy: Hierarchy, totals: PartitionTotals, collector: DiagnosticCollector): QueueTree {
  const { none } = hierarchy.config.types;
  const isAccepted = collector.all.length === 0;
  const cluster = sumOf(totals, hierarchy);
  const engine = hierarchy.config.engine === "non-legacy" ? nonLegacyEngine : legacyEngine;
  const allotments = new Map(
    (isAccepted ? configuredPartitions(hierarchy) : []).map((partition) => {
      const total = totals.get(partition) ?? none;
      return [partition, engine({ hierarchy, partition, total, cluster, collector })];
    }),
  );
  const nothing: QueueAllotment = { min: none, max: none, share: 0 };
  const allotment = (queue: Queue, partition: string) => allotments.get(partition)?.get(queue) ?? nothing;
  return { ...hierarchy, totals, cluster, isAccepted, diagnostics: collector.all, allotment };
}

function sumOf(totals: PartitionTotals, { config }: Hierarchy): Vector {
  return [...totals.values()].reduce(add, config.types.none);
}
