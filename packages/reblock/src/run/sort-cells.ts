import { DoubleList } from "./doubles.js";

const FEW_CELLS = 24;
const MAX_DIGIT_BITS = 11;
const MAX_LEADING_BITS = 16;

/** Sorts a block's cells by their offsets. Cells of one offset keep their order. */
export class CellSorter {
  readonly #spare = new DoubleList();
  readonly #starts = new Int32Array(2 ** MAX_LEADING_BITS);

  sort(cells: DoubleList, area: number): void {
    const count = cells.length / 2;
    if (count <= FEW_CELLS) sortByInsertion(cells.array, cells.length);
    else if (!isSorted(cells.array, cells.length) && !this.#sortIfSpread(cells, area)) this.#sortByDigits(cells, area);
  }

  /**
   * Evenly spread cells need only one pass, by their leading digit, which leaves each close to its place. Returns false
   * if many cells share that digit.
   */
  #sortIfSpread(cells: DoubleList, area: number): boolean {
    const digitBits = 31 - Math.clz32(cells.length);
    if (digitBits > MAX_LEADING_BITS) return false;
    const mostOfDigit = this.#distribute(cells, (1 << digitBits) / (area + 1), 1 << digitBits);
    if (mostOfDigit <= FEW_CELLS) sortByInsertion(cells.array, cells.length);
    return mostOfDigit <= FEW_CELLS;
  }

  #distribute(cells: DoubleList, scale: number, buckets: number): number {
    const sorted = this.#spare.reserve(cells.length);
    const most = distribute(cells.array, sorted, cells.length, scale, buckets, this.#starts);
    this.#spare.array = cells.array;
    cells.array = sorted as Float64Array<ArrayBuffer>;
    return most;
  }

  /** A least-significant-digit radix sort, with about as many buckets as cells. */
  #sortByDigits(cells: DoubleList, area: number): void {
    const offsetBits = Math.ceil(Math.log2(area));
    const passes = Math.ceil(offsetBits / Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(cells.length)));
    const digitBits = Math.ceil(offsetBits / passes);
    for (let pass = 0; pass < passes; pass++) this.#distribute(cells, 2 ** -(pass * digitBits), 1 << digitBits);
  }
}

/**
 * One pass of a radix sort, which returns the most cells that have one digit. An offset may exceed 2^32, so it is
 * shifted by multiplying it by `scale`.
 */
function distribute(
  source: Float64Array,
  target: Float64Array,
  length: number,
  scale: number,
  buckets: number,
  starts: Int32Array,
): number {
  const mask = buckets - 1;
  starts.fill(0, 0, buckets);
  for (let at = 0; at < length; at += 2) {
    const digit = ((source[at] ?? 0) * scale) & mask;
    starts[digit] = (starts[digit] ?? 0) + 2;
  }
  let largest = 0;
  for (let digit = 0, start = 0; digit < buckets; digit++) {
    const size = starts[digit] ?? 0;
    if (size > largest) largest = size;
    starts[digit] = start;
    start += size;
  }
  for (let at = 0; at < length; at += 2) {
    const offset = source[at] ?? 0;
    const digit = (offset * scale) & mask;
    const to = starts[digit] ?? 0;
    target[to] = offset;
    target[to + 1] = source[at + 1] ?? 0;
    starts[digit] = to + 2;
  }
  return largest / 2;
}

function isSorted(cells: Float64Array, length: number): boolean {
  for (let at = 2; at < length; at += 2) if ((cells[at] ?? 0) < (cells[at - 2] ?? 0)) return false;
  return true;
}

function sortByInsertion(cells: Float64Array, length: number): void {
  for (let at = 2; at < length; at += 2) {
    const offset = cells[at] ?? 0;
    const value = cells[at + 1] ?? 0;
    let to = at;
    for (; to > 0 && (cells[to - 2] ?? 0) > offset; to -= 2) {
      cells[to] = cells[to - 2] ?? 0;
      cells[to + 1] = cells[to - 1] ?? 0;
    }
    cells[to] = offset;
    cells[to + 1] = value;
  }
}
