/**
 * A quantity, such as a memory budget, that remembers how far it could move without changing any answer that it gave.
 * Whatever was worked out from those answers alone holds for the whole of that range.
 */
export class Gauge {
  readonly #value: number;
  #least = -Infinity;
  #below = Infinity;
  #isPinned = false;

  constructor(value: number) {
    this.#value = value;
  }

  /** The largest amount that it was found to cover. */
  get least(): number {
    return this.#isPinned ? this.#value : this.#least;
  }

  /** The quantity itself. What uses it holds for no other. */
  read(): number {
    this.#isPinned = true;
    return this.#value;
  }

  covers(amount: number): boolean {
    if (this.#value >= amount) {
      if (amount > this.#least) this.#least = amount;
      return true;
    }
    if (amount < this.#below) this.#below = amount;
    return false;
  }

  /** The quantity, raised to `fewest` and then cut to `most`. */
  clamp(fewest: number, most: number): number {
    if (fewest >= most || this.covers(most)) return most;
    return this.covers(fewest) ? this.read() : fewest;
  }

  holdsFor(value: number): boolean {
    return this.#isPinned ? value === this.#value : value >= this.#least && value < this.#below;
  }
}
