/** Numbers the blocks that a buffer has met, and counts their cells. A hash table, since a grid may be vast. */
export class BlockTable {
  size = 0;
  /** These three are indexed by a block's number. */
  keys = new Float64Array(0);
  cells = new Int32Array(0);
  zeros = new Int32Array(0);
  /** A block's number plus one, or 0 where free. Never more than half full. */
  #buckets = new Int32Array(0);
  #shift = 0;

  /** Makes room for `count` more blocks. The arrays may be others afterwards. */
  reserve(count: number): void {
    if (this.size + count <= this.keys.length) return;
    const bits = Math.ceil(Math.log2(this.size + count));
    const { keys, cells, zeros, size } = this;
    this.keys = new Float64Array(2 ** bits);
    this.cells = new Int32Array(2 ** bits);
    this.zeros = new Int32Array(2 ** bits);
    this.cells.set(cells);
    this.zeros.set(zeros);
    this.#buckets = new Int32Array(2 ** (bits + 1));
    this.#shift = 31 - bits;
    this.size = 0;
    for (let block = 0; block < size; block++) this.numberOf(keys[block] ?? 0);
  }

  /** A new block gets the next number. */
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
    this.keys[this.size] = key;
    buckets[bucket] = ++this.size;
    return this.size - 1;
  }

  clear(): void {
    this.#buckets.fill(0);
    this.cells.fill(0, 0, this.size);
    this.zeros.fill(0, 0, this.size);
    this.size = 0;
  }
}
