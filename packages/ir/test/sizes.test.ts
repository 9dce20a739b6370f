import { fileBytes, memoryBytes, serializedBytes } from "@plancast/ir";
import { expect, test } from "vitest";
import { blockGrid } from "../src/sizes.js";

// What MatrixBlock.estimateSizeInMemory and estimateSizeOnDisk of SystemDS 3.4.0 answer.
test.each([
  [1000, 1000, 1_000_000, 8_000_152, 8_000_009],
  [1000, 1000, 400_000, 8_000_152, 8_000_009],
  [1000, 1000, 100_000, 1_296_104, 1_204_013],
  [1000, 1000, 1000, 144_104, 16_013],
  [1000, 1000, 10, 9464, 173],
  [1_000_000, 1, 1000, 8_000_152, 12_013],
  [2_000_000, 500_000, 1e9, 12_192_000_104, 12_008_000_017],
  [10_000_000, 1000, 1e10, 80_000_000_152, 80_000_000_009],
  [5, 5, 25, 352, 209],
])("%i x %i with %i non-zeros has SystemDS's sizes", (rows, cols, nnz, inMemory, onDisk) => {
  expect(memoryBytes({ rows, cols, nnz })).toBe(inMemory);
  expect(serializedBytes({ rows, cols, nnz })).toBe(onDisk);
});

test("the turn to dense is where SystemDS's arithmetic puts it", () => {
  expect(serializedBytes({ rows: 5, cols: 3, nnz: 6 })).toBe(13 + 4 * 5 + 12 * 6);
  expect(serializedBytes({ rows: 3, cols: 5, nnz: 6 })).toBe(9 + 8 * 15);
});

test("edge blocks are cut short", () => {
  const stats = { rows: 2500, cols: 1001, nnz: 2500 * 1001 };
  expect(blockGrid(stats, 1000)).toEqual({ blockRows: 3, blockCols: 2, blocks: 6 });
  expect(fileBytes(stats, "binary", 1000)).toBe(8 * stats.nnz + 6 * (16 + 9));
});
