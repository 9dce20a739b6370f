import { heldBytes, type MapFigures, noMapFigures, type Writable } from "../figures.js";
import { Grid } from "../grid.js";
import { type JobRules, SINGLE_CELL_BYTES } from "../job.js";
import { type Occupancy, occupancyOf, oddsOfAtMost, sumOver } from "./occupancy.js";
import { classesOf, spanOf, startOfTile, wholeOf } from "./regions.js";

export const CELL_ORDERS = ["rows", "cols", "random"] as const;
/** The order in which a file lists its cells. */
export type CellOrder = (typeof CELL_ORDERS)[number];

type Own = Writable<MapFigures> & { peakCells: number; heldBytes: number };

/** Non-zeros that follow one another in the input, and the positions that they are spread over. */
interface Stretch {
  readonly cells: number;
  readonly start: number;
  readonly end: number;
}

/** The middles of the eighths of a normal distribution, in pairs of opposite sign. */
const DEVIATES = [0.49, -0.49, 1.53, -1.53, 0.16, -0.16, 0.89, -0.89];

/** All of 0 to `count` - 1, or `most` of them. Golden-ratio steps do not fall in step with the blocks, as even ones can. */
export function sampled(count: number, most: number, phase = 0): number[] {
  const length = Math.min(count, Math.max(1, Math.floor(most)));
  return Array.from({ length }, (_, index) =>
    length === count ? index : Math.floor((((phase + index + 0.5) * 0.6180339887498949) % 1) * count),
  );
}

/** Deals the input to the mappers in equal shares, and predicts what one of them does. */
export class Mappers {
  /** Mappers that get any input. */
  readonly busy: number;
  readonly #records: number;
  readonly #positions: number;
  /** The walk through the matrix, unless the order is random. */
  readonly #tiles: Grid | undefined;
  #draws = 0;

  constructor(
    private readonly rules: JobRules,
    private readonly nnz: number,
    order: CellOrder,
  ) {
    const { grid, input, inputGrid } = rules;
    this.#positions = grid.rows * grid.cols;
    this.#records = input === "cells" ? nnz : inputGrid.blocks;
    this.busy = this.#positions > 0 ? Math.min(rules.mappers, Math.ceil(this.#records)) : 0;
    if (input !== "cells" || order === "rows") this.#tiles = inputGrid;
    else if (order === "cols") this.#tiles = new Grid(grid, { rows: grid.rows, cols: 1 });
  }

  /** Listed cells are dealt exactly, so their flushes need no sampling. */
  get exactFlushes(): number | undefined {
    if (this.rules.input !== "cells" || this.busy === 0) return undefined;
    const cells = Math.ceil(this.nnz);
    const [fewer, withMore] = [Math.floor(cells / this.busy), cells % this.busy];
    const flushesOf = (count: number) => Math.ceil(count / this.rules.capacityCells);
    return withMore * flushesOf(fewer + 1) + (this.busy - withMore) * flushesOf(fewer);
  }

  predict(mapper: number, samples: number): Own {
    const { rules } = this;
    const own = { ...noMapFigures(), peakCells: 0, heldBytes: 0 };
    const [first, end] = [this.#firstRecord(mapper), this.#firstRecord(mapper + 1)];
    if (rules.input === "cells") {
      const stretch = (from: number, cells: number, deviate: number) =>
        this.#stretch({ cells: this.nnz, start: 0, end: this.#positions }, first + from, cells, deviate);
      this.#flushAll(own, end - first, samples, stretch);
      if (rules.engine === "spark") {
        for (const [deviate, share] of this.#deviates(samples)) {
          this.#ship(own, this.#occupancy(stretch(0, end - first, deviate)), share);
        }
      }
      return own;
    }
    const [start, stop] = [startOfTile(rules.inputGrid, first), startOfTile(rules.inputGrid, end)];
    const whole = { cells: (this.nnz * (stop - start)) / this.#positions, start, end: stop };
    if (rules.isBuffered) this.#flushAll(own, whole.cells, samples, (...part) => this.#stretch(whole, ...part));
    else this.#cut(own, this.#occupancy(whole), end - first);
    return own;
  }

  #firstRecord(mapper: number): number {
    return Math.min(this.#records, Math.ceil((mapper * this.#records) / this.busy));
  }

  #flushAll(
    own: Own,
    cells: number,
    samples: number,
    stretch: (from: number, cells: number, deviate: number) => Stretch,
  ): void {
    const { capacityCells } = this.rules;
    const [full, rest] = [Math.floor(cells / capacityCells), cells % capacityCells];
    const chosen = sampled(full, this.#tiles ? samples : 1, this.#draws);
    const flushes = chosen.map((flush) => [flush * capacityCells, capacityCells, full / chosen.length] as const);
    if (rest > 0) flushes.push([cells - rest, rest, 1]);
    for (const [from, count, times] of flushes) {
      for (const [deviate, share] of this.#deviates(samples / flushes.length)) {
        this.#flush(own, this.#occupancy(stretch(from, count, deviate)), count, times * share);
      }
    }
    own.flushes = full + Math.min(1, rest);
    own.peakCells = Math.min(cells, capacityCells);
  }

  #flush(own: Own, occupancy: Occupancy, cells: number, times: number): void {
    if (this.rules.engine === "spark") {
      own.partialBlocks += times * occupancy.occupied;
      own.heldBytes += times * sumOver(occupancy.lots, heldBytes);
      return;
    }
    const asBlocks = oddsOfAtMost(occupancy, this.rules.mostBlocksShipped(cells));
    own.partialBlocks += times * asBlocks * occupancy.occupied;
    this.#ship(own, occupancy, times * asBlocks);
    own.singleCells += times * (1 - asBlocks) * cells;
    own.shuffleBytes += times * (1 - asBlocks) * cells * SINGLE_CELL_BYTES;
  }

  /** Spark's paths without a buffer. */
  #cut(own: Own, { reached, occupied, lots, deviation }: Occupancy, records: number): void {
    const { grid, input, inputGrid, isShuffled } = this.rules;
    const all = [...lots, { ...grid.statsOf(0, 0), blocks: Math.max(0, reached - occupied) }];
    if (isShuffled) this.#ship(own, { reached, occupied: reached, lots: all, deviation }, 1);
    if (input === "rows") {
      own.partialBlocks = reached;
      own.heldBytes = sumOver(all, heldBytes);
      return;
    }
    const down = piecesAlong(grid.rows, grid.height, inputGrid.height);
    own.partialBlocks = (down * piecesAlong(grid.cols, grid.width, inputGrid.width) * records) / inputGrid.blocks;
  }

  #ship(own: Own, { occupied, lots }: Occupancy, times: number): void {
    own.shuffledBlocks += times * occupied;
    own.shuffleBytes += times * sumOver(lots, (piece) => this.rules.pieceBytes(piece));
  }

  /**
   * Where some of a stretch's cells lie: between the cell before them and the cell after. Those two are order
   * statistics, and stray from their means together. That matters where a flush would end just at a block's edge.
   */
  #stretch(whole: Stretch, from: number, cells: number, deviate: number): Stretch {
    const zeros = Math.max(0, whole.end - whole.start - whole.cells);
    const zerosBefore = (rank: number) => {
      const share = rank / (whole.cells + 1);
      // The variance of the negative hypergeometric distribution.
      const variance = (share * (1 - share) * zeros * (zeros + whole.cells + 1)) / (whole.cells + 2);
      return Math.max(0, Math.min(zeros, share * zeros + deviate * Math.sqrt(Math.max(0, variance))));
    };
    const start = Math.round(whole.start + from + zerosBefore(from));
    const end = Math.round(whole.start + from + cells + zerosBefore(from + cells + 1));
    // A position far into a vast matrix is too coarse to add a few cells to.
    return { cells, start, end: Math.max(end, start + Math.ceil(cells), start * (1 + 4 * Number.EPSILON)) };
  }

  #deviates(samples: number): (readonly [deviate: number, share: number])[] {
    const length = this.#tiles ? Math.min(DEVIATES.length, 2 ** Math.floor(Math.log2(Math.max(1, samples)))) : 1;
    return Array.from({ length }, () => [DEVIATES[this.#draws++ % DEVIATES.length] ?? 0, 1 / length]);
  }

  #occupancy({ cells, start, end }: Stretch): Occupancy {
    const { grid } = this.rules;
    return occupancyOf(classesOf(grid, this.#tiles ? spanOf(this.#tiles, start, end) : wholeOf(grid)), cells);
  }
}

/** Into how many pieces the cuts of two block lengths divide an axis. */
function piecesAlong(length: number, side: number, otherSide: number): number {
  let [divisor, rest] = [side, otherSide];
  while (rest > 0) [divisor, rest] = [rest, divisor % rest];
  return Math.ceil(length / side) + Math.ceil(length / otherSide) - Math.ceil((length * divisor) / (side * otherSide));
}
