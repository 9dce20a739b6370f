import type { Cluster, DriverSide, ExecutorSide } from "@plancast/cluster";
import { InputError, isInputError } from "@plancast/diagnostics";
import type { JobSource } from "@plancast/workload";
import { fitsMemory } from "@plancast/workload";
import { type Candidate, type Offer, offerOf } from "./offer.js";
import type { ParetoFrontier } from "./pareto-frontier.js";
import { candidatesOf, countCandidates, type Space } from "./space.js";
import { SummedJobs } from "./summed-jobs.js";
import { type FitRules, volumeSizerOf, withVolumes } from "./volumes.js";

/** What a search reports its offers to. */
export type Ranking = Pick<ParetoFrontier, "isOpenTo" | "add">;

/** What a searcher asks of a cluster. */
export interface SearchRules extends FitRules {
  /** Gives `Offer.margin`. Without a driver, a lower bound for any driver. */
  readonly marginOn?: (side: ExecutorSide, driver?: DriverSide) => number;
}

/** Times one job on clusters. */
export interface Searcher {
  /** The job's time and cost on one cluster. Undefined if the job cannot run there. */
  offerFor(candidate: Candidate): Offer | undefined;
  /** Leaves the ranking as if every cluster of the space had been added. */
  search(space: Space, ranking: Ranking, onProgress?: (share: number) => void): void;
}

const MAX_EXHAUSTIVE_CANDIDATES = 2_000_000;

/** Resolves and times every cluster from the start, with no cache and no bound. */
export class ExhaustiveSearcher implements Searcher {
  readonly #source: Pick<JobSource, "jobOn">;
  readonly #resolve: (candidate: Candidate) => Cluster;
  readonly #rules: SearchRules;
  readonly #sums = new SummedJobs();

  constructor(source: Pick<JobSource, "jobOn">, resolve: (candidate: Candidate) => Cluster, rules: SearchRules = {}) {
    this.#source = source;
    this.#resolve = resolve;
    this.#rules = rules;
  }

  offerFor(candidate: Candidate): Offer | undefined {
    let cluster: Cluster;
    try {
      cluster = this.#resolve(candidate);
    } catch (error) {
      // Spark or YARN would refuse the settings on these machines.
      if (isInputError(error)) return undefined;
      throw error;
    }
    const job = this.#source.jobOn(cluster, cluster);
    if (!fitsMemory(job.memory, cluster, cluster, this.#rules.toleratesDoubt)) return undefined;
    const sized = withVolumes(cluster, volumeSizerOf(cluster, job, this.#rules));
    return (
      sized &&
      offerOf(sized, cluster, this.#sums.of(job).seconds(cluster, cluster), this.#rules.marginOn?.(cluster, cluster))
    );
  }

  search(space: Space, ranking: Ranking, onProgress?: (share: number) => void): void {
    const count = countCandidates(space);
    if (count > MAX_EXHAUSTIVE_CANDIDATES) {
      throw new InputError({
        code: "search-too-large",
        message: `an exhaustive search would plan for ${count} clusters, and the limit is ${MAX_EXHAUSTIVE_CANDIDATES}`,
        fix: "allow fewer workers, families or sizes, or leave out `exhaustive`, which gives the same answer",
      });
    }
    let done = 0;
    for (const candidate of candidatesOf(space)) {
      const offer = this.offerFor(candidate);
      if (offer) ranking.add(offer);
      onProgress?.(++done / count);
    }
  }
}
