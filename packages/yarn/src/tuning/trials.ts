import { ONE_THREAD, type TaskPool } from "@plancast/diagnostics";
import { DEFAULT_PARTITION, findQueue } from "@plancast/scheduler";
import type { ApplicationAccount } from "@plancast/simulator";
import type { LoadedScheduler } from "../queues/load-scheduler.js";
import { replayWorkload } from "../replay.js";
import type { Workload } from "../workloads/workload.js";
import type { QueueGoal } from "./goals.js";
import { findSafeguards, judge, type Verdict } from "./judge.js";
import { type ConfiguredCluster, loadProposal, type Proposal } from "./proposal.js";

/** What `tuneQueues` is asked. */
export interface TuningQuestion extends ConfiguredCluster {
  readonly workload: Workload;
  readonly goals: readonly QueueGoal[];
  /** The fraction by which the p95 turnaround of a queue without a goal may grow. */
  readonly tolerance: number;
  /** Keys, or paths of queues, that must not change. */
  readonly pinned?: readonly string[];
  /** Keeps the keys of `yarn-site.xml` as they are, as an update of `/scheduler-conf` must. */
  readonly keepsSite?: boolean;
  /** The seed on which edits are chosen. By default the workload's. */
  readonly seed?: number;
  /** Runs the trials. Its other threads answer each task with `runTuningTrial`. By default there is one thread. */
  readonly pool?: TaskPool;
  /** Called as the search goes on, with the number of simulations so far. */
  readonly onTrial?: (count: number) => void;
}

/** The seeds of some runs whose applications are counted together. */
export type Sample = readonly (number | undefined)[];

/** One task of a search: a proposal, to be held against some limits on one sample. */
export interface TuningTrial {
  readonly proposal: Proposal;
  readonly sample: Sample;
  readonly limits: readonly QueueGoal[];
}

const REFUSED: Verdict = { miss: Infinity, complaints: [] };

/** Simulates one trial of a search. A proposal that Hadoop refuses, or that brings a new warning, misses endlessly. */
export function runTuningTrial(question: TuningQuestion, { proposal, sample, limits }: TuningTrial): Verdict {
  const loaded = loadProposal(question, proposal, partitionOf(question));
  const isUsable = loaded.isAccepted && countWarnings(loaded) <= countWarnings(question.loaded);
  return isUsable ? judge(limits, simulate(question.workload, loaded, sample)) : REFUSED;
}

/** The partition to which nodes are added: the default label of a queue with a goal. */
export function partitionOf({ goals, loaded }: TuningQuestion): string {
  return goals.map(({ queue }) => findQueue(loaded.tree, queue)?.defaultLabel).find(Boolean) ?? DEFAULT_PARTITION;
}

const simulate = (workload: Workload, loaded: LoadedScheduler, sample: Sample) =>
  sample.flatMap((seed) => replayWorkload(workload, loaded, { seed }).outcome.accounts);

const countWarnings = ({ diagnostics }: LoadedScheduler) =>
  diagnostics.filter(({ severity }) => severity === "warning").length;

const keyOf = ({ edits, addedNodes }: Proposal, sample: Sample) =>
  JSON.stringify([sample, addedNodes, edits.map(({ key, value }) => `${key}=${value}`).sort()]);

/** Simulates proposals, and remembers how each did. */
export class Trials {
  /** The simulations that the search has used. Those that other threads ran ahead in vain do not count. */
  count = 0;
  readonly #question: TuningQuestion;
  readonly #pool: TaskPool;
  readonly #verdicts = new Map<string, Verdict>();
  readonly #used = new Set<string>();
  readonly #baselines = new Map<string, { accounts: ApplicationAccount[]; limits: QueueGoal[] }>();

  constructor(question: TuningQuestion) {
    this.#question = question;
    this.#pool = question.pool ?? ONE_THREAD;
  }

  load(proposal: Proposal): LoadedScheduler {
    return loadProposal(this.#question, proposal, partitionOf(this.#question));
  }

  run(loaded: LoadedScheduler, sample: Sample): ApplicationAccount[] {
    this.#countRuns(sample);
    return simulate(this.#question.workload, loaded, sample);
  }

  /** The run without any change, and the limits that follow from it. */
  baselineOn(sample: Sample) {
    const { goals, loaded, tolerance } = this.#question;
    let baseline = this.#baselines.get(sample.join());
    if (!baseline) {
      const accounts = this.run(loaded, sample);
      baseline = { accounts, limits: [...goals, ...findSafeguards(goals, accounts, tolerance)] };
      this.#baselines.set(sample.join(), baseline);
    }
    return baseline;
  }

  /** The verdicts on several samples, added up. Spare threads judge the first of `upcoming` meanwhile. */
  judge(proposal: Proposal, samples: readonly Sample[], upcoming: readonly Proposal[] = []): Verdict {
    if (samples.some((sample) => !this.#verdicts.has(keyOf(proposal, sample)))) {
      // Trials differ in length, so each thread gets two of them to even that out.
      this.#runTrials(
        [proposal, ...upcoming.slice(0, this.#pool.threads > 1 ? 2 * this.#pool.threads - 1 : 0)],
        samples,
      );
    }
    const verdicts = samples.map((sample) => {
      const key = keyOf(proposal, sample);
      const verdict = this.#verdicts.get(key) ?? REFUSED;
      if (!this.#used.has(key) && verdict.miss < Infinity) this.#countRuns(sample);
      this.#used.add(key);
      return verdict;
    });
    const worst = verdicts.reduce((a, b) => (b.miss > a.miss ? b : a));
    return { miss: verdicts.reduce((sum, { miss }) => sum + miss, 0), complaints: worst.complaints };
  }

  #runTrials(proposals: readonly Proposal[], samples: readonly Sample[]): void {
    const trials = new Map<string, TuningTrial>();
    for (const sample of samples.toReversed()) {
      const { limits } = this.baselineOn(sample);
      for (const proposal of proposals.filter((proposal) => !this.#verdicts.has(keyOf(proposal, sample))))
        trials.set(keyOf(proposal, sample), { proposal, sample, limits });
    }
    const verdicts = this.#pool.start([...trials.values()], (trial) => runTuningTrial(this.#question, trial)).finish();
    for (const [index, key] of [...trials.keys()].entries()) this.#verdicts.set(key, verdicts[index] ?? REFUSED);
  }

  #countRuns(sample: Sample): void {
    this.count += sample.length;
    this.#question.onTrial?.(this.count);
  }
}
