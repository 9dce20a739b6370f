import type { FileFormat } from "@plancast/ir";
import type { Rates } from "./rates.js";
import { storeOf } from "./stores.js";
import type { FileWork, Work } from "./work.js";

/** Memory that data competes for: one task's share of its executor's, or that of all executors together. */
export type Pool = "task" | "cluster";

/** What it costs if data that wants so many bytes finds no room at all. Where part of it fits, that part is spared. */
export interface Spill {
  readonly pool: Pool;
  readonly wantedBytes: number;
  referenceSeconds: number;
  diskReadBytes: number;
  diskWriteBytes: number;
}

/** Work in terms that hold on every machine, and that add up. */
export class Load {
  /** On one core of the reference machine. */
  referenceSeconds = 0;
  /** On one core of any machine. */
  customSeconds = 0;
  memoryBytes = 0;
  diskReadBytes = 0;
  diskWriteBytes = 0;
  networkBytes = 0;
  objectStoreBytes = 0;
  hdfsReadBytes = 0;
  hdfsWriteBytes = 0;
  /** Fetched from all nodes evenly, the reader's own included. */
  shuffleBytes = 0;
  /** Sent by the driver to every executor. */
  broadcastBytes = 0;
  latencySeconds = 0;
  spills: Spill[] | undefined = undefined;

  add(other: Load, times = 1): this {
    this.referenceSeconds += other.referenceSeconds * times;
    this.customSeconds += other.customSeconds * times;
    this.memoryBytes += other.memoryBytes * times;
    this.diskReadBytes += other.diskReadBytes * times;
    this.diskWriteBytes += other.diskWriteBytes * times;
    this.networkBytes += other.networkBytes * times;
    this.objectStoreBytes += other.objectStoreBytes * times;
    this.hdfsReadBytes += other.hdfsReadBytes * times;
    this.hdfsWriteBytes += other.hdfsWriteBytes * times;
    this.shuffleBytes += other.shuffleBytes * times;
    this.broadcastBytes += other.broadcastBytes * times;
    this.latencySeconds += other.latencySeconds * times;
    if (other.spills) for (const spill of other.spills) this.addSpill(spill.pool, spill.wantedBytes, spill, times);
    return this;
  }

  addSpill(pool: Pool, wantedBytes: number, cost: Omit<Spill, "pool" | "wantedBytes">, times = 1): this {
    this.spills ??= [];
    let spill = this.spills.findLast((each) => each.wantedBytes === wantedBytes && each.pool === pool);
    if (!spill) {
      spill = { pool, wantedBytes, referenceSeconds: 0, diskReadBytes: 0, diskWriteBytes: 0 };
      this.spills.push(spill);
    }
    spill.referenceSeconds += cost.referenceSeconds * times;
    spill.diskReadBytes += cost.diskReadBytes * times;
    spill.diskWriteBytes += cost.diskWriteBytes * times;
    return this;
  }
}

export function loadOf(work: Work, rates: Rates, hasWorkers: boolean): Load {
  const load = new Load();
  load.referenceSeconds =
    (work.denseFlops ?? 0) / rates.denseFlopsPerSecond +
    (work.sparseFlops ?? 0) / rates.sparseFlopsPerSecond +
    (work.factorFlops ?? 0) / rates.factorFlopsPerSecond +
    (work.randomValues ?? 0) / rates.randomValuesPerSecond +
    (work.cellOps ?? 0) / rates.cellOpsPerSecond +
    (work.serializedBytes ?? 0) / rates.serializedBytesPerSecond;
  load.customSeconds = work.custom ? work.custom.amount / work.custom.perCoreSecond : 0;
  load.memoryBytes = work.memoryBytes ?? 0;
  load.diskReadBytes = work.diskReadBytes ?? 0;
  load.diskWriteBytes = work.diskWriteBytes ?? 0;
  load.networkBytes = work.networkBytes ?? 0;
  load.latencySeconds = work.latencySeconds ?? 0;
  if (work.read) addFile(load, work.read, false, rates, hasWorkers);
  if (work.written) addFile(load, work.written, true, rates, hasWorkers);
  return load;
}

export const PARSE_RATES: Partial<Record<FileFormat, keyof Rates>> = {
  csv: "csvValuesPerSecond",
  text: "textValuesPerSecond",
  mm: "textValuesPerSecond",
  libsvm: "libsvmValuesPerSecond",
  json: "jsonValuesPerSecond",
};

function addFile(
  load: Load,
  { path, format, bytes, values }: FileWork,
  isWrite: boolean,
  rates: Rates,
  hasWorkers: boolean,
): void {
  const parseRate = PARSE_RATES[format];
  load.referenceSeconds +=
    parseRate === undefined
      ? bytes / (isWrite ? rates.binaryWriteBytesPerSecond : rates.binaryReadBytesPerSecond)
      : values / (isWrite ? rates.printedValuesPerSecond : rates[parseRate]);
  load.latencySeconds += rates.fileSeconds;
  const store = storeOf(path, hasWorkers);
  if (store === "object") load.objectStoreBytes += bytes;
  else if (store === "hdfs") load[isWrite ? "hdfsWriteBytes" : "hdfsReadBytes"] += bytes;
  else load[isWrite ? "diskWriteBytes" : "diskReadBytes"] += bytes;
}
