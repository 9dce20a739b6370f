import { MAX_INDEX, type PlacedCells } from "@plancast/reblock";
import { LF, SPACE, TAB } from "./ascii.js";
import type { CellLists, CellWriter } from "./cell-writer.js";
import { BLANKS, parseNumber, quote, splitFields } from "./fields.js";
import type { Layout } from "./layout.js";
import { isLineEnd, LineReader, skipBlanks } from "./line-reader.js";
import { endOfLine, startOfNextLine } from "./lines.js";
import { NINE, scanNumber, ZERO } from "./scan-number.js";
import { readUsualLines, type UsualForm } from "./usual-lines.js";

const MIRROR_SIGNS = { general: 0, symmetric: 1, "skew-symmetric": -1 };

/** Lines that were parsed on their own, and numbered from 1. Each is one record. */
export interface ParsedLines {
  readonly cells: CellLists;
  readonly records: number;
  readonly placed: readonly PlacedCells[] | undefined;
}

/** Reads lines that hold a row, a column and a value: ijv, and Matrix Market's coordinate form. */
export class CoordinateReader extends LineReader {
  readonly #rows: number;
  readonly #cols: number;
  readonly #entries: number;
  readonly #shift: number;
  readonly #mirrorSign: number;
  readonly #isPattern: boolean;
  readonly #isInteger: boolean;
  /** Undefined if every line needs more than `readUsualLines` does. */
  readonly #usualForm: UsualForm | undefined;
  readonly #scanned = new Float64Array(1);

  constructor(layout: Layout, out: CellWriter, isSurvey: boolean) {
    super(layout, out, isSurvey);
    this.#rows = layout.rows ?? MAX_INDEX;
    this.#cols = layout.cols ?? MAX_INDEX;
    this.#entries = layout.market?.entries ?? Number.POSITIVE_INFINITY;
    this.#shift = layout.isZeroBased ? 1 : 0;
    this.#mirrorSign = MIRROR_SIGNS[layout.market?.symmetry ?? "general"];
    this.#isPattern = layout.market?.field === "pattern";
    this.#isInteger = layout.market?.field === "integer";
    const separator = layout.separator === BLANKS ? SPACE : this.separator;
    if (!(isSurvey || this.#shift || this.#mirrorSign || this.#isPattern || this.#isInteger))
      this.#usualForm = { separator, point: this.point, rows: this.#rows, cols: this.#cols };
  }

  protected readLinesFast(bytes: Uint8Array, start: number): number {
    const { out } = this;
    const most = Math.min(out.recordsLeft(this.values), this.#entries - this.values) | 0;
    const { length } = out;
    const next = this.#usualForm ? readUsualLines(bytes, start, most, this.line + 1, this.#usualForm, out) : start;
    this.line += out.length - length;
    this.values += out.length - length;
    return next > start ? next : this.#readAnyForm(bytes, start, most);
  }

  /** Reads at most `most` lines. The loop keeps its state in locals, for speed. */
  #readAnyForm(bytes: Uint8Array, start: number, most: number): number {
    const { out, point, separator, isSurvey } = this;
    const { rows, cols, values, lines } = out;
    const lastRow = this.#rows;
    const lastCol = this.#cols;
    const shift = this.#shift;
    const mirrorSign = this.#mirrorSign;
    const isPattern = this.#isPattern;
    const isInteger = this.#isInteger;
    const scanned = this.#scanned;
    const areBlanksSeparators = this.layout.separator === BLANKS;
    let { length } = out;
    let next = start;
    let taken = 0;
    records: for (; taken < most && next < bytes.length; taken++) {
      let at = next;
      let byte = bytes[at] ?? 0;
      let row = 0;
      let col = 0;
      while (byte === SPACE || byte === TAB) byte = bytes[++at] ?? 0;
      for (let field = 0; field < 2; field++) {
        const first = at;
        let index = 0;
        for (; byte >= ZERO && byte <= NINE; byte = bytes[++at] ?? 0) index = (index * 10 + byte - ZERO) | 0;
        row = col;
        col = index + shift;
        // Some programs print an index as a floating-point number, such as 1.0 or 1e+00.
        if (at === first || at - first > 9 || (byte > SPACE && byte !== separator)) {
          at = scanNumber(bytes, first, point, scanned, 0);
          if (at < 0 || !Number.isInteger(scanned[0])) break records;
          col = (scanned[0] ?? 0) + shift;
          byte = bytes[at] ?? 0;
        }
        const end = at;
        while (byte === SPACE || byte === TAB) byte = bytes[++at] ?? 0;
        if (field === 1 && isPattern) break;
        if (areBlanksSeparators ? at === end : byte !== separator) break records;
        if (areBlanksSeparators) continue;
        at = skipBlanks(bytes, at + 1);
        byte = bytes[at] ?? 0;
      }
      if (row < 1 || row > lastRow || col < 1 || col > lastCol) break;
      if (isSurvey) {
        this.#growSize(row, col);
        next = startOfNextLine(bytes, endOfLine(bytes, at));
        continue;
      }
      if (isPattern) values[length] = 1;
      else at = scanNumber(bytes, at, point, values, length);
      if (at < 0 || (isInteger && !Number.isInteger(values[length])) || (mirrorSign < 0 && row === col)) break;
      if (bytes[at] === LF) next = at + 1;
      else {
        at = skipBlanks(bytes, at);
        if (!isLineEnd(bytes[at])) break;
        next = startOfNextLine(bytes, at);
      }
      rows[length] = row;
      cols[length] = col;
      lines[length++] = this.line + taken + 1;
      if (mirrorSign === 0 || row === col) continue;
      rows[length] = col;
      cols[length] = row;
      values[length] = mirrorSign * (values[length - 1] ?? 0);
      lines[length++] = this.line + taken + 1;
    }
    out.length = length;
    this.line += taken;
    this.values += taken;
    return next;
  }

  /** Reads by the fast path alone, and returns where that had to stop. */
  readPlainLines(bytes: Uint8Array): number {
    let at = 0;
    for (let before = -1; at > before && at < bytes.length; at = this.readLinesFast(bytes, at)) {
      this.out.beginRecord(this.values);
      before = at;
    }
    return at;
  }

  /** Takes lines as if it had parsed them itself. Returns false if it must read them after all. */
  protected takeParsed({ cells, records, placed }: ParsedLines): boolean {
    if (records === 0 || this.values + records > this.#entries) return false;
    renumber(cells.lines, this.line);
    if (!this.out.passOn(cells, placed, this.values, records)) return false;
    this.line += records;
    this.values += records;
    return true;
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
      const between = layout.separator === BLANKS ? "spaces" : quote(layout.separator);
      const fix = `give ${wanted} with ${between} between them; if this is the last line, the file may be cut short`;
      this.fail({ code: "bad-line", message: `${quote(text.trim())} is not ${wanted}`, fix });
    }
    const row = this.readIndex(rowText, "row", this.#rows);
    const col = this.readIndex(colText, "column", this.#cols);
    // SystemDS reads ijv values as Java does, which allows a suffix for the type.
    const asJava =
      layout.format === "text" ? parseNumber(valueText.replace(/(?<=[\d.])[df]$/i, ""), layout) : undefined;
    const value = asJava ?? this.readNumber(valueText);
    if (this.#isInteger && !Number.isInteger(value)) this.failFraction(valueText);
    if (this.#mirrorSign < 0 && row === col && value !== 0) {
      const message = `a skew-symmetric matrix has only zeros on its diagonal, but (${row}, ${col}) is ${value}`;
      this.fail({ code: "bad-line", message, fix: "remove the entry, or correct the banner" });
    }
    this.values++;
    this.#growSize(row, col);
    out.push(row, col, value, this.line);
    if (this.#mirrorSign !== 0 && row !== col) out.push(col, row, this.#mirrorSign * value, this.line);
  }

  finish(): void {
    const { market, nnz = 0 } = this.layout;
    if (market && this.values < market.entries) this.failShort(this.values, market.entries, "entries");
    if (!market && this.values < nnz) this.failShort(this.values, nnz, "non-zeros");
  }

  #growSize(row: number, col: number): void {
    if (row > this.rowsSeen) this.rowsSeen = row;
    if (col > this.colsSeen) this.colsSeen = col;
  }
}

function renumber(lines: Float64Array, linesBefore: number): void {
  for (let cell = 0; cell < lines.length; cell++) lines[cell] = (lines[cell] ?? 0) + linesBefore;
}
