import type { Cluster } from "@plancast/cluster";
import type { Instruction, SizedInstruction } from "@plancast/ir";
import { type Step, waves } from "@plancast/workload";
import { slotsOf } from "../demand.js";
import type { Pool } from "../load.js";
import type { Rates } from "../rates.js";
import {
  broadcastWaitSeconds,
  driverShare,
  hdfsWaitSeconds,
  type Kernel,
  spilledShare,
  taskShare,
  timeOf,
  warmUpSeconds,
} from "../timing.js";
import { addSplit, emptySplit, type Split, totalSeconds } from "../work.js";
import type { Account, DriverCharge, StageCharge } from "./account.js";

export interface Entry {
  /** As sized and placed on its first run. */
  readonly sized: SizedInstruction;
  runs: number;
  readonly split: Split;
}

/** Times a run on one cluster as it goes. Every second lands on one instruction or on start-up. */
export class ItemizedAccount implements Account {
  readonly entries = new Map<Instruction, Entry>();
  readonly steps: Step[] = [];
  /** Latency that belongs to no instruction. */
  startUpSeconds = 0;
  spilledBytes = 0;
  readonly #cluster: Cluster;
  readonly #rates: Rates;
  readonly #busySeconds = new Map<Kernel, number>();

  constructor(cluster: Cluster, rates: Rates) {
    this.#cluster = cluster;
    this.#rates = rates;
  }

  entryOf(sized: SizedInstruction): Entry {
    let entry = this.entries.get(sized.instruction);
    if (!entry) {
      entry = { sized, runs: 0, split: emptySplit() };
      this.entries.set(sized.instruction, entry);
    }
    return entry;
  }

  startUp(seconds: number): void {
    this.startUpSeconds += seconds;
    this.#addDriverStep(seconds);
  }

  onDriver({ origin, load, times, workers, isSerial, kernel }: DriverCharge): void {
    const { driver } = this.#cluster;
    const wall = addSplit(
      emptySplit(),
      timeOf(load, driverShare(driver, workers, isSerial), this.#rates),
      times / workers,
    );
    wall.io += times * hdfsWaitSeconds(load, driver, this.#cluster);
    wall.network += times * broadcastWaitSeconds(load, driver, this.#cluster);
    if (kernel) {
      const before = this.#busySeconds.get(kernel) ?? 0;
      const after = before + wall.compute + wall.memory;
      this.#busySeconds.set(kernel, after);
      wall.latency += warmUpSeconds(kernel, after, this.#rates) - warmUpSeconds(kernel, before, this.#rates);
    }
    addSplit(this.entryOf(origin).split, wall);
    this.#addDriverStep(totalSeconds(wall));
  }

  stage({ contributions, tasks, times, workers, concurrentTasks }: StageCharge): void {
    const share = taskShare(this.#cluster);
    const rounds = waves(concurrentTasks, slotsOf(this.#cluster)) / workers;
    let taskSeconds = 0;
    for (const part of contributions) {
      const seconds = timeOf(part.load, share, this.#rates);
      addSplit(this.entryOf(part.origin).split, seconds, (part.times / tasks) * rounds);
      taskSeconds += (totalSeconds(seconds) * part.times) / times / tasks;
    }
    this.steps.push({ kind: "stage", tasks: concurrentTasks, taskSeconds, times: times / workers });
  }

  /** So many bytes go to disk if none of what is wanted fits. */
  spill(pool: Pool, wantedBytes: number, bytes: number): void {
    this.spilledBytes += bytes * spilledShare(pool, wantedBytes, this.#cluster);
  }

  #addDriverStep(seconds: number): void {
    const last = this.steps.at(-1);
    if (last?.kind === "driver")
      this.steps[this.steps.length - 1] = { kind: "driver", seconds: last.seconds + seconds };
    else this.steps.push({ kind: "driver", seconds });
  }
}
