import type { ClusterState } from "./manager/cluster-state.js";
import { wantsAnotherNode } from "./manager/locality.js";
import { containersOf, listAttempts, type Preemptor } from "./manager/preemptor.js";
import type { Attempt, Container, ResourceRequest } from "./manager/state.js";

/** Rounding in the user limits can keep a state from ever repeating. Such a run is given up after this many rounds. */
const MOST_FUTILE_ROUNDS = 20_000;

/**
 * Finds preemption that kills and restarts the same work for ever. After each round of kills it describes the cluster,
 * with all times counted from now. If a description repeats and nothing is due from outside, so will all that follows.
 * It keeps one description, from the last round whose number is a power of two (Brent, 1980).
 */
export class CycleDetector {
  isEndless = false;
  /** The rounds of kills since a container last ended in another way. */
  private futileRounds = 0;
  private halfFutileMs = 0;
  private kept = "";

  constructor(private readonly cluster: ClusterState) {}

  progressed(): void {
    this.futileRounds = 0;
  }

  /** `isClosed` is true once no submission and no change of nodes is left. */
  killed(preemptor: Preemptor, nowMs: number, isClosed: boolean): void {
    const round = ++this.futileRounds;
    // Most rounds of kills are followed by progress, and need no description.
    if (round <= 2) this.kept = "";
    else if (isClosed) {
      const state = this.describe(preemptor, nowMs);
      this.isEndless = state === this.kept;
      if ((round & (round - 1)) === 0) this.kept = state;
    }
    if (round === MOST_FUTILE_ROUNDS / 2) this.halfFutileMs = nowMs;
    if (round < MOST_FUTILE_ROUNDS) return;
    // A task that has outlived half of the rounds is not part of the cycle. It will end, and may so break the cycle.
    const isLasting = ({ request, grantedMs }: Container) =>
      request !== request.attempt.masterRequest && grantedMs < this.halfFutileMs;
    if (listAttempts(this.cluster).flatMap(containersOf).some(isLasting)) this.futileRounds = 0;
    else this.isEndless = true;
  }

  private describe(preemptor: Preemptor, nowMs: number): string {
    const { cluster } = this;
    const mostMissed = cluster.aliveNodes + 2;
    const ofRequest = (request: ResourceRequest) => [
      request.count,
      Math.min(mostMissed, request.missedOpportunities),
      Math.min(mostMissed, request.missedUnlabelledOpportunities),
      wantsAnotherNode(cluster, request) || request.renewedReservations,
      request.reservations.map(({ node }) => node.slot),
    ];
    const ofAttempt = (attempt: Attempt) => [
      attempt.sequence,
      attempt.status,
      attempt.masterRequest?.owner.describe?.(nowMs),
      attempt.requests.map(ofRequest),
      containersOf(attempt).map((container) => [
        container.node.slot,
        attempt.requests.indexOf(container.request),
        // A task comes closer to its end as it ages. A master does not.
        container.request === attempt.masterRequest ? 0 : nowMs - container.grantedMs,
        nowMs - (preemptor.markedMsOf(container) ?? Infinity),
      ]),
    ];
    const leaves = [...cluster.records.values()].map(({ leaf, partitionStates }) => [
      partitionStates.map(({ usageRatio }) => usageRatio),
      [...(leaf?.active ?? []), ...(leaf?.inactive ?? [])].map(ofAttempt),
    ]);
    return JSON.stringify([nowMs % cluster.settings.nodeHeartbeatMs, leaves]);
  }
}
