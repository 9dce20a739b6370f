import type { SizedInstruction } from "@plancast/ir";
import { type Load, loadOf } from "../load.js";
import type { Rates } from "../rates.js";
import type { Kernel } from "../timing.js";
import type { Work } from "../work.js";
import type { Account, Contribution } from "./account.js";
import type { ItemizedAccount } from "./itemized.js";
import type { Scope } from "./scope.js";
import type { Setting } from "./setting.js";

export interface Stage {
  readonly origin: SizedInstruction;
  readonly contributions: Contribution[];
  readonly times: number;
  readonly scope: Scope;
  /** The filling of a cache, which the tasks of the next stage do on their way. */
  readonly isPartOfNext?: boolean;
}

export interface Counters {
  jobs: number;
  stages: number;
  tasks: number;
  shuffledBytes: number;
  broadcastBytes: number;
  collectedBytes: number;
  /** Cached or shuffled data that the executors had to keep on disk. */
  spilledBytes: number;
  /** Written out of the driver's buffer pool. */
  evictedBytes: number;
}

/** All work of a run passes through here on its way to the accounts. */
export class Ledger {
  readonly counters: Omit<Counters, "spilledBytes"> = {
    jobs: 0,
    stages: 0,
    tasks: 0,
    shuffledBytes: 0,
    broadcastBytes: 0,
    collectedBytes: 0,
    evictedBytes: 0,
  };
  readonly setting: Setting;
  readonly rates: Rates;
  /** Absent where only the total is wanted. */
  readonly itemized: ItemizedAccount | undefined;
  readonly #summed: Account;
  readonly #kernels = new Map<string, Kernel>();

  constructor(setting: Setting, rates: Rates, summed: Account, itemized?: ItemizedAccount) {
    this.setting = setting;
    this.rates = rates;
    this.#summed = summed;
    this.itemized = itemized;
  }

  loadOf(work: Work): Load {
    return loadOf(work, this.rates, this.setting.hasWorkers);
  }

  startUp(seconds: number): void {
    this.#summed.startUp(seconds);
    this.itemized?.startUp(seconds);
  }

  /** `load` is that of the work, unless it has more to it. */
  onDriver(origin: SizedInstruction, work: Work, times: number, scope: Scope, load = this.loadOf(work)): void {
    const isBusy = load.referenceSeconds + load.memoryBytes > 0 && !work.custom;
    const kernel = isBusy ? this.#kernelOf(origin, work) : undefined;
    const charge = {
      origin,
      load,
      times,
      workers: sideBySide(times, scope.workers),
      isSerial: work.serial === true,
      kernel,
    };
    this.#summed.onDriver(charge);
    this.itemized?.onDriver(charge);
  }

  stage({ origin, contributions, times, scope, isPartOfNext }: Stage, tasks: number): void {
    const workers = sideBySide(times, scope.peakWorkers);
    if (!isPartOfNext)
      contributions.push({ origin, load: this.loadOf({ latencySeconds: tasks * this.rates.taskSeconds }), times });
    const charge = { contributions, tasks, times, workers, concurrentTasks: Math.ceil(tasks * workers) };
    this.#summed.stage(charge);
    this.itemized?.stage(charge);
    if (isPartOfNext) return;
    this.onDriver(origin, { latencySeconds: this.rates.stageSeconds }, times, scope);
    this.counters.stages += times;
    this.counters.tasks += times * tasks;
  }

  #kernelOf({ instruction }: SizedInstruction, work: Work): Kernel {
    const file = work.read ?? work.written;
    const isHeavy = file !== undefined || Boolean(work.denseFlops);
    const name = file
      ? `${work.read ? "read" : "write"} ${file.format}`
      : isHeavy
        ? "dense"
        : `${instruction.op} ${instruction.params?.fn}`;
    let kernel = this.#kernels.get(name);
    if (!kernel) {
      kernel = { limitSeconds: isHeavy ? this.rates.heavyWarmUpSeconds : this.rates.kernelWarmUpSeconds };
      this.#kernels.set(name, kernel);
    }
    return kernel;
  }
}

/** Work that is done only once gains nothing from a parfor's other workers. */
function sideBySide(times: number, workers: number): number {
  return Math.max(1, Math.min(workers, times));
}
