import { MAX_INDEX } from "@plancast/reblock";
import { NO_BYTE } from "./ascii.js";
import type { CellWriter } from "./cell-writer.js";
import { quote, splitFields } from "./fields.js";
import type { Layout } from "./layout.js";
import { byteOf, isLineEnd, RecordReader, skipBlanks } from "./line-reader.js";
import { scanNumber } from "./scan-number.js";

/** Reads LIBSVM: a label, then pairs of index and value. As in SystemDS, the label becomes the last column. */
export class LibsvmReader extends RecordReader {
  readonly #features: number;
  readonly #indexSeparator: string;
  readonly #colon: number;
  /** Scratch space for the label and the current index. */
  readonly #scanned = new Float64Array(2);

  constructor(layout: Layout, out: CellWriter, isSurvey: boolean) {
    super(layout, out, isSurvey);
    this.#features = (layout.cols ?? MAX_INDEX) - 1;
    this.#indexSeparator = layout.indexSeparator ?? ":";
    this.#colon = byteOf(this.#indexSeparator);
  }

  protected readLineFast(bytes: Uint8Array, start: number): number {
    const { out, point, layout } = this;
    const scanned = this.#scanned;
    const shift = layout.isZeroBased ? 1 : 0;
    const firstCell = out.length;
    let at = scanNumber(bytes, skipBlanks(bytes, start), point, scanned, 0);
    while (at >= 0) {
      const end = at;
      at = skipBlanks(bytes, at);
      if (isLineEnd(bytes[at])) break;
      if (this.separator === NO_BYTE ? at === end : bytes[at++] !== this.separator) return -1;
      at = scanNumber(bytes, at, NO_BYTE, scanned, 1);
      const col = (scanned[1] ?? 0) + shift;
      if (at < 0 || bytes[at] !== this.#colon || !Number.isInteger(col) || col < 1 || col > this.#features) return -1;
      out.reserve();
      at = scanNumber(bytes, at + 1, point, out.values, out.length);
      out.commit(this.rowsSeen + 1, col, this.line);
    }
    if (at >= 0) this.#endRow(scanned[0] ?? 0, firstCell);
    return at;
  }

  protected readText(text: string): void {
    const { out } = this;
    const firstCell = out.length;
    const [label, ...pairs] = splitFields(text.replace(/#.*/, ""), this.layout.separator).filter(Boolean);
    if (label === undefined) return;
    if (label.includes(this.#indexSeparator))
      this.fail({
        code: "bad-line",
        message: "this row has no label",
        fix: "start each row with its label, or with 0",
      });
    const labelValue = this.readNumber(label, ", the label,");
    for (const pair of pairs) {
      const [index = "", value, ...rest] = pair.split(this.#indexSeparator);
      if (!value || rest.length > 0) {
        const fix = `write it as 3${this.#indexSeparator}0.5; if this is the last line, the file may be cut short`;
        this.fail({ code: "bad-line", message: `${quote(pair)} is not an index and a value`, fix });
      }
      if (index === "qid") this.#noteQuery();
      else
        out.push(
          this.rowsSeen + 1,
          this.readIndex(index, "feature", this.#features),
          this.readNumber(value),
          this.line,
        );
    }
    this.#endRow(labelValue, firstCell);
  }

  finish(): void {
    const { rows, nnz = 0 } = this.layout;
    if (rows !== undefined && this.rowsSeen < rows) this.failShort(this.rowsSeen, rows, "rows");
    if (this.values < nnz) this.failShort(this.values, nnz, "non-zeros");
  }

  #endRow(label: number, firstCell: number): void {
    const { out, layout } = this;
    if (this.rowsSeen === layout.rows) this.failLong(layout.rows, "rows");
    if (this.isSurvey) {
      let features = 0;
      for (let cell = firstCell; cell < out.length; cell++) features = Math.max(features, out.cols[cell] ?? 0);
      this.colsSeen = Math.max(this.colsSeen, features + 1);
    }
    out.push(++this.rowsSeen, this.#features + 1, label, this.line);
    this.values += out.length - firstCell;
  }

  #noteQuery(): void {
    if (this.quirks.has("qid")) return;
    this.quirks.add("qid");
    const message = "a qid is not a cell of the matrix, and is left out";
    this.diagnostics.push({ code: "query-ids", severity: "info", message, file: this.out.file, line: this.line });
  }
}
