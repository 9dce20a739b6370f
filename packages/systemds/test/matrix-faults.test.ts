import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CLEAN, faultIn, fileOf, market, readFiles, readText } from "./matrix-text.js";

const REAL = "coordinate real general";

test.each([
  ["m.mtx", market(REAL, "3 3 2", "1 1 1", "1 4 1"), {}, "index-out-of-range", 4],
  ["m.mtx", market(REAL, "3 3 1", "0 1 1"), {}, "index-out-of-range", 3],
  ["m.mtx", market(REAL, "3 3 1", "-1 1 1"), {}, "index-out-of-range", 3],
  ["m.mtx", market(REAL, "3 3 1", "4294967297 1 1"), {}, "index-out-of-range", 3],
  ["m.mtx", market(REAL, "3 3 3", "1 1 1", "2 2 1"), {}, "short-file", 4],
  ["m.mtx", market(REAL, "3 3 1", "1 1 1", "2 2 1"), {}, "long-file", 4],
  ["m.mtx", market(REAL, "3 3 2", "1 1 1", "2 2"), {}, "bad-line", 4],
  ["m.mtx", market(REAL, "3 3 1", "1 1 1 1"), {}, "bad-line", 3],
  ["m.mtx", market(REAL, "3 3 1", "1.5 1 1"), {}, "bad-number", 3],
  ...["1.2.3", "1e", "e5", "-", "0x10", "12abc", "1e999", "1_000", "5%"].map((value) => [
    "m.mtx",
    market(REAL, "3 3 2", "1 1 1", `2 2 ${value}`),
    {},
    "bad-number",
    4,
  ]),
  ["m.mtx", market("coordinate integer general", "3 3 1", "1 1 1.5"), {}, "bad-number", 3],
  ["m.mtx", market("coordinate real skew-symmetric", "3 3 1", "2 2 1"), {}, "bad-line", 3],
  ["m.mtx", market("coordinate real symmetric", "3 4 0"), {}, "bad-header", 2],
  ["m.mtx", market("coordinate complex general", "3 3 0"), {}, "bad-header", 1],
  ["m.mtx", market(REAL, "3 3"), {}, "bad-header", 2],
  ["m.mtx", market(REAL), {}, "bad-header", 1],
  ["m.mtx", market(REAL, "3 3 0"), { rows: 4 }, "wrong-size", 2],
  ["m.mtx", market(REAL, "3 3 0"), { format: "text" }, "wrong-format", 1],
  ["m.mtx", market("array real general", "2 2", "1", "2", "3"), {}, "short-file", 5],
  ["m.mtx", market("array real general", "2 2", "1 2", "3 4"), {}, "bad-line", 3],
  ["m.mtx", "3 3 1\n1 1 1\n", {}, "bad-header", 1],
  ["data", "3 3 2\n1 1 1\n2 2 1\n", {}, "bad-header", 1],
  ["data", "1\t1\t5\n2\t2\t6\n", {}, "ambiguous-format", 1],
  ["m.ijv", "1 1 1\n\n3 1 1\n", { rows: 2, cols: 2 }, "index-out-of-range", 3],
  ["m.ijv", "1 1 1\n2 2 1\n", { rows: 2, cols: 2, nnz: 3 }, "short-file", 2],
  ["m.ijv", "1 1 x\n2 2 1\n", {}, "bad-number", 1],
  ["m.ijv", "1;1;1\n1;;2;3\n", {}, "bad-line", 2],
  ["m.csv", "1,2\r\n3,x\r\n", {}, "bad-number", 2],
  ["m.csv", "l,2\n3,4\n", {}, "bad-number", 1],
  ["m.csv", "1x\n3\n", {}, "bad-number", 1],
  ["m.csv", "name,size\nann,2\nbob,4\n", {}, "bad-number", 2],
  ["m.csv", "1,2\n#N/A,4\n", {}, "bad-number", 2],
  ["m.csv", "NA,NA\n3,4\n", {}, "bad-number", 1],
  ["m.csv", "1,2\n3,4\nTotal,6\n", {}, "bad-number", 3],
  ["m.csv", 'a,b\n1,"2\n', {}, "bad-number", 2],
  ["m.csv", "a,b\n1,2\n", { header: false }, "bad-number", 1],
  ["m.csv", "1,2\n3,\n", { fill: false }, "bad-number", 2],
  ["m.csv", "1,2\n3\n", {}, "bad-line", 2],
  ["m.csv", "1,2\n3,4,5\n", {}, "bad-line", 2],
  ["m.csv", "1,2\n3,4\n", { cols: 3 }, "bad-line", 1],
  ["m.csv", "1,2\n3,4\n", { rows: 3 }, "short-file", 2],
  ["m.csv", "1,2\n3,4\n", { rows: 1 }, "long-file", 2],
  ["m.csv", "1;2\n3;4\n", { separator: "," }, "wrong-separator", 1],
  ["m.csv", "1;2\n1,234;4\n", {}, "ambiguous-number", 2],
  ["m.csv", "1;2\n1.234;4\n", {}, "ambiguous-number", 2],
  ["m.csv", "1,5;2\n1.5;4\n", {}, "bad-number", 2],
  ["m.csv", "just words\n", {}, "no-data", 1],
  ["data", '{"rows": 3}', {}, "unknown-format", 1],
  ["m.csv", "", {}, "no-data", undefined],
  ["m.csv", "PK\x03\x04 a spreadsheet", {}, "unknown-format", undefined],
  ["m.csv", gzipSync(CLEAN["m.csv"]).subarray(0, -6), {}, "damaged-file", undefined],
  ["m.csv", gzipSync(CLEAN["m.csv"], { level: 0 }).fill("7", 15, 16), {}, "damaged-file", undefined],
  ["m.libsvm", "1 1:1\n1 0:1\n", {}, "index-out-of-range", 2],
  ["m.libsvm", "1 1:1\n1 3:1\n", { cols: 3 }, "index-out-of-range", 2],
  ["m.libsvm", "1 1:1\n1 2:\n", {}, "bad-line", 2],
  ["m.libsvm", "1 1:1\n2:1\n", {}, "bad-line", 2],
  ["m.libsvm", "yes 1:1\n1 2:1\n", {}, "bad-number", 1],
  ["m.libsvm", "1 1:1\n", { rows: 2 }, "short-file", 1],
])("%s %j with %j is refused as %s at line %s", async (file, contents, hints, code, line) => {
  const fault = await faultIn(readText(contents, file, hints));
  expect([fault.code, fault.file, fault.line]).toEqual([code, file, line]);
  expect(fault.fix).toMatch(/\w/);
});

test("a fault far into a file has its line", async () => {
  const text = `${"1 1 1\r\n".repeat(30_000)}1 1 one\r\n`;
  expect((await faultIn(readFiles([fileOf(text, "m.ijv", 4099)]))).line).toBe(30_001);
});

describe("faults of SystemDS's readers", () => {
  test("the line after a comment is not dropped", async () => {
    const text = market(REAL, "2 2 2", "1 1 1", "% between", "2 2 2");
    expect((await readText(text)).table).toEqual([
      [1, 0],
      [0, 2],
    ]);
  });

  test("a cell past the edge is not stored inside the block", async () => {
    expect((await faultIn(readText("1 4 1\n", "m.ijv", { rows: 3, cols: 3 }))).code).toBe("index-out-of-range");
  });
});
