// Sorts the cells of blocks by their offsets. Cells of one offset keep their order.
const FEW_CELLS = 24;
const MAX_DIGIT_BITS = 11;
const MAX_LEADING_BITS = 16;

/** In a batch, each block starts with its key and its numbers of non-zeros and of cells. Its cells follow, if kept. */
export const BLOCK_HEADER_DOUBLES = 3;

// These are the module's for speed, as in placement.ts.
const UNSORTED = new Float64Array(2 * 2 ** MAX_LEADING_BITS);
const SORTED = new Float64Array(2 * 2 ** MAX_LEADING_BITS);
const STARTS = new Int32Array(2 ** MAX_LEADING_BITS);

/** The work of sorting the cells of each block in a batch. No block has more than `area` places. */
export interface BlockSort {
  readonly kind: "blocks";
  readonly batch: Float64Array;
  readonly area: number;
}

export function sortBlocks({ batch, area }: BlockSort): Float64Array {
  for (let start = BLOCK_HEADER_DOUBLES; start < batch.length; ) {
    const end = start + 2 * ((batch[start - 1] ?? 0) | 0);
    if (end - start <= 2 * FEW_CELLS) sortByInsertion(batch, start, end);
    else {
      const cells = batch.subarray(start, end);
      if (!isSorted(cells) && !sortIfSpread(cells, area)) sortByDigits(cells, area);
    }
    start = end + BLOCK_HEADER_DOUBLES;
  }
  return batch;
}

/**
 * Evenly spread cells need only one pass, by their leading digit, in which each is inserted among those of its digit.
 * Returns false if many cells share that digit.
 */
function sortIfSpread(cells: Float64Array, area: number): boolean {
  if (cells.length >= UNSORTED.length) return false;
  const buckets = 1 << (31 - Math.clz32(cells.length));
  const scale = buckets / (area + 1);
  UNSORTED.set(cells);
  STARTS.fill(0, 0, buckets);
  countLeadingDigits(cells.length, scale);
  if (addUpCounts(buckets) > 2 * FEW_CELLS) return false;
  moveByLeadingDigit(cells.length, scale);
  cells.set(SORTED.subarray(0, cells.length));
  return true;
}

function countLeadingDigits(doubles: number, scale: number): void {
  for (let at = 0; at < doubles; at += 2) {
    const digit = ((UNSORTED[at] ?? 0) * scale) | 0;
    STARTS[digit] = (STARTS[digit] ?? 0) + 2;
    // A place that is still free ends an insertion.
    SORTED[at] = -1;
  }
}

function moveByLeadingDigit(doubles: number, scale: number): void {
  for (let at = 0; at < doubles; at += 2) {
    const offset = UNSORTED[at] ?? 0;
    const digit = (offset * scale) | 0;
    let to = STARTS[digit] ?? 0;
    STARTS[digit] = to + 2;
    for (; to > 0 && (SORTED[to - 2] ?? 0) > offset; to -= 2) {
      SORTED[to] = SORTED[to - 2] ?? 0;
      SORTED[to + 1] = SORTED[to - 1] ?? 0;
    }
    SORTED[to] = offset;
    SORTED[to + 1] = UNSORTED[at + 1] ?? 0;
  }
}

/** Turns the size of each bucket into its start. Returns the largest size. */
function addUpCounts(buckets: number): number {
  let largest = 0;
  for (let digit = 0, start = 0; digit < buckets; digit++) {
    const size = STARTS[digit] ?? 0;
    if (size > largest) largest = size;
    STARTS[digit] = start;
    start += size;
  }
  return largest;
}

/** A least-significant-digit radix sort, with about as many buckets as cells. */
function sortByDigits(cells: Float64Array, area: number): void {
  const spare = cells.length > SORTED.length ? new Float64Array(cells.length) : SORTED.subarray(0, cells.length);
  const offsetBits = Math.ceil(Math.log2(area));
  const passes = Math.ceil(offsetBits / Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(cells.length)));
  const digitBits = Math.ceil(offsetBits / passes);
  for (let pass = 0; pass < passes; pass++) {
    const [source, target] = pass % 2 === 0 ? [cells, spare] : [spare, cells];
    moveByDigit(source, target, 2 ** -(pass * digitBits), 1 << digitBits);
  }
  if (passes % 2 === 1) cells.set(spare);
}

/** An offset may exceed 2^32, so it is shifted by multiplying it by `scale`. */
function moveByDigit(source: Float64Array, target: Float64Array, scale: number, buckets: number): void {
  const { length } = source;
  const mask = buckets - 1;
  STARTS.fill(0, 0, buckets);
  for (let at = 0; at < length; at += 2) {
    const digit = ((source[at] ?? 0) * scale) & mask;
    STARTS[digit] = (STARTS[digit] ?? 0) + 2;
  }
  addUpCounts(buckets);
  for (let at = 0; at < length; at += 2) {
    const offset = source[at] ?? 0;
    const digit = (offset * scale) & mask;
    const to = STARTS[digit] ?? 0;
    target[to] = offset;
    target[to + 1] = source[at + 1] ?? 0;
    STARTS[digit] = to + 2;
  }
}

function isSorted(cells: Float64Array): boolean {
  for (let at = 2; at < cells.length; at += 2) if ((cells[at] ?? 0) < (cells[at - 2] ?? 0)) return false;
  return true;
}

function sortByInsertion(cells: Float64Array, start: number, end: number): void {
  for (let at = start + 2; at < end; at += 2) {
    const offset = cells[at] ?? 0;
    const value = cells[at + 1] ?? 0;
    let to = at;
    for (; to > start && (cells[to - 2] ?? 0) > offset; to -= 2) {
      cells[to] = cells[to - 2] ?? 0;
      cells[to + 1] = cells[to - 1] ?? 0;
    }
    cells[to] = offset;
    cells[to + 1] = value;
  }
}
