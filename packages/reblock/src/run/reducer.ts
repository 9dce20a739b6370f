import type { TaskPool } from "@plancast/diagnostics";
import type { MatrixBlock } from "../data.js";
import type { BlockGrid } from "../grid.js";
import { type DuplicatePolicy, DuplicateResolver } from "./duplicates.js";
import { gatherBlocks } from "./gather.js";
import type { RunCursor } from "./run-cursor.js";
import { BLOCK_HEADER_DOUBLES } from "./sort-cells.js";
import type { CompensatedSum } from "./sum.js";
import type { Tally } from "./tally.js";
import { type PlannedTask, TaskLine } from "./tasks.js";

const NO_CELLS = new Float64Array(0);

/** Merges partial blocks into final blocks, and hands them out one at a time. */
export class Reducer {
  /** The key of the current block. */
  key = -1;
  /** The cells of the blocks so far, before duplicates and zeros were dropped. */
  mergedCells = 0;
  readonly #batches: Iterator<Float64Array>;
  readonly #resolver: DuplicateResolver | undefined;
  #batch: Float64Array = NO_CELLS;
  /** Where in the batch the current block's cells start and end, and where the next block starts. */
  #start = 0;
  #end = 0;
  #next = 0;

  /** `policy` is undefined when only counting. The partial blocks then have counts but no cells. */
  constructor(
    private readonly grid: BlockGrid,
    cursors: readonly RunCursor[],
    policy: DuplicatePolicy | undefined,
    private readonly tally: Tally,
    private readonly sum: CompensatedSum,
    pool: TaskPool,
  ) {
    const batches = gatherBlocks(cursors, tally);
    this.#batches = policy ? new TaskLine(pool).resultsOf(planSorts(batches, grid)) : batches;
    this.#resolver = policy && new DuplicateResolver(policy, grid);
  }

  get duplicateCells(): number {
    return this.#resolver?.duplicateCells ?? 0;
  }

  /** Advances to the next block that has a non-zero. Returns false if there is none. */
  next(): boolean {
    while (this.#next < this.#batch.length || this.#loadBatch()) {
      const batch = this.#batch;
      const key = batch[this.#next] ?? 0;
      let nonZeros = batch[this.#next + 1] ?? 0;
      const cells = batch[this.#next + 2] ?? 0;
      this.mergedCells += cells;
      this.#next += BLOCK_HEADER_DOUBLES;
      if (this.#resolver) {
        this.#start = this.#next;
        this.#next += (2 * cells) | 0;
        this.#end = this.#resolver.resolve(key, batch, this.#start, this.#next);
        this.sum.add(batch, this.#start + 1, this.#end, 2);
        nonZeros = (this.#end - this.#start) / 2;
      }
      if (nonZeros === 0) continue;
      this.tally.recordFinalBlock(key, nonZeros);
      this.key = key;
      return true;
    }
    return false;
  }

  /** A copy of the current block. */
  block(): MatrixBlock {
    const batch = this.#batch;
    const offsets = new Float64Array((this.#end - this.#start) / 2);
    const values = new Float64Array(offsets.length);
    for (let cell = 0, at = this.#start; cell < values.length; cell++) {
      offsets[cell] = batch[at++] ?? 0;
      values[cell] = batch[at++] ?? 0;
    }
    return blockAt(this.grid, this.key, offsets, values);
  }

  #loadBatch(): boolean {
    const { done, value } = this.#batches.next();
    this.#batch = done ? NO_CELLS : value;
    this.#next = 0;
    return !done;
  }
}

function* planSorts(batches: Iterable<Float64Array>, grid: BlockGrid): Generator<PlannedTask, void> {
  const area = grid.heightOf(0) * grid.widthOf(0);
  for (const batch of batches) {
    yield {
      doubles: batch.length,
      create(shared) {
        shared?.set(batch);
        return { kind: "blocks", batch: shared ?? batch, area };
      },
    };
  }
}

export function blockAt(grid: BlockGrid, key: number, offsets = NO_CELLS, values = NO_CELLS): MatrixBlock {
  const { rows, cols } = grid.statsOf(key, 0);
  return { blockRow: grid.blockRowOf(key) + 1, blockCol: grid.blockColOf(key) + 1, rows, cols, offsets, values };
}
