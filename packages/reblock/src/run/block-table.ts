/** Up to so many blocks, a table with a place for each is quicker than hashing. */
const MAX_DIRECT_BLOCKS = 2 ** 22;

/** Numbers the blocks that a buffer has met, and counts their cells. */
export abstract class BlockTable {
  size = 0;
  /** Of the blocks met, in that order. */
  keys = new Float64Array(0);
  /** These three are indexed by a block's number. `places` is scratch space for the sort. */
  cells = new Int32Array(0);
  zeros = new Int32Array(0);
  places = new Int32Array(0);

  /** Makes room for `count` more blocks. The arrays may be others afterwards. */
  abstract reserve(count: number): void;
  /** A block that is new is met by this. */
  abstract numberOf(key: number): number;
  /** The number of the block at this index of `keys`. */
  abstract numberAt(index: number): number;
  abstract clear(): void;

  protected allocate(room: number): void {
    this.keys = new Float64Array(room);
    this.cells = new Int32Array(room);
    this.zeros = new Int32Array(room);
    this.places = new Int32Array(room);
  }
}

/** Either kind takes memory in proportion to the buffer at most. */
export function blockTableFor(blocks: number, capacityCells: number): BlockTable {
  return blocks <= Math.min(capacityCells, MAX_DIRECT_BLOCKS) ? new DirectTable(blocks) : new HashedTable();
}

/** A block's number is its key. */
class DirectTable extends BlockTable {
  readonly #isMet: Uint8Array;

  constructor(blocks: number) {
    super();
    this.allocate(blocks);
    this.#isMet = new Uint8Array(blocks);
  }

  reserve(): void {}

  numberOf(key: number): number {
    const block = key | 0;
    if (this.#isMet[block] === 0) {
      this.#isMet[block] = 1;
      this.keys[this.size++] = key;
    }
    return block;
  }

  numberAt(index: number): number {
    return (this.keys[index] ?? 0) | 0;
  }

  clear(): void {
    for (let index = 0; index < this.size; index++) {
      const block = this.numberAt(index);
      this.#isMet[block] = 0;
      this.cells[block] = 0;
      this.zeros[block] = 0;
    }
    this.size = 0;
  }
}

/** For a grid that may be vast. Blocks are numbered as they are met. */
class HashedTable extends BlockTable {
  /** A block's number plus one, or 0 where free. Never more than half full. */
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
    for (let block = 0; block < size; block++) this.numberOf(keys[block] ?? 0);
  }

  numberOf(key: number): number {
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

  numberAt(index: number): number {
    return index;
  }

  clear(): void {
    this.#buckets.fill(0);
    this.cells.fill(0, 0, this.size);
    this.zeros.fill(0, 0, this.size);
    this.size = 0;
  }
}
