import { gzipSync } from "node:zlib";
import { matrixFileOf, reblockMatrix } from "@plancast/systemds";
import { expect, test } from "vitest";
import { exampleText } from "../../../vitest.helpers.js";

const filesOf = (contents, file) => [matrixFileOf(Buffer.from(contents), file)];
const BAND = filesOf(exampleText("matrices/band.mtx"), "band.mtx");
const CSV_TEXT = "a;b\n1;0\n3;4\n";
const CSV = filesOf(CSV_TEXT, "m.csv");
const TWICE = filesOf("1 1 5\n2 2 1\n\n1 1 2\n", "m.ijv");

async function write(files, settings) {
  const output = {};
  const result = await reblockMatrix(files, settings, {
    async writeOutput(chunks, metadata) {
      output.bytes = Buffer.concat([...chunks]);
      output.hex = output.bytes.toString("hex");
      output.mtd = metadata();
    },
  });
  return { ...result, ...output };
}

test("there is a mapper for each 128 MiB, but one for a gzipped file", async () => {
  const large = (contents) => [{ file: "m.csv", bytes: 2 ** 28 + 1, read: () => [Buffer.from(contents)] }];
  expect((await reblockMatrix(large(CSV_TEXT))).job.mappers).toBe(3);
  expect((await reblockMatrix(large(gzipSync(CSV_TEXT)))).job.mappers).toBe(1);
});

test("the output does not depend on the engine, the buffer or the mappers, and reads back", async () => {
  const { matrix, figures, bytes, hex, mtd } = await write(BAND, { blockSize: 25 });
  expect(JSON.parse(mtd)).toMatchObject({ rows: 120, nnz: matrix.nnz, format: "binary", rows_in_block: 25 });
  expect(bytes.length).toBe(126 + 8 * figures.blocks + figures.finalBytes);
  expect((await write(BAND, { blockSize: 25, engine: "mapreduce", buffer: 3, mappers: 7 })).hex).toBe(hex);
  const again = await write([{ read: () => [bytes] }], { mtd: { text: mtd }, blockSize: 7 });
  expect(again.hex).toBe((await write(BAND, { blockSize: 7 })).hex);
});

test("LIBSVM's rows without features still give their empty blocks", async () => {
  const result = await write(filesOf("1 3:1\n0\n0\n0\n"), { blockSize: 2 });
  expect(result).toMatchObject({ matrix: { cols: 4 }, figures: { markers: 4, forms: { empty: 3 } } });
  expect(result.bytes.length).toBe(126 + 4 * (8 + 16 + 9) + 2 * 2 * 8);
});

test("a duplicate is an error that names both lines", async () => {
  await expect(reblockMatrix(TWICE)).rejects.toThrow("m.ijv:4: error: cell (1, 1) is a duplicate, of line 1");
});

test.each([
  [BAND, { engine: "mapreduce" }],
  [TWICE, { duplicates: "last" }],
  [undefined, { rows: 500, cols: 90, nnz: 120 }],
])("case %#: each point of a sweep is what a run with its sizes gives", async (files, given) => {
  const settings = { ...given, mappers: 2 };
  const { sweep } = await reblockMatrix(files, { ...settings, sweepBlockSizes: [1, 30], sweepBuffers: [2, 100] });
  expect(sweep.points.length).toBe(4);
  for (const { blockSize, bufferCells, ...figures } of sweep.points)
    expect((await reblockMatrix(files, { ...settings, blockSize, buffer: bufferCells })).figures).toEqual(figures);
});

test("the .mtd that is written describes the file", async () => {
  const texts = [];
  await reblockMatrix(CSV, {}, { writeMtd: async (text) => void texts.push(text) });
  expect(texts.map((text) => JSON.parse(text))).toEqual([
    { data_type: "matrix", value_type: "double", rows: 2, cols: 2, nnz: 3, format: "csv", header: true, sep: ";" },
  ]);
});

test.each([
  ["order", BAND, { order: "rows" }],
  ["nnz", BAND, { nnz: 5 }],
  ["header", BAND, { header: true }],
  ["zeroBased", BAND, { zeroBased: true }],
  ["inputBlockSize", CSV, { inputBlockSize: 5 }],
  ["sweepBuffers", CSV, { sweepBuffers: [5] }],
  ["duplicates", undefined, { rows: 5, cols: 5, duplicates: "sum" }],
  ["order", undefined, { rows: 5, cols: 5, format: "csv", order: "random" }],
  ["sparsity", undefined, { rows: 5, cols: 5, nnz: 1, sparsity: 0.5 }],
])("case %#: %s is refused where it does not apply", async (option, files, settings) => {
  await expect(reblockMatrix(files, settings)).rejects.toThrow(`\`${option}\` does not apply`);
});

test.each([
  [BAND, { engine: "mapreduce", blockSize: { rows: 10, cols: 20 } }, /only square blocks/],
  [undefined, { rows: 5, cols: 5 }, /no data file/],
  [filesOf("1 1 1\n"), { rows: 3.1e9, cols: 3.1e9 }, /past the limit/],
])("case %#: output that cannot be written is refused", async (files, settings, message) => {
  await expect(write(files, settings)).rejects.toThrow(message);
});

test.each([
  [{}, /no matrix/],
  [{ mtd: { text: '{"format": "csv"}' } }, /both rows and cols/],
  [{ rows: 2, cols: 2, nnz: 5 }, /cannot have 5/],
])("a prediction from %j is refused", async (settings, message) => {
  await expect(reblockMatrix(undefined, settings)).rejects.toThrow(message);
});

test("a file whose chunks overwrite each other reads like any other", async () => {
  const { bytes, hex, mtd } = await write(BAND, { blockSize: 25 });
  const text = exampleText("matrices/band.mtx");
  for (const contents of [Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le"), gzipSync(text), bytes]) {
    function* read() {
      const chunk = Buffer.alloc(37);
      for (let at = 0; at < contents.length; at += 37) yield chunk.subarray(0, contents.copy(chunk, 0, at));
    }
    const settings = contents === bytes ? { mtd: { text: mtd } } : {};
    expect((await write([{ read }], { ...settings, blockSize: 25 })).hex).toBe(hex);
  }
});
