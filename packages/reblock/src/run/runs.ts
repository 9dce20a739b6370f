import type { SpillFile } from "../data.js";
import { DoubleList } from "./doubles.js";
import { HEADER_DOUBLES, RunCursor, smallestKey } from "./run-cursor.js";

interface Run {
  readonly start: number;
  readonly end: number;
  /** How many merges the run's cells have been through. */
  readonly level: number;
}

/** When this many runs have the same level, they are merged into one. That limits how many are read at once. */
const FAN_IN = 64;
/** Writes are buffered up to 1 MiB, so a small matrix never reaches the disk. */
const WRITE_DOUBLES = 2 ** 17;
const WINDOW_DOUBLES = 2 ** 14;

/** The runs of an external merge sort: the flushed buffers, oldest first, stored in one append-only log. */
export class SortedRuns {
  readonly #runs: Run[] = [];
  readonly #tail = new DoubleList();
  #writtenDoubles = 0;
  #file: SpillFile | undefined;

  constructor(
    private readonly keepsCells: boolean,
    private readonly openSpill: (() => SpillFile) | undefined,
  ) {}

  get spilledBytes(): number {
    return 8 * this.#writtenDoubles;
  }

  get #end(): number {
    return this.#writtenDoubles + this.#tail.length;
  }

  add(parts: Iterable<Float64Array>): void {
    const start = this.#end;
    for (const part of parts) this.#append(part);
    this.#runs.push({ start, end: this.#end, level: 0 });
    for (let level = 0; this.#runs.at(-FAN_IN)?.level === level; level++)
      this.#merge(this.#open(this.#runs.splice(-FAN_IN)), level + 1);
  }

  open(): RunCursor[] {
    return this.#open(this.#runs);
  }

  close(): void {
    this.#file?.close();
    this.#file = undefined;
  }

  #open(runs: readonly Run[]): RunCursor[] {
    return runs.map((run) => new RunCursor(this.#windowsOf(run), this.keepsCells));
  }

  *#windowsOf({ start, end }: Run): Generator<Float64Array, void> {
    const memory = new Float64Array(Math.min(WINDOW_DOUBLES, end - start));
    for (let position = start; position < end; position += WINDOW_DOUBLES) {
      const window = memory.subarray(0, Math.min(WINDOW_DOUBLES, end - position));
      this.#read(window, position);
      yield window;
    }
  }

  #read(target: Float64Array, position: number): void {
    const fromFile = Math.max(0, Math.min(target.length, this.#writtenDoubles - position));
    if (fromFile > 0) this.#file?.read(new Uint8Array(target.buffer, target.byteOffset, 8 * fromFile), 8 * position);
    const start = position + fromFile - this.#writtenDoubles;
    if (fromFile < target.length)
      target.set(this.#tail.array.subarray(start, start + target.length - fromFile), fromFile);
  }

  #append(part: Float64Array): void {
    const isDue = this.#tail.length + part.length >= WRITE_DOUBLES;
    if (!(isDue && this.#spillTail() && this.#spill(part))) this.#tail.append(part, 0, part.length);
  }

  #merge(cursors: readonly RunCursor[], level: number): void {
    const tail = this.#tail;
    const start = this.#end;
    for (let key = smallestKey(cursors); key < Number.POSITIVE_INFINITY; key = smallestKey(cursors)) {
      for (const cursor of cursors) {
        while (cursor.key === key) {
          const header = tail.reserve(HEADER_DOUBLES);
          header[tail.length++] = key;
          header[tail.length++] = cursor.mapper;
          header[tail.length++] = cursor.cells;
          header[tail.length++] = cursor.nonZeros;
          cursor.moveTo(tail);
          if (tail.length >= WRITE_DOUBLES) this.#spillTail();
        }
      }
    }
    this.#runs.push({ start, end: this.#end, level });
  }

  #spillTail(): boolean {
    const isSpilled = this.#spill(this.#tail.array.subarray(0, this.#tail.length));
    if (isSpilled) this.#tail.length = 0;
    return isSpilled;
  }

  /** Returns false if there is no file to spill to. */
  #spill({ buffer, byteOffset, byteLength, length }: Float64Array): boolean {
    this.#file ??= this.openSpill?.();
    if (!this.#file) return false;
    if (length > 0) this.#file.append(new Uint8Array(buffer, byteOffset, byteLength));
    this.#writtenDoubles += length;
    return true;
  }
}
