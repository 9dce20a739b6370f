import type { DoubleList } from "./doubles.js";

/**
 * A run is a list of partial blocks in the order of their keys. Each starts with a header of its key, its mapper, and its
 * numbers of cells and non-zeros. Its cells follow, if they were kept.
 */
export const HEADER_DOUBLES = 4;

export function smallestKey(cursors: readonly RunCursor[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (const { key } of cursors) if (key < least) least = key;
  return least;
}

/** Reads a run that comes in parts, which may be cut anywhere. */
export class RunCursor {
  /** The key of the current partial block, or Infinity after the last. */
  key = 0;
  mapper = 0;
  cells = 0;
  nonZeros = 0;
  #part: Float64Array = new Float64Array(0);
  #used = 0;

  constructor(
    private readonly parts: Iterator<Float64Array>,
    readonly keepsCells: boolean,
  ) {
    this.#advance();
  }

  /** Appends the cells of the current partial block to `target`, if they were kept, and advances to the next. */
  moveTo(target: DoubleList): void {
    for (let left = this.keepsCells ? 2 * this.cells : 0; left > 0 && this.#hasMore(); ) {
      const count = Math.min(left, this.#part.length - this.#used);
      target.append(this.#part, this.#used, count);
      this.#used += count;
      left -= count;
    }
    this.#advance();
  }

  #advance(): void {
    if (!this.#hasMore()) {
      this.key = Number.POSITIVE_INFINITY;
      return;
    }
    this.key = this.#read();
    this.mapper = this.#read() | 0;
    this.cells = this.#read() | 0;
    this.nonZeros = this.#read() | 0;
  }

  #read(): number {
    return this.#hasMore() ? (this.#part[this.#used++] ?? 0) : 0;
  }

  #hasMore(): boolean {
    return this.#used < this.#part.length || this.#loadPart();
  }

  #loadPart(): boolean {
    const { done, value } = this.parts.next();
    if (done) return false;
    this.#part = value;
    this.#used = 0;
    return true;
  }
}
