import type { Vector } from "@plancast/resources";
import type { ApplicationAccount } from "./accounts/account.js";
import type { Clock } from "./clock.js";
import type { Heartbeats } from "./heartbeats.js";
import type { Activator } from "./manager/activator.js";
import type { AllocationTracker } from "./manager/allocation-tracker.js";
import type { ClusterState } from "./manager/cluster-state.js";
import type { Attempt, Container, ContainerOwner, LeafRecord, Node, ResourceRequest } from "./manager/state.js";
import { carryOverAskingState } from "./manager/users.js";
import type { Master, MasterContext } from "./masters/master.js";
import { SparkMaster } from "./masters/spark-master.js";
import { TaskMaster } from "./masters/task-master.js";
import type { AcceptedApplication } from "./submission-handler.js";

const MASTER_PRIORITY = 0;

/** The parts of a simulation that a running application uses. */
export interface SimulationContext {
  readonly cluster: ClusterState;
  readonly clock: Clock;
  readonly tracker: AllocationTracker;
  readonly activator: Activator;
  readonly heartbeats: Heartbeats;
  readonly nodesByName: ReadonlyMap<string, Node>;
  finished(account: ApplicationAccount): void;
}

/** Starts an accepted application. `sequence` is its position in the order of submission. */
export function launch(
  simulation: SimulationContext,
  account: ApplicationAccount,
  accepted: AcceptedApplication,
  sequence: number,
): void {
  const { work } = account.application;
  new AttemptRunner(
    simulation,
    account,
    accepted,
    sequence,
    work.kind === "spark" ? new SparkMaster(work) : new TaskMaster(work),
  );
}

/**
 * Runs one attempt: requests the master's container, starts the master, and starts a new attempt if the master is lost.
 */
class AttemptRunner implements MasterContext, ContainerOwner {
  readonly clock: Clock;
  isLive = true;
  private readonly attempt: Attempt;
  private startedMs = 0;

  constructor(
    private readonly simulation: SimulationContext,
    account: ApplicationAccount,
    private readonly accepted: AcceptedApplication,
    sequence: number,
    private readonly master: Master,
  ) {
    const { cluster, clock, tracker, activator } = simulation;
    const { record, priority, masterPartition } = accepted;
    const { application } = account;
    const attempt: Attempt = {
      rank: [],
      sequence,
      isListed: false,
      isStale: false,
      application,
      account,
      record,
      leaf: record.leaf as LeafRecord,
      priority,
      user: undefined,
      status: "not-runnable",
      isHeldByUser: false,
      requests: [],
      masterRequest: undefined,
      unmetRequests: 0,
      countsAsAsking: false,
      isWaiting: false,
      hasMaster: false,
      used: cluster.types.amount(),
      pending: cluster.none,
      reserved: cluster.partitions.map(() => cluster.types.amount()),
      newest: undefined,
      containersMade: 0,
    };
    this.clock = clock;
    this.attempt = attempt;
    account.attempts++;
    attempt.masterRequest = tracker.openRequest(
      attempt,
      MASTER_PRIORITY,
      accepted.normalize(application.masterSize),
      masterPartition,
      this,
    );
    activator.admit(attempt);
    tracker.requestContainers(attempt.masterRequest, 1);
  }

  granted(): void {
    this.attempt.hasMaster = true;
    this.startedMs = this.clock.nowMs;
    this.attempt.account.startedMs ??= this.startedMs;
    // The master starts from a timer, because the queues must not change while the allocator is walking them.
    this.clock.at(this.startedMs, { fire: () => this.isLive && this.master.start(this) });
  }

  /**
   * Always starts a new attempt. YARN's limit on attempts does not count a master that was preempted or whose node
   * failed.
   */
  lost(_master: Container, ending: "preempted" | "node-failed"): void {
    const { account, sequence } = this.attempt;
    const handOver = carryOverAskingState(this.attempt);
    this.master.interrupted();
    this.end(ending);
    handOver(new AttemptRunner(this.simulation, account, this.accepted, sequence, this.master).attempt);
  }

  describe(nowMs: number): readonly unknown[] {
    return [this.attempt.hasMaster && this.nextHeartbeatMs() - nowMs, this.master.describe(nowMs)];
  }

  openRequest(priority: number, size: Vector, owner: ContainerOwner): ResourceRequest {
    return this.simulation.tracker.openRequest(
      this.attempt,
      priority,
      this.accepted.normalize(size),
      this.accepted.partition,
      owner,
    );
  }

  requestContainers(request: ResourceRequest, count: number, preferredHost?: string): void {
    const { tracker, nodesByName } = this.simulation;
    tracker.requestContainers(request, count, preferredHost === undefined ? undefined : nodesByName.get(preferredHost));
  }

  release(container: Container): void {
    this.simulation.tracker.release(container, "released");
  }

  nextHeartbeatMs(): number {
    const intervalMs = this.simulation.cluster.settings.masterHeartbeatMs;
    return this.startedMs + (Math.floor((this.clock.nowMs - this.startedMs) / intervalMs) + 1) * intervalMs;
  }

  nodeHeartbeatMs(node: Node, ms: number): number {
    return this.simulation.heartbeats.ofNodeMs(node, ms);
  }

  finish(exactMs = this.clock.nowMs): void {
    const { account } = this.attempt;
    account.state = "finished";
    account.finishedMs = exactMs;
    if (this.master instanceof SparkMaster) {
      account.redoneMs = this.master.redoneMs;
      account.peakExecutors = this.master.peakExecutors;
    }
    this.end("released");
    this.simulation.finished(account);
  }

  private end(ending: "released" | "preempted" | "node-failed"): void {
    this.isLive = false;
    this.simulation.tracker.clear(this.attempt, ending);
    this.simulation.activator.dismiss(this.attempt);
  }
}
