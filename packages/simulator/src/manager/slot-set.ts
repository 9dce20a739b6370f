/** A bit set of small integers, such as the slots of nodes in the round of heartbeats. */
export class SlotSet {
  size = 0;
  private readonly words: Int32Array;

  constructor(slots: number) {
    this.words = new Int32Array((slots >> 5) + 1);
  }

  set(slot: number, isMember: boolean): void {
    const word = this.words[slot >> 5] as number;
    const bit = 1 << (slot & 31);
    if (((word & bit) !== 0) === isMember) return;
    this.words[slot >> 5] = word ^ bit;
    this.size += isMember ? 1 : -1;
  }

  /** The first member at or after a slot, or -1. */
  next(slot: number): number {
    const words = this.words;
    let index = slot >> 5;
    let word = (words[index] as number) & (-1 << (slot & 31));
    while (word === 0) {
      if (++index >= words.length) return -1;
      word = words[index] as number;
    }
    return (index << 5) + 31 - Math.clz32(word & -word);
  }
}
