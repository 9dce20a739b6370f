import { allocateBytes } from "./memory.js";

/** Up to this many blocks, a table with a slot for every block is faster than hashing. */
const MAX_DIRECT_BLOCKS = 2 ** 22;

/** Assigns a slot to each block that has cells in a buffer, and counts those cells. */
export abstract class BlockTable {
  size = 0;
  /** The keys of the blocks. */
  keys = new Float64Array(0);
  /** These three arrays are indexed by slot. `positions` is scratch space for the sort, on any thread. */
  cells = new Int32Array(0);
  zeros = new Int32Array(0);
  positions: Int32Array = new Int32Array(0);

  constructor(private readonly isShared: boolean) {}

  /** Makes room for `count` more blocks. This may replace the arrays. */
  abstract reserve(count: number): void;
  /** Returns the slot of a block, and adds the block if it is new. */
  abstract slotOf(key: number): number;
  /** The slot of the block at this index of `keys`. */
  abstract slotAt(index: number): number;
  abstract clear(): void;

  /** The keys in ascending order. The array is valid until the table changes. */
  sortedKeys(): Float64Array {
    return this.keys.slice(0, this.size).sort();
  }

  protected allocate(capacity: number): void {
    this.keys = new Float64Array(capacity);
    this.cells = new Int32Array(capacity);
    this.zeros = new Int32Array(capacity);
    this.positions = new Int32Array(allocateBytes(4 * capacity, this.isShared));
  }
}

/** Picks the kind of table so that its memory is at most proportional to the buffer's capacity. */
export function createBlockTable(blocks: number, capacityCells: number, isShared: boolean): BlockTable {
  return blocks <= Math.min(capacityCells, MAX_DIRECT_BLOCKS)
    ? new DirectTable(blocks, isShared)
    : new HashedTable(isShared);
}

/** A block's slot is its key. */
class DirectTable extends BlockTable {
  readonly #isSeen: Uint8Array;

  constructor(blocks: number, isShared: boolean) {
    super(isShared);
    this.allocate(blocks);
    this.#isSeen = new Uint8Array(blocks);
  }

  reserve(): void {}

  slotOf(key: number): number {
    const block = key | 0;
    if (this.#isSeen[block] === 0) {
      this.#isSeen[block] = 1;
      this.keys[this.size++] = key;
    }
    return block;
  }

  slotAt(index: number): number {
    return (this.keys[index] ?? 0) | 0;
  }

  /** This also sorts `keys`, so that later passes over the slots go through memory in order. */
  override sortedKeys(): Float64Array {
    const keys = this.keys.subarray(0, this.size);
    const isSeen = this.#isSeen;
    // Sorting takes about as long for each key as scanning takes for 64 slots.
    if (64 * this.size < isSeen.length) return keys.sort();
    for (let key = 0, rank = 0; rank < keys.length; key++) if (isSeen[key] === 1) keys[rank++] = key;
    return keys;
  }

  clear(): void {
    for (let index = 0; index < this.size; index++) {
      const block = this.slotAt(index);
      this.#isSeen[block] = 0;
      this.cells[block] = 0;
      this.zeros[block] = 0;
    }
    this.size = 0;
  }
}

/** For a grid that may be huge. Slots are assigned in the order in which blocks are first seen. */
class HashedTable extends BlockTable {
  /** Each bucket holds a slot plus one, or 0 if it is free. At most half of the buckets are used. */
  #buckets = new Int32Array(0);
  #shift = 0;

  reserve(count: number): void {
    if (this.size + count <= this.keys.length) return;
    const bits = Math.ceil(Math.log2(this.size + count));
    const { keys, cells, zeros, size } = this;
    this.allocate(2 ** bits);
    this.cells.set(cells);
    this.zeros.set(zeros);
    this.#buckets = new Int32Array(2 ** (bits + 1));
    this.#shift = 31 - bits;
    this.size = 0;
    for (let block = 0; block < size; block++) this.slotOf(keys[block] ?? 0);
  }

  slotOf(key: number): number {
    const buckets = this.#buckets;
    const { keys } = this;
    // Fibonacci hashing (Knuth, The Art of Computer Programming, 6.4), over both halves of the key.
    const folded = key < 2 ** 31 ? key | 0 : key ^ Math.imul(key * 2 ** -32, 0x632be5ab);
    let bucket = (Math.imul(folded, 0x9e3779b1 | 0) >>> this.#shift) | 0;
    for (; buckets[bucket] !== 0; bucket = (bucket + 1) & (buckets.length - 1)) {
      const block = (buckets[bucket] ?? 0) - 1;
      if (keys[block] === key) return block;
    }
    keys[this.size] = key;
    buckets[bucket] = ++this.size;
    return this.size - 1;
  }

  slotAt(index: number): number {
    return index;
  }

  clear(): void {
    this.#buckets.fill(0);
    this.cells.fill(0, 0, this.size);
    this.zeros.fill(0, 0, this.size);
    this.size = 0;
  }
}
