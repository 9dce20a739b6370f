import { serializeVector, type Vector } from "@plancast/resources";
import { DEFAULT_PARTITION } from "./config.js";
import type { QueueDiagnostic } from "./diagnostics.js";
import { amLimit, applicationLimits, userAmLimit, userLimitRange } from "./limits.js";
import { configuredPartitions, type Queue, type QueueTree } from "./queue.js";
import { inRefreshOrder } from "./refresh.js";
import { createLeaf } from "./submission/auto-creation.js";
import { createQueueTree } from "./tree.js";

/** The most templates that are listed. Each needs its own tree, so the time would otherwise grow quadratically. */
const MAX_TEMPLATES = 20;

type Named = Record<string, number>;

/** What a queue gets on one partition, with resources by name. Only a leaf has the user, AM and application limits. */
export interface QueueFigures {
  readonly path: string;
  readonly partition: string;
  readonly kind: "parent" | "leaf";
  readonly state: "RUNNING" | "STOPPED";
  /** Whether the queue has any setting for this partition. */
  readonly configured: boolean;
  readonly min: Named;
  readonly max: Named;
  readonly share: number;
  readonly normalizedWeight?: number;
  readonly ordering: string;
  readonly maximumAllocation: Named;
  readonly maxParallelApplications?: number;
  readonly maxLifetimeSeconds?: number;
  readonly userLimit?: Named;
  readonly contendedUserLimit?: Named;
  readonly amLimit?: Named;
  readonly userAmLimit?: Named;
  readonly maxApplications?: number;
  readonly maxApplicationsPerUser?: number;
}

/** The sorted names of all the partitions that have nodes or settings. */
export function partitionsOf(tree: QueueTree): string[] {
  return [...new Set([DEFAULT_PARTITION, ...configuredPartitions(tree), ...tree.totals.keys()])].sort();
}

/** The guarantee, ceiling and limits of each queue on each partition, as plain data for a table or for JSON. */
export function listQueueFigures(tree: QueueTree, queues: readonly Queue[] = tree.queues): QueueFigures[] {
  return partitionsOf(tree).flatMap((partition) => queues.map((queue) => figuresOf(tree, queue, partition)));
}

function figuresOf(tree: QueueTree, queue: Queue, partition: string): QueueFigures {
  const named = (vector: Vector) => serializeVector(tree.config.types, vector);
  const { min, max, share, normalizedWeight } = tree.allotment(queue, partition);
  const { applicationPolicies, queuePolicies } = tree.extensions;
  const policy = (queue.isLeaf ? applicationPolicies : queuePolicies).find(({ name }) => name === queue.orderingPolicy);
  const row: QueueFigures = {
    path: queue.path,
    partition,
    kind: queue.isLeaf ? "leaf" : "parent",
    state: queue.isStopped ? "STOPPED" : "RUNNING",
    configured: queue.partitions.includes(partition),
    min: named(min),
    max: named(max),
    share,
    normalizedWeight,
    ordering: policy?.create(queue.spec.ordering?.options ?? {}).description ?? queue.orderingPolicy,
    maximumAllocation: named(queue.maximumAllocation),
    maxParallelApplications: queue.spec.maxParallelApplications,
    maxLifetimeSeconds: queue.maxLifetimeSeconds || undefined,
  };
  if (!queue.isLeaf) return row;
  const { alone, contended } = userLimitRange(tree, queue, partition);
  const { perQueue, perUser } = applicationLimits(tree, queue);
  const queueLimit = amLimit(tree, queue, partition);
  return Object.assign(row, {
    userLimit: named(alone),
    contendedUserLimit: named(contended),
    amLimit: named(queueLimit),
    userAmLimit: named(userAmLimit(tree, queue, partition, { queueLimit })),
    maxApplications: perQueue,
    maxApplicationsPerUser: perUser,
  });
}

/**
 * The figures of the next leaf that each parent would auto-create. If the leaf cannot be created, a diagnostic says
 * why.
 */
export function listTemplateFigures(tree: QueueTree): { rows: QueueFigures[]; diagnostics: QueueDiagnostic[] } {
  const creators = tree.queues.filter(({ spec }) => spec.autoCreation && !spec.isDynamic);
  const diagnostics: QueueDiagnostic[] = [];
  const rows = creators.slice(0, MAX_TEMPLATES).flatMap(({ path }) => {
    const created = createLeaf(tree, `${path}.*`);
    if ("queue" in created) return listQueueFigures(created.tree, [created.queue]);
    const message = `no queue can be created under ${path}: ${created.problem}`;
    diagnostics.push({
      code: "queue-not-created",
      severity: "warning",
      queue: path,
      message,
      fix: `correct the template of ${path}, or switch its auto-creation off`,
    });
    return [];
  });
  if (creators.length > MAX_TEMPLATES) {
    const message = `the templates of only ${MAX_TEMPLATES} of the ${creators.length} parents that create queues are shown`;
    diagnostics.push({ code: "templates-left-out", severity: "info", message, fix: "name a leaf with `create`" });
  }
  return { rows, diagnostics };
}

/** Gives a note if `yarn rmadmin -refreshQueues` would round any guarantee differently from a fresh start. */
export function findRefreshRounding(tree: QueueTree): QueueDiagnostic[] {
  if (tree.config.engine !== "non-legacy") return [];
  const refreshed = createQueueTree(inRefreshOrder(tree.config), tree.totals, tree.extensions);
  const minsOf = (of: QueueTree, path: string) =>
    of
      .named(path)
      .flatMap((queue) => queue.partitions.flatMap((partition) => of.allotment(queue, partition).min))
      .join();
  const moved = tree.queues.filter(({ path }) => minsOf(tree, path) !== minsOf(refreshed, path));
  const [first] = moved;
  if (!first) return [];
  const others = moved.length > 1 ? ` and ${moved.length - 1} more` : "";
  const message = `a refresh reorders siblings, which changes the guarantee of ${first.path}${others}; the figures are those of a fresh start`;
  return [{ code: "depends-on-order", severity: "info", queue: first.path, message }];
}
