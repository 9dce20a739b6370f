import { compareRanks } from "@plancast/scheduler";

export interface Ranked {
  rank: number[];
  /** Breaks ties, and is unique within a list. */
  readonly sequence: number;
  isListed: boolean;
  isStale: boolean;
}

export function compareRanked(a: Ranked, b: Ranked): number {
  return compareRanks(a.rank, b.rank) || a.sequence - b.sequence;
}

/**
 * The queues or attempts that have unmet requests, in a policy's order. Every container changes a rank at each level of
 * the tree, so ranking must be cheap: the list is a sorted array, each item carries its own rank, and stale ranks are
 * recomputed only when the list is next read.
 */
export class RankedList<Item extends Ranked> {
  private readonly rankOf: (item: Item, spare?: number[]) => number[];
  private readonly sorted: Item[] = [];
  private readonly stale: Item[] = [];

  constructor(rankOf: (item: Item, spare?: number[]) => number[]) {
    this.rankOf = rankOf;
  }

  /** The items in order. The array is valid until the list next changes. */
  get items(): readonly Item[] {
    for (let item = this.stale.pop(); item; item = this.stale.pop()) {
      const index = item.isListed ? this.indexOf(item) : -1;
      item.rank = this.rankOf(item, item.rank.length > 0 ? item.rank : undefined);
      item.isStale = false;
      if (index >= 0) this.move(item, index);
    }
    return this.sorted;
  }

  markStale(item: Item): void {
    if (item.isStale) return;
    item.isStale = true;
    this.stale.push(item);
  }

  setListed(item: Item, isListed: boolean): void {
    if (item.isListed === isListed) return;
    item.isListed = isListed;
    if (isListed) this.sorted.splice(this.placeOf(item, 0, this.sorted.length), 0, item);
    else this.sorted.splice(this.indexOf(item), 1);
  }

  private move(item: Item, from: number): void {
    const items = this.sorted;
    let index = from;
    const isRising = index > 0 && compareRanked(item, items[index - 1] as Item) < 0;
    if (!isRising && (index + 1 === items.length || compareRanked(item, items[index + 1] as Item) < 0)) return;
    const target = isRising ? this.placeOf(item, 0, index - 1) : this.placeOf(item, index + 2, items.length) - 1;
    for (const step = isRising ? -1 : 1; index !== target; index += step) items[index] = items[index + step] as Item;
    items[index] = item;
  }

  /** Scans a short list instead of searching it, because comparing references is much cheaper than comparing ranks. */
  private indexOf(item: Item): number {
    return this.sorted.length < 256 ? this.sorted.indexOf(item) : this.placeOf(item, 0, this.sorted.length);
  }

  private placeOf(item: Item, from: number, to: number): number {
    let low = from;
    let high = to;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareRanked(this.sorted[middle] as Item, item) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
