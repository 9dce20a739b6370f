import { isNone, lesserOf, mapQuantities, scaleDown, truncateToQuantity, type Vector } from "@plancast/resources";
import { DEFAULT_PARTITION, isHadoop33 } from "../config.js";
import { partitionSpec, type Queue, type QueueAllotment } from "../queue.js";
import {
  absoluteMaxOf,
  absoluteMinOf,
  ceilingFractionOf,
  detectLegacyModes,
  fractionOf,
  sumOfAbsoluteMins,
} from "./configured.js";
import { type CapacityEngine, deriveShare, type EngineContext } from "./engine.js";

interface LegacyAllotment extends QueueAllotment {
  readonly maxShare: number;
}

const NEGLIGIBLE_WEIGHT = 1e-6;

/** Hadoop's default engine. Shares are single-precision floats that multiply down the tree. */
export const legacyEngine: CapacityEngine = (engineContext) => {
  const { hierarchy, partition, total } = engineContext;
  const { root, queues, config } = hierarchy;
  const nothing = { min: config.types.none, max: config.types.none, share: 0, maxShare: 0 };
  const maxShare = ceilingFractionOf(root, partition);
  const allotments = new Map<Queue, LegacyAllotment>();
  if (root.partitions.includes(partition)) allotments.set(root, { min: total, max: total, share: 1, maxShare });
  for (const parent of queues) {
    if (parent.children.length === 0 || (isHadoop33(config) && !parent.partitions.includes(partition))) continue;
    const above = allotments.get(parent) ?? nothing;
    // Hadoop 3.3 passes over the parent's own ceiling, unless that is absolute, and takes the grandparent's.
    const bounding = isHadoop33(config) ? (parent.parent ?? parent) : parent;
    const statedCeiling = isHadoop33(config) && parent === root ? undefined : absoluteMaxOf(parent, partition);
    const ceilingAbove = statedCeiling ?? (allotments.get(bounding) ?? nothing).max;
    const weights = normalizeWeights(parent, partition);
    const scales = computeAbsoluteScales(parent, above, engineContext);
    for (const child of parent.children) {
      const isAbsolute = isHadoop33(config) ? absoluteMinOf(child, DEFAULT_PARTITION) : child.spec.capacity?.absolute;
      if (!child.partitions.includes(partition) && !(isAbsolute && isHadoop33(config))) continue;
      const normalizedWeight = weights.get(child);
      allotments.set(
        child,
        isAbsolute
          ? allotByAmount(child, ceilingAbove, above, scales, engineContext)
          : allotByShare(child, above, normalizedWeight, engineContext),
      );
    }
  }
  return allotments;
};

function allotByShare(
  queue: Queue,
  above: LegacyAllotment,
  normalizedWeight: number | undefined,
  { partition, total }: EngineContext,
): LegacyAllotment {
  const share = Math.fround(Math.max(fractionOf(queue, partition), normalizedWeight ?? 0) * above.share);
  const maxShare = Math.fround(ceilingFractionOf(queue, partition) * above.maxShare);
  return { min: scaleDown(total, share), max: scaleDown(total, maxShare), share, maxShare, normalizedWeight };
}

function allotByAmount(
  queue: Queue,
  ceilingAbove: Vector,
  above: LegacyAllotment,
  scales: readonly (number | undefined)[],
  { hierarchy, partition, total, cluster }: EngineContext,
): LegacyAllotment {
  const { calculator, types } = hierarchy.config;
  const min = mapQuantities(absoluteMinOf(queue, partition) ?? types.none, (asked, type) => {
    const scale = scales[type];
    return scale === undefined ? asked : truncateToQuantity(Math.fround(Math.fround(asked) * scale));
  });
  const max = lesserOf(calculator, total, absoluteMaxOf(queue, partition) ?? ceilingAbove, ceilingAbove);
  return {
    min,
    max,
    share: deriveShare(calculator, cluster, min, above.min, above.share),
    maxShare: deriveShare(calculator, cluster, max, above.max, above.maxShare),
  };
}

function normalizeWeights({ children, partitions }: Queue, partition: string): ReadonlyMap<Queue, number> {
  if (!partitions.includes(partition) || detectLegacyModes(children, partitions).mode !== "weight") return new Map();
  const weighted = children.flatMap((child) => {
    // An auto-created queue has a weight of 1, even on a partition of which it gets nothing.
    const weight = partitionSpec(child, partition).capacity?.weight ?? (child.spec.isDynamic ? 1 : undefined);
    return weight === undefined ? [] : [[child, Math.fround(weight)] as const];
  });
  const sum = weighted.reduce((sum, [, weight]) => Math.fround(sum + weight), 0);
  return new Map(weighted.map(([child, weight]) => [child, sum > NEGLIGIBLE_WEIGHT ? Math.fround(weight / sum) : 0]));
}

/**
 * The factor for each resource when absolute children ask for more than their parent has. Hadoop then scales every
 * resource to match the parent, so a resource that was not over-requested is scaled up.
 */
function computeAbsoluteScales(
  parent: Queue,
  above: QueueAllotment,
  engineContext: EngineContext,
): (number | undefined)[] {
  const { hierarchy, partition, cluster } = engineContext;
  const { calculator, types } = hierarchy.config;
  const asked: Vector = sumOfAbsoluteMins(parent.children, partition, types);
  const isEmptyPartition = !parent.parent && isNone(above.min);
  if (isEmptyPartition || calculator.compare(cluster, above.min, asked) >= 0) return [];
  return asked.map((sum, type) =>
    sum === 0 ? undefined : Math.fround(Math.fround(above.min[type] ?? 0) / Math.fround(sum)),
  );
}
