import { checkRequest, componentwiseMax, componentwiseMin, type Vector } from "@plancast/resources";
import { canAccess, placeSubmission, type Queue, type Rejection, selfAndAncestors } from "@plancast/scheduler";
import type { ClusterState } from "./manager/cluster-state.js";
import type { Partition, QueueRecord } from "./manager/state.js";
import type { Application } from "./scenario.js";

/** An accepted application's queue, priority and partitions. */
export interface AcceptedApplication {
  readonly record: QueueRecord;
  readonly priority: number;
  readonly partition: Partition;
  readonly masterPartition: Partition;
  /** The size of the container that YARN grants for a requested size. */
  normalize(size: Vector): Vector;
}

/**
 * Accepts or rejects submissions. It chooses the queue, and checks ACLs, application limits, labels and container
 * sizes.
 */
export class SubmissionHandler {
  private readonly cluster: ClusterState;
  private readonly largestNode: Vector;
  private readonly counts = new Map<string, number>();

  constructor(cluster: ClusterState) {
    this.cluster = cluster;
    this.largestNode = cluster.nodes.map(({ capacity }) => capacity).reduce(componentwiseMax, cluster.none);
  }

  submit(application: Application): AcceptedApplication | { readonly rejection: Rejection; readonly queue?: string } {
    const cluster = this.cluster;
    const { tree, queue, rejection } = placeSubmission(cluster.tree, application, ({ path }) => {
      const [inSystem = 0, inQueue = 0, ofUser = 0] = keysOf(application, path).map((key) => this.counts.get(key));
      return { inSystem, inQueue, ofUser };
    });
    if (tree !== cluster.tree) cluster.setTree(tree);
    if (rejection || !queue) return { rejection: rejection as Rejection, queue: queue?.path };

    const label = application.label ?? queue.defaultLabel ?? "";
    const masterLabel = application.masterLabel ?? tree.config.masterLabel ?? label;
    const maximum =
      cluster.nodes.length > 0 ? componentwiseMin(queue.maximumAllocation, this.largestNode) : queue.maximumAllocation;
    const fault =
      this.checkLabel(queue, masterLabel) ??
      this.checkLabel(queue, label) ??
      this.checkSizes(application, queue, maximum);
    if (fault) return { rejection: fault, queue: queue.path };

    this.count(application, queue.path, 1);
    const { calculator, step, settings } = cluster;
    return {
      record: cluster.records.get(queue.path) as QueueRecord,
      priority: Math.min(
        application.priority ?? queue.spec.defaultApplicationPriority ?? 0,
        settings.maxApplicationPriority,
      ),
      partition: cluster.partitionNamed(label) as Partition,
      masterPartition: cluster.partitionNamed(masterLabel) as Partition,
      normalize: (size) => calculator.normalize(size, step, maximum, step),
    };
  }

  count(application: Application, path: string, change: number): void {
    for (const key of keysOf(application, path)) this.counts.set(key, (this.counts.get(key) ?? 0) + change);
  }

  private checkLabel(queue: Queue, label: string): Rejection | undefined {
    const place = { queue: queue.path, setting: "accessible-node-labels" };
    if (!canAccess(queue, label)) {
      return {
        ...place,
        code: "label-not-accessible",
        message: `${queue.path} has no access to the label ${label}`,
        fix: "give it access, or ask for another label",
      };
    }
    if (this.cluster.partitionNamed(label)) return undefined;
    return {
      code: "unknown-label",
      message: `neither a node nor a queue has the label ${label}`,
      fix: "label some nodes with it, or ask for another",
    };
  }

  /**
   * YARN refuses an oversized master at submission. It refuses other oversized containers when the master requests
   * them, which fails the application. Both count as a rejection here.
   */
  private checkSizes({ masterSize, work }: Application, queue: Queue, maximum: Vector): Rejection | undefined {
    const sizes =
      work.kind === "spark"
        ? [work.executorSize]
        : new Set(work.phases.flatMap((groups) => groups.map(({ size }) => size)));
    for (const size of [masterSize, ...sizes]) {
      const fault = checkRequest(this.cluster.types, size, maximum);
      if (!fault) continue;
      const message = `for ${size === masterSize ? "its master" : "a container"}, ${fault.message}`;
      if (!checkRequest(this.cluster.types, size, queue.maximumAllocation)) {
        return {
          code: fault.code,
          message: `${message}, which is the largest node`,
          fix: "ask for less, or add a larger node",
        };
      }
      const setter = selfAndAncestors(queue).find(({ spec }) => spec.maximumAllocation);
      return { ...fault, message, fix: fault.fix ?? "", queue: setter?.path, setting: "maximum-allocation" };
    }
    return undefined;
  }
}

function keysOf({ user }: Application, path: string): string[] {
  return ["", path, `${path}\n${user}`];
}
