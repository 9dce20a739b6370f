import type { CellWriter } from "./cell-writer.js";
import { BLANKS, parseNumber, quoted, splitFields } from "./fields.js";
import type { Layout } from "./layout.js";
import { isLineEnd, LineReader, SPACE, skipBlanks } from "./line-reader.js";
import { endOfLine } from "./lines.js";
import { scanNumber } from "./scan-number.js";

/** The limit of a counted matrix. */
export const MAX_INDEX = 1e15;
const ZERO = 48;
const MIRROR_SIGNS = { general: 0, symmetric: 1, "skew-symmetric": -1 };

/** Lines of row, column and value: ijv, and Matrix Market's coordinate form. */
export class CoordinateReader extends LineReader {
  readonly #rows: number;
  readonly #cols: number;
  readonly #entries: number;
  readonly #shift: number;
  readonly #mirrorSign: number;
  readonly #isPattern: boolean;
  readonly #isInteger: boolean;
  /** Where `#scanIndex` leaves its result, so that it need not be boxed. */
  readonly #indexes = new Float64Array(2);

  constructor(layout: Layout, out: CellWriter, isSurvey: boolean) {
    super(layout, out, isSurvey);
    this.#rows = layout.rows ?? MAX_INDEX;
    this.#cols = layout.cols ?? MAX_INDEX;
    this.#entries = layout.market?.entries ?? Number.POSITIVE_INFINITY;
    this.#shift = layout.isZeroBased ? 1 : 0;
    this.#mirrorSign = MIRROR_SIGNS[layout.market?.symmetry ?? "general"];
    this.#isPattern = layout.market?.field === "pattern";
    this.#isInteger = layout.market?.field === "integer";
  }

  protected readPlain(bytes: Uint8Array, start: number): number {
    const { out } = this;
    let at = this.#skipGap(bytes, this.#scanIndex(bytes, skipBlanks(bytes, start), 0));
    if (at >= 0) at = this.#scanIndex(bytes, at, 1);
    if (at < 0) return -1;
    const row = (this.#indexes[0] ?? 0) + this.#shift;
    const col = (this.#indexes[1] ?? 0) + this.#shift;
    if (row < 1 || row > this.#rows || col < 1 || col > this.#cols || this.values >= this.#entries) return -1;
    if (this.isSurvey) {
      this.#note(row, col);
      return endOfLine(bytes, at);
    }
    if (this.#isPattern) out.values[out.length] = 1;
    else {
      at = this.#skipGap(bytes, at);
      if (at >= 0) at = scanNumber(bytes, at, this.point, out.values, out.length);
      if (at < 0 || (this.#isInteger && !Number.isInteger(out.values[out.length]))) return -1;
    }
    at = skipBlanks(bytes, at);
    if (!isLineEnd(bytes[at]) || (this.#mirrorSign < 0 && row === col)) return -1;
    this.#commit(row, col);
    return at;
  }

  protected readText(text: string): void {
    const { layout, out } = this;
    const fields = splitFields(text.replace(/\s[%#].*/, ""), layout.separator);
    while (fields.at(-1) === "") fields.pop();
    // SystemDS writes this for a matrix without non-zeros.
    if (fields.length === 0 || (text.trim() === "0 0 0" && layout.format === "text" && !layout.isZeroBased)) return;
    if (this.values >= this.#entries) this.failLong(this.#entries, "entries");
    const [rowText = "", colText = "", valueText = "1"] = fields;
    if (fields.length !== (this.#isPattern ? 2 : 3)) {
      const wanted = this.#isPattern ? "a row and a column" : "a row, a column and a value";
      const between = layout.separator === BLANKS ? "spaces" : quoted(layout.separator);
      const fix = `give ${wanted} with ${between} between them; if this is the last line, the file may be cut short`;
      this.fail({ code: "bad-line", message: `${quoted(text.trim())} is not ${wanted}`, fix });
    }
    const [row, col] = [this.indexIn(rowText, "row", this.#rows), this.indexIn(colText, "column", this.#cols)];
    // SystemDS reads ijv values as Java does, which allows a suffix for the type.
    const asJava =
      layout.format === "text" ? parseNumber(valueText.replace(/(?<=[\d.])[df]$/i, ""), layout) : undefined;
    const value = asJava ?? this.numberIn(valueText);
    if (this.#isInteger && !Number.isInteger(value)) this.failFraction(valueText);
    if (this.#mirrorSign < 0 && row === col && value !== 0) {
      const message = `a skew-symmetric matrix has only zeros on its diagonal, but (${row}, ${col}) is ${value}`;
      this.fail({ code: "bad-line", message, fix: "remove the entry, or correct the banner" });
    }
    out.values[out.length] = value;
    if (this.isSurvey) this.#note(row, col);
    else this.#commit(row, col);
  }

  finish(): void {
    const { market, nnz = 0 } = this.layout;
    if (market && this.values < market.entries) this.failShort(this.values, market.entries, "entries");
    if (!market && this.values < nnz) this.failShort(this.values, nnz, "non-zeros");
  }

  #note(row: number, col: number): void {
    this.values++;
    if (row > this.rowsSeen) this.rowsSeen = row;
    if (col > this.colsSeen) this.colsSeen = col;
  }

  #commit(row: number, col: number): void {
    const { out } = this;
    this.values++;
    out.commit(row, col, this.line);
    if (this.#mirrorSign === 0 || row === col) return;
    out.values[out.length] = this.#mirrorSign * (out.values[out.length - 1] ?? 0);
    out.commit(col, row, this.line);
  }

  /** Digits alone are the usual case. Some programs print indexes as they print any number. */
  #scanIndex(bytes: Uint8Array, start: number, slot: number): number {
    let at = start;
    let index = 0;
    let byte = bytes[at] ?? 0;
    for (; (byte - ZERO) >>> 0 <= 9; byte = bytes[++at] ?? 0) index = (index * 10 + byte - ZERO) | 0;
    this.#indexes[slot] = index;
    if (at > start && at - start <= 9 && (byte <= SPACE || byte === this.separator)) return at;
    at = scanNumber(bytes, start, this.point, this.#indexes, slot);
    return Number.isInteger(this.#indexes[slot]) ? at : -1;
  }

  /** From the end of one field to the start of the next, or -1. */
  #skipGap(bytes: Uint8Array, start: number): number {
    if (start < 0) return -1;
    const at = skipBlanks(bytes, start);
    if (this.layout.separator === BLANKS) return at > start ? at : -1;
    return bytes[at] === this.separator ? skipBlanks(bytes, at + 1) : -1;
  }
}
