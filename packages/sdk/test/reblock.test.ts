import { gzipSync } from "node:zlib";
import { reblock, reblockReportSchema } from "@plancast/sdk";
import { expect, test } from "vitest";
import { exampleText } from "../../../vitest.helpers.js";

const BAND = { file: "band.mtx", text: exampleText("matrices/band.mtx") };
const CSV = { file: "m.csv", text: "a;b\n1;0\n3;4\n" };
const TWICE = { file: "m.ijv", text: "1 1 5\n2 2 1\n\n1 1 2\n" };
const mtd = (fields) => ({ text: JSON.stringify(fields) });
const codesOf = (entries) => entries.map(({ code }) => code);

async function written(request) {
  const files = {};
  const report = await reblock(request, {
    async writeOutput(chunks, metadata) {
      files.bytes = Buffer.concat([...chunks]);
      files.mtd = metadata();
    },
  });
  return { report, ...files };
}

test("a count has the matrix's figures, in a report that fits its schema", async () => {
  const report = await reblock({ matrix: BAND, blockSize: 10, mappers: 3, sweep: true });
  // 120 on the diagonal, and twice 119, 108 and 17 beside it.
  const [nnz, sum] = [120 + 2 * (119 + 108 + 17), 4 * 120 + 2 * (-119 - 54 + 17 / 4)];
  expect(reblockReportSchema.parse(report)).toMatchObject({
    basis: "counted",
    rows: 120,
    nnz,
    sum,
    storedZeros: 4,
    blocks: 144,
  });
});

test("a prediction states that it takes the non-zeros for uniform, and what else it guessed", async () => {
  const report = reblockReportSchema.parse(await reblock({ rows: 3000, cols: 2000, sweep: true }));
  expect(report).toMatchObject({ basis: "predicted", nnz: 6e6, blocks: 6, forms: { dense: 6 } });
  expect(report.assumptions.map(({ kind }) => kind)).toEqual(["uniform", "format", "dense", "order", "mappers"]);
  const told = await reblock({
    mtd: mtd({ rows: 3000, cols: 2000, format: "mm" }),
    sparsity: 0.5,
    order: "cols",
    mappers: 2,
  });
  expect([told.nnz, ...told.assumptions.map(({ kind }) => kind)]).toEqual([3e6, "uniform"]);
});

test("there is a mapper for each 128 MiB, but one for a gzipped file", async () => {
  const large = (contents) => [{ file: "m.csv", bytes: 2 ** 28 + 1, read: () => [Buffer.from(contents)] }];
  expect((await reblock({ matrix: large(CSV.text) })).mappers).toBe(3);
  expect((await reblock({ matrix: large(gzipSync(CSV.text)) })).mappers).toBe(1);
});

test("the output does not depend on the engine, the buffer or the mappers, and reads back", async () => {
  const { report, bytes, mtd: text } = await written({ matrix: BAND, blockSize: 25 });
  expect(JSON.parse(text)).toMatchObject({ rows: 120, nnz: report.nnz, format: "binary", rows_in_block: 25 });
  expect(bytes.length).toBe(126 + 8 * report.blocks + report.finalBytes);
  expect((await written({ matrix: BAND, blockSize: 25, engine: "mapreduce", buffer: 3, mappers: 7 })).bytes).toEqual(
    bytes,
  );
  const again = await written({ matrix: [{ read: () => [bytes] }], mtd: { text }, blockSize: 7 });
  expect(again.bytes).toEqual((await written({ matrix: BAND, blockSize: 7 })).bytes);
});

test("LIBSVM's rows without features still give their empty blocks", async () => {
  const { report, bytes } = await written({ matrix: { text: "1 3:1\n0\n0\n0\n" }, blockSize: 2 });
  expect(report).toMatchObject({ cols: 4, markers: 4, forms: { empty: 3 } });
  expect(bytes.length).toBe(126 + 4 * (8 + 16 + 9) + 2 * 2 * 8);
});

test("a duplicate is an error that names both lines, and is never settled in silence", async () => {
  await expect(reblock({ matrix: TWICE })).rejects.toThrow("m.ijv:4: error: cell (1, 1) is a duplicate, of line 1");
  const report = await reblock({ matrix: TWICE, duplicates: "sum" });
  expect(report).toMatchObject({ nnz: 2, sum: 8, duplicateCells: 1, diagnostics: [{ code: "duplicate-cells" }] });
});

test("each point of a sweep is what a run with its sizes gives", async () => {
  for (const request of [
    { matrix: BAND, engine: "mapreduce" },
    { matrix: TWICE, duplicates: "last" },
    { rows: 500, cols: 90, nnz: 999 },
  ]) {
    const { sweep } = await reblock({ ...request, mappers: 2, sweepBlockSizes: [1, 30], sweepBuffers: [2, 100] });
    expect(sweep.points.length).toBe(4);
    for (const { blockSize, bufferCells, ...figures } of sweep.points) {
      expect(await reblock({ ...request, mappers: 2, blockSize, buffer: bufferCells })).toMatchObject(figures);
    }
  }
});

test("the .mtd that is written describes the file, and what SystemDS would refuse is named", async () => {
  let text = "";
  const writeMtd = async (own) => {
    text = own;
  };
  const report = await reblock({ matrix: CSV }, { writeMtd });
  expect(JSON.parse(text)).toEqual({
    data_type: "matrix",
    value_type: "double",
    rows: 2,
    cols: 2,
    nnz: 3,
    format: "csv",
    header: true,
    sep: ";",
  });
  expect(await reblock({ matrix: CSV, mtd: { text } })).toEqual({ ...report, diagnostics: [] });
  const { diagnostics } = await reblock({ matrix: { file: "m.ijv", text: "1\t1\t1\n" } }, { writeMtd });
  expect(diagnostics).toMatchObject([{ code: "not-for-systemds", message: expect.stringMatching(/separators/) }]);
});

test("an .mtd with another nnz, and cells that are not finite, are warned of", async () => {
  const report = await reblock({ matrix: { text: "1,NaN\n" }, mtd: mtd({ nnz: 1 }) });
  expect([report.sum, ...codesOf(report.diagnostics)]).toEqual([null, "non-finite", "wrong-nnz"]);
});

test.each([
  [{ matrix: BAND, order: "rows" }, "--order"],
  [{ matrix: BAND, nnz: 5 }, "--nnz"],
  [{ matrix: BAND, header: true }, "--header"],
  [{ matrix: BAND, zeroBased: true }, "--zero-based"],
  [{ matrix: CSV, inputBlockSize: 5 }, "--input-block-size"],
  [{ matrix: CSV, sweepBuffers: [5] }, "--sweep-buffers"],
  [{ rows: 5, cols: 5, duplicates: "sum" }, "--duplicates"],
  [{ rows: 5, cols: 5, format: "csv", order: "random" }, "--order"],
  [{ rows: 5, cols: 5, nnz: 1, sparsity: 0.5 }, "--sparsity"],
])("case %#: a flag that does not apply is refused", async (request, flag) => {
  await expect(reblock(request)).rejects.toThrow(`${flag} does not apply`);
});

test.each([
  [{ matrix: BAND, engine: "mapreduce", blockSize: { rows: 10, cols: 20 } }, /only square blocks/],
  [{ rows: 5, cols: 5 }, /no data file/],
  [{ matrix: { text: "1 1 1\n" }, rows: 3.1e9, cols: 3.1e9 }, /past the limit/],
])("case %#: output that cannot be had is refused", async (request, message) => {
  await expect(written(request)).rejects.toThrow(message);
});

test.each([
  [{}, /no matrix/],
  [{ mtd: mtd({ format: "csv" }) }, /both rows and cols/],
  [{ rows: 2, cols: 2, nnz: 5 }, /cannot have 5/],
  [{ matrix: [{ read: "/etc/passwd" }] }, /"matrix" cannot be/],
])("the request %j is refused", async (request, message) => {
  await expect(reblock(request)).rejects.toThrow(message);
});
