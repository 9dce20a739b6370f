import { InputError, type SourcePosition } from "@plancast/diagnostics";
import { MEMORY, type Vector } from "@plancast/resources";
import { DEFAULT_PARTITION, type Queue, type QueueTree, toQuotas } from "@plancast/scheduler";
import type { Property } from "../configuration/property.js";
import type { LoadedScheduler } from "./load-scheduler.js";
import { keyOf } from "./locate.js";
import { apportion, formatQuotas } from "./rebalance.js";

/** The ways to write a capacity. */
export const CAPACITY_MODES = ["percent", "weight", "absolute"] as const;
/** One of `CAPACITY_MODES`. */
export type CapacityMode = (typeof CAPACITY_MODES)[number];

/** Hadoop reads a percentage as a float, which has about seven digits. */
const STEPS_PER_PERCENT = 100_000;

/** Computes the edits that write every listed queue's capacity and maximum in one mode, on every partition. */
export function editsToConvert(
  { tree, configuration }: LoadedScheduler,
  mode: CapacityMode,
  position: SourcePosition,
): Property[] {
  const edits: Property[] = [];
  for (const parent of tree.queues) {
    for (const partition of parent.partitions) {
      const children = parent.children.filter(({ partitions }) => partitions.includes(partition));
      if (mode === "absolute" && children.length > 0 && !tree.totals.get(partition)?.[MEMORY]) {
        throw new InputError({
          code: "invalid-edit",
          message: `${partition ? `partition ${partition}` : "the default partition"} has no nodes, so its shares would all become 0`,
          fix: "give its nodes too, with `nodeGroup`",
          ...position,
        });
      }
      const percents = findPercents(tree, children, partition);
      for (const [index, queue] of children.entries()) {
        const { min, max } = tree.allotment(queue, partition);
        const keyFor = (setting: string) => keyOf({ queue: queue.path, partition, setting }, configuration) ?? "";
        const capacity =
          mode === "absolute" ? formatAmounts(tree, min) : `${percents[index]}${mode === "weight" ? "w" : ""}`;
        edits.push({ key: keyFor("capacity"), value: capacity, position });

        const key = keyFor("maximum-capacity");
        const written = configuration.get(key)?.trim();
        if (written === undefined || written.startsWith("[") === (mode === "absolute")) continue;
        const share = (max[MEMORY] ?? 0) / (tree.allotment(parent, partition).max[MEMORY] || 1);
        const percent = Math.round(100 * share * STEPS_PER_PERCENT) / STEPS_PER_PERCENT;
        edits.push({ key, value: mode === "absolute" ? formatAmounts(tree, max) : String(percent), position });
      }
    }
  }
  return edits.filter(({ key, value }) => configuration.get(key) !== value);
}

/** The siblings' percentages. Their own figures are used if they are in one mode, since guarantees are rounded. */
function findPercents(tree: QueueTree, siblings: readonly Queue[], partition: string): number[] {
  const quotas = siblings.map(({ spec }) => {
    const { capacity } = partition === DEFAULT_PARTITION ? spec : (spec.partitions?.get(partition) ?? {});
    return toQuotas(capacity, tree.config.types)[MEMORY];
  });
  const isOneMode = quotas.every((quota) => quota?.mode === quotas[0]?.mode);
  const figures = siblings.map(
    (queue, index) => (isOneMode ? quotas[index]?.value : tree.allotment(queue, partition).min[MEMORY]) ?? 0,
  );
  if (figures.every((figure) => figure === 0)) return figures;
  return apportion(figures, 100 * STEPS_PER_PERCENT).map((steps) => steps / STEPS_PER_PERCENT);
}

const formatAmounts = (tree: QueueTree, amounts: Vector) =>
  formatQuotas(
    tree,
    amounts.map((value) => ({ mode: "absolute", value })),
  );
