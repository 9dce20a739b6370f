import { ONE_THREAD } from "@plancast/diagnostics";
import { matrixFileOf, openMatrix, reblockMatrix, runMatrixTask } from "@plancast/systemds";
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
      fc.constantFrom("general", "general", "symmetric", "symmetric", "skew-symmetric"),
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
  expect(outcomes).toEqual(
    new Set(["read", "bad-line", "bad-number", "index-out-of-range", "long-file", "short-file"]),
  );
  expect(pieces).toBeGreaterThan(500);
});

/** Answers each task on a posted copy, as another thread would. */
function postingPool() {
  const kinds = new Set();
  const start = (tasks) => {
    for (const { kind } of tasks) kinds.add(kind);
    const results = structuredClone(structuredClone(tasks).map(runMatrixTask));
    return { finish: () => results };
  };
  return { threads: 2, start, kinds };
}

async function reblocked(file, settings, pool) {
  let bytes = "";
  const writeOutput = async (chunks) => {
    bytes = Buffer.concat([...chunks]).toString("base64");
  };
  return { ...(await reblockMatrix([file], settings, { writeOutput, pool })), bytes };
}

test.each([
  ["real general", 200_000, (at) => `${1 + (at % 701)} ${1 + (at % 997)} ${at % 13}.25`],
  // These lines are as short as any, so a piece has the most cells that it can.
  ["pattern symmetric", 400_000, (at) => `${2 + (at % 8)} 1`],
])("a %s matrix is mapped, flushed and merged on other threads, to the same bytes", async (banner, count, lineOf) => {
  const lines = Array.from({ length: count }, (_, at) => lineOf(at));
  const text = `%%MatrixMarket matrix coordinate ${banner}\n997 997 ${count}\n${lines.join("\n")}`;
  const bytes = Buffer.from(text);
  const file = { read: () => [bytes.subarray(0, 100), bytes.subarray(100)] };
  const settings = { blockSize: banner === "real general" ? 100 : 2, buffer: 300_000, mappers: 2, duplicates: "sum" };
  const pool = postingPool();
  const job = { ...settings, emptyBlocks: false };
  expect(await reblocked(file, job, pool)).toEqual(await reblocked(matrixFileOf(bytes), job));
  expect(pool.kinds).toEqual(new Set(["piece", "buffer", "blocks"]));
});
