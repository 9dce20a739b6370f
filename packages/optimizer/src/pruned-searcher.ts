import type { BillingTerms, Machine } from "@plancast/cluster";
import {
  billedSecondsOf,
  type ClusterFactory,
  type DriverSide,
  dollarsPerSecond,
  type ExecutorSide,
} from "@plancast/cluster";
import type { JobSource, SummedJob } from "@plancast/workload";
import { fitsMemory } from "@plancast/workload";
import { type Candidate, type Offer, offerOf } from "./offer.js";
import type { Ranking, Searcher, SearchRules } from "./searcher.js";
import { driversOfWorkers, type Group, groupBy, mostWorkers, type Space, singlesOf } from "./space.js";
import { SummedJobs } from "./summed-jobs.js";
import { type VolumeSizer, volumeSizerOf, withVolumes } from "./volumes.js";

/**
 * Bounds are scaled by this to allow for rounding, since they add their terms in another order than the exact figure.
 */
const JUST_BELOW = 1 - 1e-9;

/**
 * The first rounds take each bound as this much higher than it is, and so time only the most promising clusters. What they
 * find lets the last round, which is exact, rule out more.
 */
const SLACKS = [1.25, 1.05, 1];

interface Priced {
  readonly machine: Machine;
  readonly dollarsPerSecond: number;
}

/** Drivers that give the same job whatever the workers are, the cheapest first. */
interface DriverClass {
  readonly side: DriverSide;
  readonly members: Group<Priced>;
  readonly timed: Map<SummedJob, DriverTimes>;
}

interface DriverTimes {
  /** The time of the driver's own work, for each member. */
  readonly seconds: readonly number[];
  readonly least: number;
}

/** A number of workers, of any of the types that have the same cores and memory, the cheapest first. */
interface WorkerClass {
  readonly members: Group<Priced>;
  readonly workers: number;
  /** The executors on each member, once they are needed. */
  sides?: readonly ExecutorSide[];
}

/** The factors on a model's time: that of past runs, and at least that of the goal's confidence. */
interface Factors {
  readonly correction: number;
  readonly margin: number;
}

const NO_FACTORS: Factors = { correction: 1, margin: 1 };

/** The tasks' time on one worker type. A lower bound stands in for it until the bound no longer rules the type out. */
interface TaskTime extends Factors {
  readonly side: ExecutorSide;
  /** The price of all workers. It rises once their volumes are sized, to Infinity if none would do. */
  dollarsPerSecond: number;
  sizer: VolumeSizer | undefined;
  seconds: number;
  /** The position of `seconds` among the job's `taskBounds`. */
  level: number;
}

/**
 * Searches a catalog without timing every cluster. A cluster's time is the driver's time, the tasks' time and a wait
 * that is never negative, so the least values of the first two bound whole classes of clusters. docs/optimizing.md says
 * why no bound loses the optimum.
 */
export class PrunedSearcher implements Searcher {
  readonly #factory: ClusterFactory;
  readonly #source: ReturnType<JobSource["memoized"]>;
  readonly #sums = new SummedJobs();
  readonly #knownBounds = new Map<SummedJob, Map<string, number>>();
  readonly #rules: SearchRules;
  readonly #alone: BillingTerms;
  readonly #together: BillingTerms;

  constructor(source: ReturnType<JobSource["memoized"]>, factory: ClusterFactory, rules: SearchRules = {}) {
    this.#factory = factory;
    this.#source = source;
    this.#rules = rules;
    this.#alone = factory.terms(0);
    this.#together = factory.terms(1);
  }

  offerFor(candidate: Candidate): Offer | undefined {
    const sides = this.#factory.resolveSides(candidate);
    const summed = sides && this.#jobOn(sides, sides);
    if (!summed) return undefined;
    const sizer = volumeSizerOf(sides, summed.job, this.#rules);
    return this.#offerWithVolumes(candidate, sides, sides, sizer, summed.seconds(sides, sides));
  }

  /** Undefined where the job does not fit in memory. */
  #jobOn(driver: DriverSide, side: ExecutorSide): SummedJob | undefined {
    const job = this.#source.jobOn(driver, side);
    return fitsMemory(job.memory, driver, side, this.#rules.toleratesDoubt) ? this.#sums.of(job) : undefined;
  }

  /** Larger volumes only add to the price, so the bounds that leave them out still hold. */
  #offerWithVolumes(
    candidate: Candidate,
    driver: DriverSide,
    side: ExecutorSide,
    sizer: VolumeSizer,
    seconds: number,
  ): Offer | undefined {
    const sized = withVolumes(candidate, sizer);
    return (
      sized &&
      offerOf(
        sized,
        candidate.workers > 0 ? this.#together : this.#alone,
        seconds,
        this.#rules.marginOn?.(side, driver),
      )
    );
  }

  #factorsOn(summed: SummedJob, side: ExecutorSide): Factors {
    return { correction: summed.correctionOn(side), margin: this.#rules.marginOn?.(side) ?? 1 };
  }

  search(space: Space, ranking: Ranking, onProgress?: (share: number) => void): void {
    for (const { machine, dollarsPerSecond } of priced(singlesOf(space), this.#alone)) {
      if (!ranking.isOpenTo(0, leastDollars(this.#alone, dollarsPerSecond, 0), machine.vcores)) continue;
      const offer = this.offerFor({ driver: machine, workers: 0 });
      if (offer) ranking.add(offer);
    }
    if (this.#factory.isClusterMode) {
      this.#searchInClusterMode(space, ranking, onProgress);
      return;
    }
    const drivers = this.#shapesOf(driversOfWorkers(space)).flatMap((members): DriverClass[] => {
      const side = this.#factory.driverSide(members[0].machine);
      return side ? [{ side, members, timed: new Map() }] : [];
    });
    const workerClasses = this.#workerClasses(space);
    for (const slack of this.#isCostlyToTime(drivers, workerClasses) ? SLACKS : [1]) {
      for (const [index, workers] of workerClasses.entries()) {
        this.#searchWith(workers, drivers, space.maxCores, ranking, slack);
        if (slack === 1) onProgress?.(index / workerClasses.length);
      }
    }
  }

  /** The driver runs on a worker, so the time is the same whichever machine is rented as the primary one. */
  #searchInClusterMode(space: Space, ranking: Ranking, onProgress?: (share: number) => void): void {
    const primaries = priced(driversOfWorkers(space), this.#together);
    const workerClasses = this.#workerClasses(space);
    for (const [index, { members, workers }] of workerClasses.entries()) {
      for (const { machine: worker, dollarsPerSecond } of members) {
        const isOpen = (primary: Priced, seconds: number, factors = NO_FACTORS) => {
          const cores = primary.machine.vcores + workers * worker.vcores;
          const price = primary.dollarsPerSecond + workers * dollarsPerSecond;
          return cores <= space.maxCores && this.#isOpen(ranking, seconds, price, cores, factors);
        };
        const open = primaries.filter((primary) => isOpen(primary, 0));
        const sides = open[0] && this.#factory.resolveSides({ driver: open[0].machine, worker, workers });
        const summed = sides && this.#jobOn(sides, sides);
        if (!summed) continue;
        const leastSeconds = JUST_BELOW * (summed.driverSeconds(sides) + summed.leastTaskSeconds(sides));
        const factors = this.#factorsOn(summed, sides);
        if (!open.some((primary) => isOpen(primary, leastSeconds, factors))) continue;
        const seconds = summed.seconds(sides, sides);
        const sizer = volumeSizerOf(sides, summed.job, this.#rules);
        for (const primary of open) {
          if (!isOpen(primary, seconds, { ...factors, correction: 1 })) continue;
          const candidate = { driver: primary.machine, worker, workers };
          const offer = this.#offerWithVolumes(candidate, sides, sides, sizer, seconds);
          if (offer) ranking.add(offer);
        }
      }
      onProgress?.(index / workerClasses.length);
    }
  }

  #shapesOf(machines: readonly Machine[]): Group<Priced>[] {
    return groupBy(
      priced(machines, this.#together),
      ({ machine }) => `${machine.vcores} ${machine.memoryGiB} ${machine.emrMemoryGiB}`,
    );
  }

  /**
   * The classes of workers by rising cores. Cheap clusters come first and set a bound, and those with equal slots are
   * adjacent.
   */
  #workerClasses(space: Space): WorkerClass[] {
    const [smallest] = driversOfWorkers(space).toSorted((a, b) => a.vcores - b.vcores);
    const classes: WorkerClass[] = [];
    for (const members of this.#shapesOf(space.workerTypes)) {
      const most = smallest ? mostWorkers(space, smallest, members[0].machine) : 0;
      for (let workers = Math.max(1, space.minWorkers); workers <= most; workers++) classes.push({ members, workers });
    }
    return classes.sort((a, b) => a.workers * a.members[0].machine.vcores - b.workers * b.members[0].machine.vcores);
  }

  #searchWith(
    workerClass: WorkerClass,
    drivers: readonly DriverClass[],
    maxCores: number,
    ranking: Ranking,
    slack: number,
  ): void {
    const { members, workers } = workerClass;
    const [cheapest] = members;
    const known = new Map<SummedJob, Factors & { types: TaskTime[]; leastSeconds: number }>();
    for (const driverClass of drivers) {
      const cores = driverClass.side.driverHost.vcores + workers * cheapest.machine.vcores;
      if (cores > maxCores) continue;
      const driverPrice = driverClass.members[0].dollarsPerSecond;
      const leastPrice = driverPrice + workers * cheapest.dollarsPerSecond;
      if (!this.#isOpen(ranking, 0, leastPrice, cores)) continue;
      workerClass.sides ??= this.#resolveSides(members, workers);
      const { sides } = workerClass;
      const summed = sides[0] && this.#jobOn(driverClass.side, sides[0]);
      if (!summed) continue;
      let tasks = known.get(summed);
      if (!tasks) {
        const types = sides.map((side, at) => ({
          side,
          dollarsPerSecond: workers * (members[at] as Priced).dollarsPerSecond,
          seconds: JUST_BELOW * summed.leastTaskSeconds(side),
          level: 0,
          sizer: undefined,
          correction: summed.correctionOn(side),
          margin: this.#rules.marginOn?.(side) ?? 1,
        }));
        const least = (key: "seconds" | keyof Factors) =>
          types.reduce((low, type) => Math.min(low, type[key]), Infinity);
        tasks = { types, leastSeconds: least("seconds"), correction: least("correction"), margin: least("margin") };
        known.set(summed, tasks);
      }
      // One check of the fastest type's time at the cheapest type's price rules out most classes whole.
      let times = driverClass.timed.get(summed);
      if (!this.#isOpen(ranking, slack * tasks.leastSeconds + (times?.least ?? 0), leastPrice, cores, tasks)) continue;
      for (const type of tasks.types) {
        const leastSeconds = slack * type.seconds + (times?.least ?? 0);
        if (!this.#isOpen(ranking, leastSeconds, driverPrice + type.dollarsPerSecond, cores, type)) continue;
        type.sizer ??= this.#sizeWorkers(type, summed);
        if (type.dollarsPerSecond === Infinity) continue;
        const price = driverPrice + type.dollarsPerSecond;
        times ??= timeDrivers(driverClass, summed);
        const bounds = summed.taskBounds;
        const isExact = () => type.level === bounds.length - 1;
        while (!isExact() && this.#isOpen(ranking, times.least + slack * type.seconds, price, cores, type)) {
          const seconds = this.#boundAt(summed, type.side, ++type.level);
          type.seconds = isExact() ? seconds : Math.max(type.seconds, JUST_BELOW * seconds);
        }
        if (isExact() && this.#isOpen(ranking, times.least + type.seconds, price, cores, type)) {
          this.#tryDrivers(driverClass, times, type, summed, cores, ranking);
        }
      }
    }
  }

  /** Adds the workers' volumes to their price. Where volumes are much of the cost, that rules out far more. */
  #sizeWorkers(type: TaskTime, { job }: SummedJob): VolumeSizer {
    const { side } = type;
    const sizer = volumeSizerOf(side, job, this.#rules);
    const worker = sizer("worker", side.executors.machine);
    if (worker !== side.executors.machine)
      type.dollarsPerSecond = worker ? side.workers * dollarsPerSecond(worker, this.#together) : Infinity;
    return sizer;
  }

  /** Whether the job's tasks are laid on the slots one by one. */
  #isCostlyToTime([driver]: readonly DriverClass[], classes: readonly WorkerClass[]): boolean {
    const last = classes.at(-1);
    const [side] = last ? this.#resolveSides(last.members, last.workers) : [];
    return driver !== undefined && side !== undefined && this.#source.jobOn(driver.side, side).recording !== undefined;
  }

  /** A job that is costly to time keeps its figures for the later rounds and searches. */
  #boundAt(summed: SummedJob, side: ExecutorSide, level: number): number {
    const find = () => summed.taskBounds[level]?.(side) ?? 0;
    if (!summed.job.recording) return find();
    const known = this.#knownBounds.get(summed) ?? new Map<string, number>();
    this.#knownBounds.set(summed, known);
    const key = `${side.executors.machine.name} ${side.workers} ${level}`;
    const seconds = known.get(key) ?? find();
    known.set(key, seconds);
    return seconds;
  }

  #tryDrivers(
    { members, side: { driverHeapBytes, budgets } }: DriverClass,
    times: DriverTimes,
    type: TaskTime,
    summed: SummedJob,
    cores: number,
    ranking: Ranking,
  ): void {
    const { side } = type;
    for (let at = 0; at < members.length; at++) {
      const { machine: driver, dollarsPerSecond } = members[at] as Priced;
      const price = dollarsPerSecond + type.dollarsPerSecond;
      const busySeconds = (times.seconds[at] as number) + type.seconds;
      if (!this.#isOpen(ranking, busySeconds, price, cores, type)) continue;
      const driverSide = { driverHost: driver, driverHeapBytes, budgets };
      const seconds = busySeconds + summed.waitSeconds(driverSide, side);
      if (!this.#isOpen(ranking, seconds, price, cores, type)) continue;
      const candidate = { driver, worker: side.executors.machine, workers: side.workers };
      const offer = this.#offerWithVolumes(
        candidate,
        driverSide,
        side,
        type.sizer as VolumeSizer,
        type.correction * seconds,
      );
      if (offer) ranking.add(offer);
    }
  }

  #isOpen(
    ranking: Ranking,
    modelSeconds: number,
    price: number,
    cores: number,
    { correction, margin } = NO_FACTORS,
  ): boolean {
    const seconds = correction * modelSeconds;
    const dollars = leastDollars(this.#together, price, seconds);
    if (margin === 1) return ranking.isOpenTo(seconds, dollars, cores);
    const sureSeconds = JUST_BELOW * margin * seconds;
    return ranking.isOpenTo(seconds, dollars, cores, sureSeconds, leastDollars(this.#together, price, sureSeconds));
  }

  /** The executors on each type of worker. Empty if the machines cannot hold the executors. */
  #resolveSides(members: Group<Priced>, workers: number): ExecutorSide[] {
    const side = this.#factory.executorSide(members[0].machine, workers);
    return side ? members.map(({ machine }) => ({ ...side, executors: { ...side.executors, machine } })) : [];
  }
}

function priced(machines: readonly Machine[], terms: BillingTerms): Priced[] {
  return machines
    .map((machine) => ({ machine, dollarsPerSecond: dollarsPerSecond(machine, terms) }))
    .sort((a, b) => a.dollarsPerSecond - b.dollarsPerSecond);
}

function leastDollars(terms: BillingTerms, price: number, seconds: number): number {
  return JUST_BELOW * price * billedSecondsOf(terms, seconds);
}

function timeDrivers({ side, members, timed }: DriverClass, summed: SummedJob): DriverTimes {
  let times = timed.get(summed);
  if (!times) {
    const seconds = members.map(({ machine }) =>
      summed.driverSeconds({ driverHost: machine, driverHeapBytes: side.driverHeapBytes }),
    );
    times = { seconds, least: Math.min(...seconds) };
    timed.set(summed, times);
  }
  return times;
}
