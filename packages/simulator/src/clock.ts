import FlatQueue from "flatqueue";
import { SlotSet } from "./manager/slot-set.js";

export interface Timer {
  fire(): void;
}

/** Timers wait unsorted in buckets of this length. A bucket is sorted by millisecond only when the clock reaches it. */
const BUCKET_MS = 1024;

interface Bucket {
  readonly index: number;
  firstMs: number;
  /** The timers in the order in which they were set. `offsetsMs` has the time of each within the bucket. */
  readonly timers: Timer[];
  readonly offsetsMs: number[];
}

/** Simulated time in whole milliseconds. Timers of one millisecond fire in the order in which they were set. */
export class Clock {
  nowMs = 0;
  /** The time of the earliest timer. */
  nextMs = Infinity;
  private readonly buckets = new Map<number, Bucket>();
  private readonly bucketsInOrder = new FlatQueue<Bucket>();
  private openIndex = -1;
  /** The timers of the current bucket, by their offset in it. */
  private readonly due: Timer[][] = Array.from({ length: BUCKET_MS }, () => []);
  private readonly dueOffsets = new SlotSet(BUCKET_MS);

  at(ms: number, timer: Timer): void {
    const index = Math.floor(ms / BUCKET_MS);
    const offsetMs = (ms - index * BUCKET_MS) | 0;
    if (ms < this.nextMs) this.nextMs = ms;
    if (index === this.openIndex) {
      this.makeDue(offsetMs, timer);
      return;
    }
    let bucket = this.buckets.get(index);
    if (!bucket) {
      bucket = { index, firstMs: ms, timers: [], offsetsMs: [] };
      this.buckets.set(index, bucket);
      this.bucketsInOrder.push(bucket, index);
    }
    if (ms < bucket.firstMs) bucket.firstMs = ms;
    bucket.timers.push(timer);
    bucket.offsetsMs.push(offsetMs);
  }

  /** Fires the timers that are due, and any that they set for the same millisecond. `nowMs` must equal `nextMs`. */
  fireNext(afterEach?: () => void): void {
    if (this.dueOffsets.size === 0) this.open(this.bucketsInOrder.pop() as Bucket);
    const startMs = this.openIndex * BUCKET_MS;
    const offsetMs = (this.nowMs - startMs) | 0;
    const timers = this.due[offsetMs] as Timer[];
    for (let position = 0; position < timers.length; position++) {
      (timers[position] as Timer).fire();
      afterEach?.();
    }
    while (timers.length > 0) timers.pop();
    this.dueOffsets.set(offsetMs, false);
    this.nextMs =
      this.dueOffsets.size > 0
        ? startMs + this.dueOffsets.next(offsetMs)
        : (this.bucketsInOrder.peek()?.firstMs ?? Infinity);
  }

  private open({ index, timers, offsetsMs }: Bucket): void {
    this.buckets.delete(index);
    this.openIndex = index;
    for (let position = 0; position < timers.length; position++)
      this.makeDue(offsetsMs[position] as number, timers[position] as Timer);
    // The priority queue keeps references to old buckets. Emptying them lets their containers be garbage-collected.
    timers.length = 0;
    offsetsMs.length = 0;
  }

  private makeDue(offsetMs: number, timer: Timer): void {
    this.due[offsetMs]?.push(timer);
    this.dueOffsets.set(offsetMs, true);
  }
}
