import { parseMetadata, stringifyMetadata } from "@plancast/systemds";
import { describe, expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";

describe(".mtd", () => {
  test("a trailing comma, an object as description and unknown sizes are accepted", () => {
    const text = '\uFEFF{"format": "CSV", "rows": -1, "cols": 5, "header": true, "description": {"author": "x"},}';
    expect(parseMetadata(text)).toEqual({ format: "csv", cols: 5, header: true });
  });

  test.each([
    ['{\n"row": 3}', "unknown-key"],
    ['{\n"rows": "3"}', "invalid-value"],
    ['{\n"data_type": "frame"}', "invalid-value"],
    ['{"rows": 1,\n"rows": 2}', "invalid-metadata"],
    ['{"rows": 1, "cols": 1,\n"nnz": 2}', "invalid-metadata"],
    ['{"rows": 1\n"cols": 1}', "invalid-metadata"],
  ])("%j is refused at its line", (text, code) => {
    expect(faultOf(() => parseMetadata(text))).toMatchObject({ code, line: 2 });
  });

  test("only a binary file declares a block size", () => {
    const stats = { rows: 2, cols: 3, nnz: 4 };
    const again = (own) => parseMetadata(stringifyMetadata({ ...stats, blockSize: 7, separator: ";", ...own }));
    expect(again({ format: "binary" })).toEqual({ ...stats, format: "binary", blockSize: 7 });
    expect(again({ format: "csv", header: true })).toEqual({ ...stats, format: "csv", header: true, separator: ";" });
    expect(again({ format: "text" })).toEqual({ ...stats, format: "text" });
  });
});
