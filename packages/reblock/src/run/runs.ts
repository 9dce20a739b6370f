import type { SpillFile } from "../data.js";
import { Doubles } from "./doubles.js";

/** A cursor over pieces of blocks, in the order of their keys. */
export interface Pieces {
  /** Infinity at the end. */
  readonly key: number;
  readonly mapper: number;
  readonly cells: number;
  readonly nonZeros: number;
  /** Appends the piece's cells, if they were kept, and goes on to the next piece. */
  moveTo(target: Doubles): void;
}

interface Run {
  readonly start: number;
  readonly end: number;
  /** How often its cells have been merged. */
  readonly level: number;
}

/** So many runs of one level are merged into one, which bounds the number that are read at once. */
const FAN_IN = 64;
/** 1 MiB are gathered before they are written, so a small matrix never reaches the disk. */
const WRITE_DOUBLES = 2 ** 17;
const WINDOW_DOUBLES = 2 ** 14;
/** Key, mapper, cells and non-zeros. */
const HEADER_DOUBLES = 4;

export function leastKey(cursors: readonly Pieces[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (const { key } of cursors) if (key < least) least = key;
  return least;
}

/** The flushed buffers, oldest first, in one log: the runs of an external merge sort. */
export class Runs {
  readonly #runs: Run[] = [];
  readonly #tail = new Doubles();
  #writtenDoubles = 0;
  #file: SpillFile | undefined;

  constructor(
    readonly keepsCells: boolean,
    private readonly openSpill: (() => SpillFile) | undefined,
  ) {}

  get spilledBytes(): number {
    return 8 * this.#writtenDoubles;
  }

  add(pieces: Pieces): void {
    this.#write([pieces], 0);
    for (let level = 0; this.#runs.at(-FAN_IN)?.level === level; level++) {
      const merged = this.#runs.splice(-FAN_IN).map((run) => new RunPieces(this, run));
      this.#write(merged, level + 1);
    }
  }

  open(): Pieces[] {
    return this.#runs.map((run) => new RunPieces(this, run));
  }

  read(target: Float64Array, position: number): void {
    const fromFile = Math.max(0, Math.min(target.length, this.#writtenDoubles - position));
    if (fromFile > 0) this.#file?.read(new Uint8Array(target.buffer, target.byteOffset, 8 * fromFile), 8 * position);
    const start = position + fromFile - this.#writtenDoubles;
    if (fromFile < target.length)
      target.set(this.#tail.array.subarray(start, start + target.length - fromFile), fromFile);
  }

  close(): void {
    this.#file?.close();
    this.#file = undefined;
  }

  #write(cursors: readonly Pieces[], level: number): void {
    const tail = this.#tail;
    const start = this.#writtenDoubles + tail.length;
    for (let key = leastKey(cursors); key < Number.POSITIVE_INFINITY; key = leastKey(cursors)) {
      for (const pieces of cursors) {
        while (pieces.key === key) {
          const header = tail.reserve(HEADER_DOUBLES);
          header[tail.length++] = key;
          header[tail.length++] = pieces.mapper;
          header[tail.length++] = pieces.cells;
          header[tail.length++] = pieces.nonZeros;
          pieces.moveTo(tail);
          if (tail.length >= WRITE_DOUBLES) this.#spill();
        }
      }
    }
    this.#runs.push({ start, end: this.#writtenDoubles + tail.length, level });
  }

  #spill(): void {
    this.#file ??= this.openSpill?.();
    if (!this.#file) return;
    this.#file.append(new Uint8Array(this.#tail.array.buffer, 0, 8 * this.#tail.length));
    this.#writtenDoubles += this.#tail.length;
    this.#tail.length = 0;
  }
}

/** Reads a run through a small window. */
class RunPieces implements Pieces {
  key = 0;
  mapper = 0;
  cells = 0;
  nonZeros = 0;
  readonly #window: Float64Array;
  /** Where the window starts in the log, how much of it is filled, and how much of that is used. */
  #position: number;
  #filled = 0;
  #used = 0;

  constructor(
    private readonly runs: Runs,
    private readonly run: Run,
  ) {
    this.#window = new Float64Array(Math.min(WINDOW_DOUBLES, run.end - run.start));
    this.#position = run.start;
    this.#advance();
  }

  moveTo(target: Doubles): void {
    for (let left = this.runs.keepsCells ? 2 * this.cells : 0; left > 0; ) {
      if (this.#used === this.#filled) this.#slide();
      const count = Math.min(left, this.#filled - this.#used);
      target.append(this.#window, this.#used, count);
      this.#used += count;
      left -= count;
    }
    this.#advance();
  }

  #advance(): void {
    if (this.#position + this.#used === this.run.end) {
      this.key = Number.POSITIVE_INFINITY;
      return;
    }
    if (this.#used + HEADER_DOUBLES > this.#filled) this.#slide();
    const window = this.#window;
    this.key = window[this.#used++] ?? 0;
    this.mapper = (window[this.#used++] ?? 0) | 0;
    this.cells = (window[this.#used++] ?? 0) | 0;
    this.nonZeros = (window[this.#used++] ?? 0) | 0;
  }

  #slide(): void {
    this.#position += this.#used;
    this.#used = 0;
    this.#filled = Math.min(this.#window.length, this.run.end - this.#position);
    this.runs.read(this.#window.subarray(0, this.#filled), this.#position);
  }
}
