import { add, type Vector } from "@plancast/resources";
import { legacyEngine } from "./capacity/legacy-engine.js";
import { nonLegacyEngine } from "./capacity/non-legacy-engine.js";
import { checkLegacyModes } from "./checks/legacy.js";
import { checkSettings } from "./checks/settings.js";
import type { SchedulerConfig } from "./config.js";
import type { SchedulerExtensions } from "./extensions.js";
import { Findings } from "./findings.js";
import { resolveHierarchy } from "./hierarchy.js";
import type { Allotment, Hierarchy, PartitionTotals, Queue, QueueTree } from "./queue.js";
import { checkPlacementRules } from "./submission/mapping-rule.js";

/** The queues as a ResourceManager has them once it has started and the nodes have joined. */
export function createQueueTree(
  config: SchedulerConfig,
  totals: PartitionTotals,
  extensions?: SchedulerExtensions,
): QueueTree {
  const hierarchy = resolveHierarchy(config, extensions);
  const findings = new Findings();
  checkHierarchy(hierarchy, new Map(), findings);
  return allot(hierarchy, totals, findings);
}

/** The same queues on another cluster, as when a node has joined or left. */
export function resizeQueueTree(tree: QueueTree, totals: PartitionTotals): QueueTree {
  const findings = new Findings();
  if (!tree.isAccepted) findings.all.push(...tree.diagnostics);
  return allot(tree, totals, findings);
}

/** Hadoop compares absolute amounts by the nodes that it has at the time, and a fresh start has none. */
export function checkHierarchy(hierarchy: Hierarchy, totalsAtLoad: PartitionTotals, findings: Findings): void {
  checkSettings(hierarchy, sumOf(totalsAtLoad, hierarchy), findings);
  if (hierarchy.config.engine !== "non-legacy") checkLegacyModes(hierarchy, totalsAtLoad, findings);
  checkPlacementRules(hierarchy, findings);
}

function allot(hierarchy: Hierarchy, totals: PartitionTotals, findings: Findings): QueueTree {
  const { none } = hierarchy.config.types;
  const isAccepted = findings.all.length === 0;
  const cluster = sumOf(totals, hierarchy);
  const engine = hierarchy.config.engine === "non-legacy" ? nonLegacyEngine : legacyEngine;
  const allotments = new Map(
    (isAccepted ? hierarchy.root.partitions : []).map((partition) => {
      const total = totals.get(partition) ?? none;
      return [partition, engine({ hierarchy, partition, total, cluster, findings })];
    }),
  );
  const nothing: Allotment = { min: none, max: none, share: 0 };
  const allotment = (queue: Queue, partition: string) => allotments.get(partition)?.get(queue) ?? nothing;
  return { ...hierarchy, totals, cluster, isAccepted, diagnostics: findings.all, allotment };
}

function sumOf(totals: PartitionTotals, { config }: Hierarchy): Vector {
  return [...totals.values()].reduce((sum, total) => add(sum, total), config.types.none);
}
