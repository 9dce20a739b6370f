import { Reblocker } from "@plancast/reblock";

export const listed = (cells) => ({
  rows: cells.map(([row]) => row),
  cols: cells.map(([, col]) => col),
  values: cells.map(([, , value = 1]) => value),
});

/** `inputs` has the cells of each mapper, as [row, col, value]. */
export function started(job, inputs, options) {
  const reblocker = new Reblocker({ mappers: inputs.length, ...job }, options);
  for (const [mapper, cells] of inputs.entries()) reblocker.add(listed(cells), mapper);
  return reblocker;
}

export const countOf = (job, inputs, options) => started(job, inputs, options).count();
export const keysOf = (blocks) => [...blocks].map(({ blockRow, blockCol }) => `${blockRow},${blockCol}`);

/** The cells of these blocks, by rows of the matrix. */
export function reassembled(blocks, { rows: height, cols: width }) {
  const cells = blocks.flatMap(({ blockRow, blockCol, cols, offsets, values }) =>
    Array.from(offsets, (offset, index) => [
      (blockRow - 1) * height + Math.floor(offset / cols) + 1,
      (blockCol - 1) * width + (offset % cols) + 1,
      values[index],
    ]),
  );
  return byRows(cells);
}

/** The exact bits of many cells as one string, which is much faster to compare than nested arrays. */
export function packed(cells) {
  const numbers = new Float64Array(3 * cells.length);
  for (let index = 0; index < numbers.length; index++) numbers[index] = cells[Math.floor(index / 3)][index % 3];
  return Buffer.from(numbers.buffer).toString("base64");
}

export const byRows = (cells) => cells.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);

/** The first `count` cells of a matrix `cols` wide. */
export const firstCells = (count, cols) =>
  Array.from({ length: count }, (_, index) => [Math.floor(index / cols) + 1, (index % cols) + 1]);

/** Distinct cells, drawn uniformly and in random order. */
export function drawnCells({ rows, cols, nnz }, seed = 12345) {
  let state = seed;
  const below = (bound) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * bound);
  };
  const drawn = new Set();
  while (drawn.size < nnz) drawn.add(below(rows) * cols + below(cols));
  return [...drawn].map((cell) => [Math.floor(cell / cols) + 1, (cell % cols) + 1, 1 + (cell % 7)]);
}

/** Equal runs, as the readers divide them among mappers. */
export const dealt = (items, mappers) =>
  Array.from({ length: mappers }, (_, mapper) =>
    items.slice(Math.ceil((mapper * items.length) / mappers), Math.ceil(((mapper + 1) * items.length) / mappers)),
  );
