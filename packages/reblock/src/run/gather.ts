import { refuse } from "../job.js";
import { DoubleList } from "./doubles.js";
import { type RunCursor, smallestKey } from "./run-cursor.js";
import { BLOCK_HEADER_DOUBLES } from "./sort-cells.js";
import type { Tally } from "./tally.js";
import { TASK_DOUBLES } from "./tasks.js";

/** A block is assembled in memory, and its record in a file must stay below 2 GiB. */
const MAX_BLOCK_CELLS = 50_000_000;

/** Brings the partial blocks of each block together. Yields batches of blocks, each overwritten by the next. */
export function* gatherBlocks(cursors: readonly RunCursor[], tally: Tally): Generator<Float64Array, void> {
  const batch = new DoubleList();
  while (smallestKey(cursors) < Number.POSITIVE_INFINITY) {
    fillBatch(cursors, tally, batch);
    yield batch.array.subarray(0, batch.length);
  }
}

function fillBatch(cursors: readonly RunCursor[], tally: Tally, batch: DoubleList): void {
  batch.length = 0;
  while (batch.length < TASK_DOUBLES) {
    const key = smallestKey(cursors);
    if (key === Number.POSITIVE_INFINITY) break;
    gatherBlock(key, cursors, tally, batch);
  }
}

/** The cursors are in input order, so the cells are too, and the partial blocks of one mapper are consecutive. */
function gatherBlock(key: number, cursors: readonly RunCursor[], tally: Tally, batch: DoubleList): void {
  const header = batch.length;
  batch.reserve(BLOCK_HEADER_DOUBLES);
  batch.length += BLOCK_HEADER_DOUBLES;
  let mapper = -1;
  let mapperNonZeros = 0;
  let nonZeros = 0;
  let cells = 0;
  for (const cursor of cursors) {
    while (cursor.key === key) {
      if (cursor.mapper !== mapper) {
        if (mapper >= 0) tally.recordMapperTotal(mapper, key, mapperNonZeros);
        mapper = cursor.mapper;
        mapperNonZeros = 0;
      }
      mapperNonZeros += cursor.nonZeros;
      nonZeros += cursor.nonZeros;
      cells += cursor.cells;
      if (cells > MAX_BLOCK_CELLS && cursor.keepsCells)
        refuse(`a block may hold at most ${MAX_BLOCK_CELLS} cells`, "give a smaller block size", "block-too-large");
      cursor.moveTo(batch);
    }
  }
  tally.recordMapperTotal(mapper, key, mapperNonZeros);
  batch.array[header] = key;
  batch.array[header + 1] = nonZeros;
  batch.array[header + 2] = cells;
}
