import { placeCells, Reblocker, runReblockTask } from "@plancast/reblock";
import { expect, test } from "vitest";
import { byRows, dealt, drawnCells, firstCells, listed, packed, reassembled, started } from "./builders.js";

/** Runs each task on a posted copy, as another thread would: some when they are started, and some only when needed. */
function poolOf(threads) {
  const kinds = new Set();
  let count = 0;
  const start = (tasks) => {
    const posted = structuredClone(tasks);
    for (const { kind } of tasks) kinds.add(kind);
    const answer = () => structuredClone(posted.map(runReblockTask));
    const early = count++ % 3 === 0 ? undefined : answer();
    return { finish: () => early ?? answer() };
  };
  return { threads, start, kinds };
}

function startedOnThreads(job, inputs, options) {
  const reblocker = new Reblocker({ mappers: inputs.length, ...job }, options);
  for (const [mapper, cells] of inputs.entries()) {
    for (const piece of dealt(cells, 5).map(listed)) {
      const memory = new Float64Array(3 * piece.values.length);
      reblocker.add(piece, mapper, placeCells(piece, reblocker.placement, memory));
    }
  }
  return reblocker;
}

const withZerosAndRepeats = (cells) =>
  cells.map(([row, col, value], at) => (at % 50 === 49 ? [...cells[at - 40].slice(0, 2), at] : [row, col, value % 7]));

test.each([
  { rows: 3000, cols: 2000, nnz: 200_000, blockSize: 300, bufferCells: 70_000 },
  { rows: 9000, cols: 9000, nnz: 120_000, blockSize: 40, bufferCells: 50_000, engine: "mapreduce" },
  { rows: 5e7, cols: 4e7, nnz: 60_000, blockSize: 3, bufferCells: 25_000 },
])("%j gives the same blocks and figures on any number of threads", ({ nnz, ...rest }) => {
  const job = { ...rest, emptyBlocks: false };
  const inputs = dealt(withZerosAndRepeats(drawnCells({ ...job, nnz })), 2);
  const answerOf = (reblocker) => ({
    cells: packed(reassembled([...reblocker.blocks()], { rows: job.blockSize, cols: job.blockSize })),
    count: reblocker.count(),
  });
  const expected = answerOf(started(job, inputs, { duplicates: "last" }));
  expect(expected.count.duplicateCells).toBe(nnz / 50);
  expect(expected.count.storedZeros).toBeGreaterThan(0);
  const pool = poolOf(2);
  expect(answerOf(startedOnThreads(job, inputs, { duplicates: "last", pool }))).toEqual(expected);
  expect(pool.kinds).toEqual(new Set(["buffer", "blocks"]));
});

test("a block too large to share keeps its place among those that are shared", () => {
  const size = { rows: 600, cols: 600 };
  const strip = (top) => firstCells(70_000, 600).map(([row, col]) => [top + row, col, 2]);
  const dense = firstCells(300_000, 600).map(([row, col]) => [600 + row, col, 3]);
  const cells = [...strip(1200), ...dense, ...strip(0)].toReversed();
  const pool = poolOf(3);
  const reblocker = started({ rows: 1800, cols: 600, blockSize: 600 }, [cells], { pool });
  const blocks = [...reblocker.blocks()];
  expect(blocks.map(({ values }) => values.length)).toEqual([70_000, 300_000, 70_000]);
  expect(blocks.every(({ offsets }) => offsets.every((offset, at) => offset === at))).toBe(true);
  expect(packed(reassembled(blocks, size))).toBe(packed(byRows(cells)));
  expect(pool.kinds.size).toBe(2);
});

test("the first duplicate is the one reported, though later blocks are already sorted", () => {
  const stats = { rows: 3000, cols: 3000, nnz: 150_000 };
  const cells = drawnCells(stats);
  const [early, late] = [byRows(cells).find(([, col]) => col <= 1000), byRows(cells).at(-1)];
  const reblocker = started(stats, [[late, ...cells, early]], { pool: poolOf(2) });
  expect(() => reblocker.count()).toThrow(`cell (${early[0]}, ${early[1]}) is given more than once`);
});

test("a job that changes, drops or only counts its cells has no placement", () => {
  const job = { rows: 4, cols: 4, engine: "mapreduce" };
  const unplaced = [
    new Reblocker(job, { transform: (cell) => [cell] }),
    new Reblocker({ ...job, input: "rows" }),
    new Reblocker(job, { countOnly: true }),
  ];
  expect(unplaced.map(({ placement }) => placement)).toEqual([undefined, undefined, undefined]);
});
