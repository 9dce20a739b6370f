import { reblock, reblockReportSchema } from "@plancast/sdk";
import { expect, test } from "vitest";
import { exampleText } from "../../../vitest.helpers.js";

const BAND = { file: "band.mtx", text: exampleText("matrices/band.mtx") };
const CSV = { file: "m.csv", text: "a;b\n1;0\n3;4\n" };
const TWICE = { file: "m.ijv", text: "1 1 5\n2 2 1\n\n1 1 2\n" };
const mtd = (fields) => ({ text: JSON.stringify(fields) });
const codesOf = (entries) => entries.map(({ code }) => code);

test("a count has the matrix's figures, in a report that fits its schema", async () => {
  const report = await reblock({ matrix: BAND, blockSize: 10, mappers: 3, sweep: true });
  // 120 on the diagonal, and twice 119, 108 and 17 beside it.
  const nnz = 120 + 2 * (119 + 108 + 17);
  const sum = 4 * 120 + 2 * (-119 - 54 + 17 / 4);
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

test("duplicates are never resolved in silence", async () => {
  const report = await reblock({ matrix: TWICE, duplicates: "sum" });
  expect(report).toMatchObject({ nnz: 2, sum: 8, duplicateCells: 1, diagnostics: [{ code: "duplicate-cells" }] });
});

test("the .mtd that is written gives the same report, and what SystemDS would refuse is named", async () => {
  let text = "";
  const writeMtd = async (own) => {
    text = own;
  };
  const report = await reblock({ matrix: CSV }, { writeMtd });
  expect(await reblock({ matrix: CSV, mtd: { text } })).toEqual({ ...report, diagnostics: [] });
  const { diagnostics } = await reblock({ matrix: { file: "m.ijv", text: "1\t1\t1\n" } }, { writeMtd });
  expect(diagnostics).toMatchObject([{ code: "not-for-systemds", message: expect.stringMatching(/separators/) }]);
});

test("an .mtd with another nnz, and cells that are not finite, are warned of", async () => {
  const report = await reblock({ matrix: { text: "1,NaN\n" }, mtd: mtd({ nnz: 1 }) });
  expect([report.sum, ...codesOf(report.diagnostics)]).toEqual([null, "non-finite", "wrong-nnz"]);
});

test("a buffer that Spark would not use gets a note that names the option", async () => {
  const { diagnostics } = await reblock({ matrix: { text: "1,2\n" }, buffer: 10 });
  expect(diagnostics).toMatchObject([{ code: "no-buffer", message: expect.stringContaining("`buffer`") }]);
});

test("a request cannot pass for a list of streamed files", async () => {
  await expect(reblock({ matrix: [{ read: "/etc/passwd" }] })).rejects.toThrow(/`matrix` cannot be/);
});
