import { add, createResourceSeconds, recordContainer, subtract } from "@plancast/resources";
import type { ApplicationAccount } from "./accounts/account.js";
import { WaitDiagnoser } from "./accounts/diagnose.js";
import { Utilization, type UtilizationPeriod } from "./accounts/utilization.js";
import { WaitTracker } from "./accounts/waits.js";
import { takeCheckpoint } from "./checkpoint.js";
import { Clock } from "./clock.js";
import { CycleDetector } from "./cycles.js";
import { Heartbeats } from "./heartbeats.js";
import { launch, type SimulationContext } from "./lifecycle.js";
import { Activator } from "./manager/activator.js";
import { AllocationTracker } from "./manager/allocation-tracker.js";
import { Allocator } from "./manager/allocator.js";
import { ClusterState } from "./manager/cluster-state.js";
import { containersOf, listAttempts, Preemptor } from "./manager/preemptor.js";
import type { Container, EndReason, Node } from "./manager/state.js";
import { countUsers } from "./manager/users.js";
import type { ContainerEvent, Observer } from "./observer.js";
import { type Application, defaultAllocation, type Scenario } from "./scenario.js";
import { SubmissionHandler } from "./submission-handler.js";

const ALLOCATIONS_PER_REPORT = 2 ** 16;
/** If nothing is running or due, and heartbeats have granted nothing for this long, the run ends. */
const STALL_MS = 600_000;
const FEWEST_SKIPPED_ROUNDS = 10;

/** The result of a run: what happened to each application, and how busy the cluster was. */
export interface SimulationOutcome {
  /** One account for each application, in the scenario's order. */
  readonly accounts: readonly ApplicationAccount[];
  /** How many containers were granted, including masters. */
  readonly allocations: number;
  /** The time of the first submission. */
  readonly startMs: number;
  /** The time of the last event. */
  readonly endMs: number;
  /** The length of each entry of `periods`. */
  readonly periodMs: number;
  readonly periods: readonly UtilizationPeriod[];
}

/**
 * Runs a scenario until every application has finished, was rejected, or can get no further. The same scenario always
 * gives the same outcome. Throws a `RangeError` if Hadoop would refuse the queues.
 *
 * @example
 * ```ts
 * const root = { name: "root", children: [{ name: "default", capacity: { percent: 100 } }] };
 * const tree = createQueueTree({ types: createResourceTypes(), calculator: dominantCalculator, root }, new Map());
 * const work: TaskWork = { kind: "tasks", phases: [[{ count: 6, durationMs: 60_000, size: [2048, 1] }]] };
 * const { accounts } = runScenario({
 *   tree,
 *   nodes: [{ name: "node-1", capacity: [8192, 8] }],
 *   applications: [{ id: "job", user: "ann", submittedMs: 0, masterSize: [1024, 1], work }],
 * });
 * accounts[0]?.waits[0]?.reason; // "cluster-full": only three tasks fit at once
 * ```
 */
export function runScenario(scenario: Scenario, observer: Observer = {}): SimulationOutcome {
  return new Simulation(scenario, observer).run();
}

/**
 * The account of each alternative, as if it alone were added to the scenario, after its applications. All alternatives
 * are submitted at one time, and the run up to that time is made only once. `onRun` is called after each alternative.
 */
export function runAlternatives(
  scenario: Scenario,
  alternatives: readonly Application[],
  onRun?: (count: number) => void,
  observer: Pick<Observer, "progress"> = {},
): ApplicationAccount[] {
  const [until] = alternatives;
  if (!until) return [];
  const whole = { ...scenario, applications: [...scenario.applications, until], until };
  const runWith = new Simulation(whole, observer).branch(whole, alternatives.length);
  return alternatives.map((application, index) => {
    const account = runWith(application);
    onRun?.(index + 1);
    return account;
  });
}

class Simulation implements SimulationContext {
  readonly clock = new Clock();
  readonly cluster: ClusterState;
  readonly tracker: AllocationTracker;
  readonly activator: Activator;
  readonly heartbeats: Heartbeats;
  readonly nodesByName: ReadonlyMap<string, Node>;
  private readonly allocator: Allocator;
  private readonly preemptor: Preemptor | undefined;
  private readonly cycles: CycleDetector;
  private readonly observer: Observer;
  private readonly submissions: SubmissionHandler;
  private readonly diagnoser: WaitDiagnoser;
  private readonly waits: WaitTracker;
  private readonly accounts: readonly ApplicationAccount[];
  private readonly utilization = new Utilization();
  private readonly startMs: number;
  private readonly watched: ApplicationAccount | undefined;
  private allocations = 0;
  private arrived = 0;
  private submitted = 0;
  private ended = 0;
  /** When a container last started or ended, or an application was submitted. */
  private lastActivityMs = 0;
  private nodeChangesLeft = 0;
  /** The cluster's version after the last round of preemption that chose nothing. */
  private lastIdleVersion = -1;
  private lastRoundMs = 0;
  /**
   * The earliest time for the next try at skipping idle rounds. A try visits every node, so it is made only once a
   * round.
   */
  private nextSkipMs = 0;

  constructor({ tree, nodes, applications, settings, until }: Scenario, observer: Observer) {
    if (!tree.isAccepted) throw new RangeError("a configuration that Hadoop refuses cannot be simulated");
    const labels = tree.queues.flatMap(({ partitions, accessibleLabels, defaultLabel = "" }) => [
      ...partitions,
      ...accessibleLabels,
      defaultLabel,
    ]);
    const cluster = new ClusterState(
      tree,
      nodes,
      labels.filter((label) => label !== "*"),
      // With spread syntax, each run's settings would get a new object layout, and V8 would recompile the allocator.
      Object.assign({}, defaultAllocation, settings),
    );
    const { clock } = this;
    this.cluster = cluster;
    this.observer = observer;
    this.tracker = new AllocationTracker(cluster, {
      waitChanged: (attempt) => this.waits.update(attempt, clock.nowMs, false),
      granted: (container) => this.granted(container),
      ended: (container, ending) => this.containerEnded(container, ending),
    });
    this.activator = new Activator(cluster, (attempt) => this.waits.update(attempt, clock.nowMs, true));
    this.allocator = new Allocator(cluster, this.tracker);
    this.preemptor = cluster.settings.preemption && new Preemptor(cluster, cluster.settings.preemption);
    this.cycles = new CycleDetector(cluster);
    this.heartbeats = new Heartbeats(cluster);
    this.nodesByName = new Map(cluster.nodes.map((node) => [node.spec.name, node]));
    this.submissions = new SubmissionHandler(cluster);
    this.diagnoser = new WaitDiagnoser(cluster, this.activator);
    const { waited } = observer;
    this.waits = new WaitTracker(
      this.diagnoser,
      cluster.settings.nodeHeartbeatMs,
      waited && (({ application }, wait, sinceMs, ms) => waited(application, wait, sinceMs, ms)),
    );
    this.accounts = applications.map((application) => ({
      application,
      state: "stuck",
      queue: undefined,
      rejection: undefined,
      stuckOn: undefined,
      startedMs: undefined,
      finishedMs: undefined,
      waits: [],
      allocations: 0,
      preemptions: 0,
      attempts: 0,
      redoneMs: 0,
      peakExecutors: 0,
      resourceSeconds: createResourceSeconds(cluster.types),
    }));
    this.watched = this.accounts.find(({ application }) => application === until);
    this.startMs = applications.reduce(
      (first, { submittedMs }) => Math.min(first, submittedMs),
      applications[0]?.submittedMs ?? 0,
    );
    this.scheduleNodes();
    for (const account of this.accounts)
      clock.at(account.application.submittedMs, { fire: () => this.submit(account) });
  }

  /** Runs up to the watched application's submission. Each call of the result runs on from there, with another in its place. */
  branch({ tree, nodes, applications }: Scenario, count: number): (application: Application) => ApplicationAccount {
    const account = this.watched as ApplicationAccount;
    this.waits.only = account;
    this.runBefore(account.application.submittedMs);
    const { cluster } = this;
    const constants = [
      tree,
      cluster.tree,
      cluster.types,
      ...tree.queues,
      ...cluster.tree.queues,
      ...nodes,
      ...applications,
    ];
    const restore =
      count > 1 ? takeCheckpoint(this, [...constants, ...applications.map(({ work }) => work)]) : undefined;
    let isFresh = true;
    return (application) => {
      if (!isFresh) restore?.();
      isFresh = false;
      Object.assign(account, { application, waits: [], resourceSeconds: createResourceSeconds(cluster.types) });
      this.run();
      return { ...account };
    };
  }

  run(): SimulationOutcome {
    this.runBefore(Infinity);
    return this.close();
  }

  /** Within one millisecond, timers fire first, then preemption runs, then nodes send heartbeats in their order. */
  private runBefore(pauseMs: number): void {
    const { clock, cluster, heartbeats, allocator, preemptor, cycles, watched } = this;
    const { preemption, nodeHeartbeatMs } = cluster.settings;
    const stallMs = STALL_MS + 2 * (cluster.nodes.length * nodeHeartbeatMs + (preemption?.graceMs ?? 0));
    const afterEvent = this.observer.afterEvent && (() => this.emitSnapshot());
    while (this.ended < this.accounts.length && !cycles.isEndless) {
      if (watched && watched.state !== "stuck") break;
      const timerMs = clock.nextMs;
      const beatMs = timerMs === clock.nowMs ? Infinity : heartbeats.nextMs();
      const isRoundDue = preemption !== undefined && cluster.version !== this.lastIdleVersion;
      const roundMs = isRoundDue
        ? Math.ceil(Math.max(clock.nowMs, this.lastRoundMs + 1) / preemption.intervalMs) * preemption.intervalMs
        : Infinity;
      const ms = Math.min(timerMs, roundMs, beatMs);
      if (ms >= pauseMs || (timerMs === Infinity && ms > this.lastActivityMs + stallMs)) break;
      if (ms === beatMs && ms > clock.nowMs && this.skipIdleRounds(ms, Math.min(timerMs, roundMs))) continue;
      if (ms > clock.nowMs) this.advanceTo(ms);
      if (timerMs === ms) clock.fireNext(afterEvent);
      else if (preemptor && roundMs === ms) {
        this.lastRoundMs = ms;
        if (!this.preempt(preemptor)) this.lastIdleVersion = cluster.version;
      } else {
        this.lastRoundMs = ms;
        allocator.heartbeat(heartbeats.take(ms));
      }
      afterEvent?.();
    }
  }

  finished({ application, queue = "" }: ApplicationAccount): void {
    this.submissions.count(application, queue, -1);
    this.ended++;
  }

  /**
   * Skips rounds of heartbeats in which only reservations are renewed. Otherwise a reservation that waits for a long
   * task would cost a step for every heartbeat.
   */
  private skipIdleRounds(fromMs: number, untilMs: number): boolean {
    const { nodeHeartbeatMs } = this.cluster.settings;
    const rounds = Math.floor((untilMs - fromMs) / nodeHeartbeatMs) - 1;
    if (rounds < FEWEST_SKIPPED_ROUNDS || rounds === Infinity || fromMs < this.nextSkipMs) return false;
    this.nextSkipMs = fromMs + nodeHeartbeatMs;
    if (!this.heartbeats.areOnlyReservedDue || !this.allocator.renewReservations(rounds)) return false;
    this.advanceTo(fromMs + rounds * nodeHeartbeatMs);
    return true;
  }

  private advanceTo(ms: number): void {
    const { clock, cluster } = this;
    this.waits.settle(clock.nowMs, ms, cluster.version);
    if (clock.nowMs >= this.startMs)
      this.utilization.record(clock.nowMs - this.startMs, ms - this.startMs, cluster.held, cluster.total);
    clock.nowMs = ms;
    this.heartbeats.skipTo(ms);
  }

  private submit(account: ApplicationAccount): void {
    const taken = this.submissions.submit(account.application);
    this.arrived++;
    this.lastActivityMs = this.clock.nowMs;
    if ("record" in taken) {
      account.queue = taken.record.queue.path;
      launch(this, account, taken, this.submitted++);
      return;
    }
    Object.assign(account, { state: "rejected", queue: taken.queue, rejection: taken.rejection });
    this.ended++;
  }

  private scheduleNodes(): void {
    const { cluster, clock } = this;
    const changes = new Map<number, [Node, boolean][]>([[0, []]]);
    for (const node of cluster.nodes) {
      const { joinMs = 0, failMs = Infinity } = node.spec;
      for (const ms of joinMs < failMs ? [joinMs, failMs] : []) {
        if (!changes.has(ms)) changes.set(ms, []);
        changes.get(ms)?.push([node, ms === joinMs]);
      }
    }
    changes.delete(Infinity);
    this.nodeChangesLeft = changes.size;
    for (const [ms, nodes] of changes) clock.at(ms, { fire: () => this.changeNodes(nodes) });
  }

  private changeNodes(changes: readonly (readonly [Node, boolean])[]): void {
    const { cluster } = this;
    this.nodeChangesLeft--;
    const failing = new Set(changes.filter(([, isAlive]) => !isAlive).map(([node]) => node));
    const lost = failing.size > 0 ? this.listContainers().filter(({ node }) => failing.has(node)) : [];
    this.takeAway([...lost, ...[...failing].flatMap(({ reservation }) => reservation ?? [])], "node-failed");
    for (const [node, isAlive] of changes) cluster.setAlive(node, isAlive);
    cluster.resize();
    this.diagnoser.nodesChanged();
    this.lastActivityMs = Math.max(this.lastActivityMs, this.clock.nowMs);
    for (const record of cluster.records.values()) {
      this.activator.activate(record);
      if (record.leaf?.active.size) countUsers(record.leaf);
    }
  }

  /** Runs a round of preemption. Returns false if the round chose nothing. */
  private preempt(preemptor: Preemptor): boolean {
    const { reservations, marked, killed, hasChosen } = preemptor.round(this.clock.nowMs);
    for (const container of marked) if (container.state === "running") this.emit("marked", container);
    this.takeAway([...reservations, ...killed], "preempted");
    const isClosed = this.arrived === this.accounts.length && this.nodeChangesLeft === 0;
    if (killed.length > 0) this.cycles.killed(preemptor, this.clock.nowMs, isClosed);
    return hasChosen || reservations.length > 0;
  }

  private listContainers(): Container[] {
    return listAttempts(this.cluster).flatMap(containersOf);
  }

  /**
   * Ends containers in the order of submission and then of granting, so that the order of the argument does not matter.
   */
  private takeAway(containers: readonly Container[], ending: Exclude<EndReason, "released">): void {
    for (const container of containers.toSorted(
      (a, b) => a.request.attempt.sequence - b.request.attempt.sequence || a.serial - b.serial,
    )) {
      const wasRunning = container.state === "running";
      this.tracker.release(container, ending);
      if (wasRunning) container.request.owner.lost(container, ending);
    }
  }

  private granted(container: Container): void {
    const { nowMs } = this.clock;
    const { attempt, owner, size } = container.request;
    container.grantedMs = nowMs;
    this.lastActivityMs = nowMs;
    attempt.account.allocations++;
    add(this.cluster.held, size, this.cluster.held);
    this.emit("granted", container);
    owner.granted(container);
    if (++this.allocations % ALLOCATIONS_PER_REPORT !== 0) return;
    this.observer.progress?.({
      ms: nowMs,
      allocations: this.allocations,
      ended: this.ended,
      applications: this.accounts.length,
    });
  }

  private containerEnded(container: Container, ending: EndReason): void {
    const { attempt, size } = container.request;
    const { nowMs } = this.clock;
    this.lastActivityMs = nowMs;
    if (ending === "preempted") attempt.account.preemptions++;
    else this.cycles.progressed();
    subtract(this.cluster.held, size, this.cluster.held);
    recordContainer(
      attempt.account.resourceSeconds,
      size,
      nowMs - container.grantedMs,
      ending === "preempted" ? ending : "released",
    );
    this.emit(ending, container);
  }

  private emit(kind: ContainerEvent["kind"], { request, node, serial, grantedMs }: Container): void {
    if (!this.observer.container) return;
    const { attempt, size, priority } = request;
    this.observer.container({
      kind,
      ms: this.clock.nowMs,
      application: attempt.application,
      queue: attempt.record.queue.path,
      serial,
      isMaster: request === attempt.masterRequest,
      priority,
      node: node.spec.name,
      partition: node.partition.name,
      size,
      grantedMs,
    });
  }

  private emitSnapshot(): void {
    const { nodes, records } = this.cluster;
    this.observer.afterEvent?.({
      ms: this.clock.nowMs,
      nodes: nodes.map(({ spec, isAlive, capacity, free }) => ({ name: spec.name, isAlive, capacity, free })),
      queues: [...records].flatMap(([path, { partitionStates }]) =>
        partitionStates.map(({ partition, max, used, reserved }) => ({
          path,
          partition: partition.name,
          max,
          used,
          reserved,
        })),
      ),
    });
  }

  /** Ends the run. Applications that still wait are stuck, and their containers count as used until the end. */
  private close(): SimulationOutcome {
    const endMs = this.clock.nowMs;
    const waiting = this.waits.close(endMs);
    for (const [attempt, cause] of waiting) attempt.account.stuckOn = cause;
    for (const container of this.listContainers()) this.containerEnded(container, "released");
    for (const { waits } of this.accounts)
      waits.splice(0, Infinity, ...waits.filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms));
    const { periodMs, periods } = this.utilization;
    return {
      accounts: this.accounts,
      allocations: this.allocations,
      startMs: this.startMs,
      endMs: Math.max(endMs, this.startMs),
      periodMs,
      periods,
    };
  }
}
