import { formatVector, mapQuantities, type ResourceTypes, sortInJavaHashOrder, type Vector } from "@plancast/resources";
import { detectLegacyModes } from "./capacity/configured.js";
import { isHadoop33, type QueueSpec, type SchedulerConfig } from "./config.js";
import { DiagnosticCollector, type QueueDiagnostic } from "./diagnostics.js";
import { resolveHierarchy } from "./hierarchy.js";
import { findQueue, type Queue, type QueueTree } from "./queue.js";
import { checkHierarchy } from "./tree.js";

const RESTART = "restart the ResourceManager instead";

/**
 * Reorders sibling queues as `yarn rmadmin -refreshQueues` does, into the order of a Java `HashMap` of their paths. The
 * order affects rounding, so it can change a guarantee by one unit.
 */
export function inRefreshOrder(config: SchedulerConfig): SchedulerConfig {
  const reorder = (spec: QueueSpec, path: string): QueueSpec => {
    const byPath = new Map(spec.children?.map((child) => [`${path}.${child.name}`, child]));
    const children = sortInJavaHashOrder([...byPath.keys()]).map((key) => reorder(byPath.get(key) as QueueSpec, key));
    return { ...spec, children };
  };
  return { ...config, root: reorder(config.root, config.root.name) };
}

/**
 * The errors and warnings for applying a new configuration with `yarn rmadmin -refreshQueues`. Any error means that the
 * ResourceManager would refuse it. `isMarkedStopped` says whether the new configuration sets the state STOPPED for a
 * queue that it no longer lists.
 */
export function checkRefresh(
  running: QueueTree,
  config: SchedulerConfig,
  isMarkedStopped: (path: string) => boolean = () => false,
): QueueDiagnostic[] {
  const collector = new DiagnosticCollector();
  const next = resolveHierarchy(config, running.extensions);
  const toNextTypes = (vector: Vector) => convertVector(vector, running.config.types, config.types);
  const totals = new Map([...running.totals].map(([partition, total]) => [partition, toNextTypes(total)]));
  checkHierarchy(next, totals, collector);
  if (collector.all.length === 0 && !isHadoop33(config)) {
    checkHierarchy(resolveHierarchy(inRefreshOrder(config), running.extensions), totals, collector);
  }
  for (const old of running.queues) {
    const queue = findQueue(next, old.path);
    if (queue) checkChange(running, old, queue, config.types, collector);
    else if (!old.isStopped && !old.spec.isDynamic && !isMarkedStopped(old.path)) {
      const message = `${old.path} is removed while it is running`;
      collector.error(old, {
        code: "removes-running-queue",
        setting: "state",
        message,
        fix: "set its state to STOPPED as well",
      });
    }
  }
  const fixedAtStart = [
    ["resource-calculator", running.config.calculator.name, config.calculator.name],
    ["legacy-queue-mode.enabled", running.config.engine ?? "legacy", config.engine ?? "legacy"],
  ];
  for (const [setting, before, after] of fixedAtStart) {
    if (before === after) continue;
    collector.warn(undefined, {
      code: "needs-restart",
      setting,
      message: `a refresh does not fully apply ${setting}`,
      fix: RESTART,
    });
  }
  return collector.all;
}

/** The new configuration may have other resource types, so quantities are matched by name. A new type is zero. */
function convertVector(vector: Vector, from: ResourceTypes, to: ResourceTypes): Vector {
  return mapQuantities(to.none, (_, index) => {
    const name = to.list[index]?.name ?? "";
    return from.has(name) ? (vector[from.indexOf(name)] ?? 0) : 0;
  });
}

function checkChange(
  running: QueueTree,
  old: Queue,
  queue: Queue,
  nextTypes: ResourceTypes,
  collector: DiagnosticCollector,
): void {
  const { path, spec, parent } = queue;
  const isManaged = (member: Queue) => member.spec.autoCreation?.kind === "managed";
  if (!old.isLeaf && isManaged(old) !== isManaged(queue)) {
    const message = `${path} ${isManaged(old) ? "stops" : "starts"} creating its leaves`;
    collector.error(queue, {
      code: "switches-auto-creation",
      setting: "auto-create-child-queue.enabled",
      message,
      fix: RESTART,
    });
  }
  // Hadoop casts each running child of such a parent to a created leaf, so every refresh fails.
  const listed = isManaged(old) && isManaged(queue) && old.children.find((child) => !child.spec.isDynamic);
  if (listed) {
    collector.error(queue, {
      code: "listed-under-auto-creation",
      setting: "queues",
      message: `${path} creates its leaves and also runs the listed queue ${listed.path}, which fails every refresh`,
      fix: `${RESTART}. To allow later refreshes, list no queues under ${path}`,
    });
  }
  if (old.isLeaf && !queue.isLeaf && !old.isStopped && !queue.isStopped) {
    const message = `the running leaf ${path} becomes a parent`;
    collector.error(queue, {
      code: "converts-running-leaf",
      setting: "queues",
      message,
      fix: "stop it first, in a refresh of its own",
    });
  }
  const { types } = running.config;
  const nextMaximum = convertVector(queue.maximumAllocation, nextTypes, types);
  const resource = types.list.find((_, type) => (old.maximumAllocation[type] ?? 0) > (nextMaximum[type] ?? 0))?.name;
  if (old.isLeaf && queue.isLeaf && resource !== undefined) {
    const message = `the maximum allocation of ${path} falls below ${formatVector(types, old.maximumAllocation)}`;
    collector.error(queue, {
      code: "lowers-maximum-allocation",
      setting: "maximum-allocation",
      resource,
      message,
      fix: RESTART,
    });
  }
  const isEmptyCreator = !old.isLeaf && spec.autoCreation?.kind === "flexible" && queue.children.length === 0;
  if (
    isEmptyCreator &&
    parent &&
    running.config.engine !== "non-legacy" &&
    detectLegacyModes([queue], queue.partitions).mode === "absolute"
  ) {
    const message = `${path} has an absolute capacity and no children, and a refresh treats that as having children with weights`;
    collector.error(queue, {
      code: "absolute-under-relative",
      setting: "capacity",
      message,
      fix: `list a child, or ${RESTART}`,
    });
  }
  if (!old.isStopped || old.isLeaf !== queue.isLeaf) return;
  if (spec.state === "RUNNING" && old.parent?.isStopped && parent?.spec.state === undefined) {
    const message = `${path} is started under ${parent?.path}, which stays stopped`;
    collector.error(queue, {
      code: "running-under-stopped",
      setting: "state",
      message,
      fix: "set the parent's state to RUNNING too",
    });
  } else if (spec.state === undefined && !queue.isStopped) {
    const message = `${path} stays stopped after a refresh, although nothing stops it any more`;
    collector.warn(queue, { code: "stays-stopped", setting: "state", message, fix: "set its state to RUNNING" });
  }
}
