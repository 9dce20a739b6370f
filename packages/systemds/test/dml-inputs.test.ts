import { allInstructions } from "@plancast/ir";
import { parseDml } from "@plancast/systemds";
import { expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { mtd, printed, read } from "./dml-text.js";

const market = (symmetry, size) =>
  `%%MatrixMarket matrix coordinate real ${symmetry}\r\n% note\r\n\r\n${size}\r\n1 1 1`;

function inputOf(call, files, options) {
  const { plan, diagnostics } = read(`X = ${call}\nprint(X)`, files, options);
  const { params, outputs } = allInstructions(plan).find(({ op }) => op === "read");
  const { name, ...declared } = outputs[0];
  return { ...declared, format: params.format, notes: diagnostics.map(({ code }) => code) };
}

test.each([
  ['read("x")', { "x.mtd": mtd(9, 4, { nnz: 5 }) }, { rows: 9, cols: 4, nnz: 5, format: "binary" }],
  ['read("x", rows=3 * 3, cols=4, format="CSV")', {}, { rows: 9, cols: 4, format: "csv" }],
  ['read("x", cols=4)', { "x.mtd": '{"rows": 9, "format": "text",}' }, { rows: 9, cols: 4, format: "text" }],
  ['read("x")', { "x.mtd": mtd(9, 4, { data_type: "frame" }) }, { kind: "frame", rows: 9, cols: 4, format: "binary" }],
  ['read("x")', { "x.mtd": mtd(9, 4, { format: "libsvm" }) }, { rows: 9, cols: 5, format: "libsvm" }],
  ['read("x")', { x: market("general", "9 4 6") }, { rows: 9, cols: 4, nnz: 6, format: "mm" }],
  ['read("x", format="mm")', { x: market("symmetric", "9 9 20") }, { rows: 9, cols: 9, nnz: 31, format: "mm" }],
  ['read("x.CSV.gz")', {}, { format: "csv", notes: ["unknown-size"] }],
  ['read("x.bin")', {}, { format: "binary", notes: ["unknown-size"] }],
  ['read("x.csv")', {}, { format: "csv", notes: ["unknown-size"] }],
  ['read("x" + time())', {}, { format: "text", notes: ["unknown-size"] }],
  ['read("hdfs://nn:8020/d/x")', { "x.mtd": mtd(9, 4) }, { rows: 9, cols: 4, format: "binary", notes: ["stand-in"] }],
])("%s with %j", (call, files, expected) => {
  expect(inputOf(call, files)).toEqual({ kind: "matrix", notes: [], ...expected });
});

test.each(["X", "d/x.bin", "x.bin"])("a size given for %s comes first, and keeps the share of non-zeros", (name) => {
  const size = { [name]: { rows: 100, cols: 4 } };
  const input = inputOf('read("d/x.bin")', { "d/x.bin.mtd": mtd(10, 4, { nnz: 20 }) }, { size });
  expect(input).toMatchObject({ rows: 100, cols: 4, nnz: 200 });
});

test("no address on another host reaches the function that reads files", () => {
  const asked = new Set();
  const script = ["s3a://b/a", "hdfs://nn/b", "https://host/c", "//host/share/d"].map(
    (path) => `print(read("${path}"))`,
  );
  parseDml(script.join("\n"), { readReference: (path) => void asked.add(path) });
  expect([...asked].sort()).toEqual(["a", "a.mtd", "b", "b.mtd", "c", "c.mtd", "d", "d.mtd"]);
});

test("a script and its .mtd that disagree are refused, as is a broken .mtd", () => {
  const files = { "x.mtd": mtd(9, 4), "y.mtd": '{\n"rows": "many"}' };
  expect(faultOf(() => read('X = read("x", rows=8)', files)).message).toBe(
    "the script gives rows as 8, and x.mtd as 9",
  );
  expect(faultOf(() => read('X = read("y")', files))).toMatchObject({ file: "y.mtd", line: 2 });
});

test("a scalar's file is read if it exists, and what the script wrote is what it reads back", () => {
  expect(printed('print(read("n") + 1)', { n: "41\n", "n.mtd": '{"data_type": "scalar"}' })).toBe(42);
  expect(printed('print(read("n", data_type="scalar"))')).toBeUndefined();
  expect(printed('write(matrix(1, 6, 2), "tmp")\nwhile (FALSE) {}\nprint(read("tmp"))')).toBe("6x2");
});

test("a read that constants rule out needs no metadata, and a result that nothing uses is named", () => {
  const script = 'path = ifdef($W, " ")\nif (path != " ") print(read(path))\nX = rand(rows=5, cols=5)';
  expect(read(script).diagnostics).toMatchObject([{ code: "unused-result", line: 3 }]);
});
