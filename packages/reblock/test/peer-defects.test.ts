// Faults of SystemML's and SystemDS's reblocks. Those of their readers are in the tests of @plancast/systemds.
import { predictReblock, Reblocker } from "@plancast/reblock";
import { describe, expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { countOf, firstCells, keysOf, started } from "./builders.js";

describe.each(["spark", "mapreduce"])("on %s", (engine) => {
  test.each([
    ["a small empty block at the edge is not lost", { rows: 3, cols: 1 }, firstCells(2, 1)],
    ["an empty block is not lost when exactly its cells are zero", { rows: 4, cols: 2 }, firstCells(4, 2)],
  ])("%s", (_, size, cells) => {
    const job = { ...size, blockSize: 2, engine };
    const reblocker = started(job, [cells]);
    expect(keysOf(reblocker.blocks())).toEqual(["1,1", "2,1"]);
    expect([reblocker.count().markers, predictReblock({ ...job, nnz: cells.length }).markers]).toEqual([2, 2]);
  });

  test("more than 2^63 cells do not wrap, so the empty blocks are still sent", () => {
    const job = { rows: 3.1e9, cols: 3.1e9, engine };
    const expected = { blocks: 9.61e12, markers: 9.61e12 };
    expect(countOf(job, [[[3.1e9, 3.1e9]]])).toMatchObject({ ...expected, forms: { empty: 9.61e12 - 1 } });
    expect(predictReblock({ ...job, nnz: 1 })).toMatchObject(expected);
  });

  test("a length past 2^31 is clipped to the block, not narrowed", () => {
    const job = { rows: 3e9 + 5, cols: 1, engine, emptyBlocks: false };
    const blocks = [
      ...started(job, [
        [
          [1, 1],
          [2, 1],
          [3e9 + 4, 1],
          [3e9 + 5, 1],
        ],
      ]).blocks(),
    ];
    expect(blocks.map(({ blockRow, rows, offsets }) => [blockRow, rows, [...offsets]])).toEqual([
      [1, 1000, [0, 1]],
      [3_000_001, 5, [3, 4]],
    ]);
  });

  test("a cell and its mirror do not overrun the buffer", () => {
    const reblocker = started({ rows: 99, cols: 99, bufferCells: 16, engine }, [[[1, 1]]]);
    for (let row = 2; row <= 9; row++) reblocker.add({ rows: [row, 1], cols: [1, row], values: [1, 1] });
    expect(reblocker.count()).toMatchObject({ nnz: 17, flushes: 2, peakBufferBytes: 16 * 24 });
  });

  test.each([
    [1, 4],
    [4, 1],
    [0, 1],
    [1.5, 1],
    [Number.NaN, 1],
  ])("cell (%d, %d) of 3 x 3 is refused, not stored", (row, col) => {
    expect(faultOf(() => countOf({ rows: 3, cols: 3, engine }, [[[row, col]]])).code).toBe("index-out-of-range");
  });

  test("an empty input block, or a missing one, still gives its blocks", () => {
    const empty = { rows: 4, cols: 4, offsets: [], values: [] };
    const run = (blockRows) => {
      const reblocker = new Reblocker({ rows: 8, cols: 4, blockSize: 3, input: { blockSize: 4 }, engine });
      for (const blockRow of blockRows) reblocker.addBlock({ ...empty, blockRow, blockCol: 1 });
      expect(keysOf(reblocker.blocks())).toEqual(["1,1", "1,2", "2,1", "2,2", "3,1", "3,2"]);
      return reblocker.count();
    };
    expect(run([1, 2])).toMatchObject(
      engine === "spark" ? { partialBlocks: 8, shuffledBlocks: 6, markers: 0 } : { markers: 6 },
    );
    expect(run([1]).markers).toBe(6);
  });
});

test("a mapper without records still sends its markers", () => {
  const reblocker = started({ rows: 4, cols: 2, blockSize: 2, engine: "mapreduce" }, [[[1, 1]], []]);
  expect(keysOf(reblocker.blocks())).toEqual(["1,1", "2,1"]);
  expect(reblocker.count().perMapper[1]).toMatchObject({ cells: 0, flushes: 0, markers: 1, shuffleBytes: 34 });
});
