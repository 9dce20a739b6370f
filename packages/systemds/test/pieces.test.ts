import { ONE_THREAD } from "@plancast/diagnostics";
import { openMatrix } from "@plancast/systemds";
import fc from "fast-check";
import { expect, test } from "vitest";

const index = fc.integer({ min: 1, max: 9 });
const cell = fc
  .tuple(index, index, fc.constantFrom("1", "-2.5", "0", "1.2345678901234567e-3", "NaN"))
  .map((parts) => parts.join(" "));
const line = fc.oneof(
  { arbitrary: cell, weight: 150 },
  { arbitrary: fc.constantFrom("", "% note"), weight: 8 },
  { arbitrary: fc.constantFrom("1 x 2", "10 1 1"), weight: 1 },
);

/** Every cell with its line and mapper, or the error. */
async function readAll(text, chunkBytes, options) {
  const bytes = new TextEncoder().encode(text);
  function* read() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const cells = [];
  const add = ({ rows, cols, values, lines }, mapper) =>
    cells.push(...Array.from(values, (value, at) => [rows[at], cols[at], value, lines[at], mapper]));
  try {
    const findings = await (await openMatrix([{ read }])).read({ add }, options);
    return { cells, findings };
  } catch (error) {
    if (error.name !== "InputError") throw error;
    return { fault: error.diagnostics[0] };
  }
}

test("a matrix that is parsed in pieces gives the cells, lines, mappers and errors of one that is not", async () => {
  const outcomes = new Set();
  let pieces = 0;
  const pool = {
    threads: 2,
    start(tasks, run) {
      pieces += tasks.length;
      return ONE_THREAD.start(tasks, run);
    },
  };
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { minLength: 40, maxLength: 200 }),
      fc.constantFrom("general", "symmetric"),
      fc.constantFrom(0, 0, 0, -3, 2),
      fc.constantFrom("\n", "\r\n"),
      fc.integer({ min: 7, max: 90 }),
      fc.integer({ min: 1, max: 5 }),
      async (lines, symmetry, miscount, lineEnd, chunkBytes, mappers) => {
        const entries = lines.filter((each) => /^\d/.test(each)).length + miscount;
        const text = [`%%MatrixMarket matrix coordinate real ${symmetry}`, `9 9 ${entries}`, ...lines].join(lineEnd);
        const expected = await readAll(text, chunkBytes, { mappers });
        expect(await readAll(text, chunkBytes, { mappers, pool })).toEqual(expected);
        outcomes.add(expected.fault?.code ?? "read");
      },
    ),
  );
  expect(outcomes).toEqual(new Set(["read", "bad-number", "index-out-of-range", "long-file", "short-file"]));
  expect(pieces).toBeGreaterThan(500);
});
