import type { CellWriter } from "./cell-writer.js";
import { BLANKS, quoted, splitFields } from "./fields.js";
import type { Layout } from "./layout.js";
import { isLineEnd, LineReader, SPACE, skipBlanks, TAB } from "./line-reader.js";
import { endOfLine } from "./lines.js";
import { scanNumber } from "./scan-number.js";

const [QUOTE, MINUS, ZERO] = [34, 45, 48];

/** How often something was met, and where first. */
interface Finding {
  count: number;
  readonly file?: string;
  readonly line: number;
}

/** Rows of values. Zeros are passed on, since Spark's reader makes a block of them too. */
export class CsvReader extends LineReader {
  readonly #cols: number;
  readonly #rows: number;
  readonly #marginCols: number;
  readonly #isPlainPossible: boolean;
  readonly #findings: { filled?: Finding; bare?: Finding } = {};

  constructor(layout: Layout, out: CellWriter, isSurvey: boolean) {
    super(layout, out, isSurvey);
    this.#cols = layout.cols ?? 0;
    this.#rows = layout.rows ?? Number.POSITIVE_INFINITY;
    this.#marginCols = layout.marginCols ?? 0;
    this.colsSeen = this.#cols;
    // A number may be named as a missing value, and only its text tells.
    this.#isPlainPossible = this.#marginCols === 0 && !layout.naStrings?.some((text) => /\d/.test(text));
  }

  protected readPlain(bytes: Uint8Array, start: number): number {
    if (this.rowsSeen >= this.#rows || !this.#isPlainPossible) return -1;
    const first = bytes[start] ?? 0;
    if (this.isSurvey && (first === MINUS || (first - ZERO) >>> 0 <= 9)) {
      this.#endRow();
      return endOfLine(bytes, start);
    }
    const { out, separator, line } = this;
    const areBlanksSeparators = this.layout.separator === BLANKS;
    const row = this.rowsSeen + 1;
    let at = start;
    for (let col = 1; ; col++) {
      out.reserve();
      at = this.#skipPadding(bytes, at);
      const isQuoted = bytes[at] === QUOTE;
      // Outside quotes, a comma that separates is no decimal mark.
      const point = isQuoted || this.point !== separator ? this.point : -1;
      at = scanNumber(bytes, isQuoted ? at + 1 : at, point, out.values, out.length);
      if (at < 0 || (isQuoted && bytes[at++] !== QUOTE)) return -1;
      out.commit(row, col, line);
      const end = at;
      at = this.#skipPadding(bytes, at);
      if (col === this.#cols) break;
      if (areBlanksSeparators ? at === end : bytes[at++] !== separator) return -1;
    }
    while (bytes[at] === separator) at = skipBlanks(bytes, at + 1);
    if (!isLineEnd(bytes[at])) return -1;
    this.#endRow();
    return at;
  }

  protected override readBlank(text: string): void {
    const { separator } = this.layout;
    if (separator !== BLANKS && text.includes(separator)) this.readText(text);
    else super.readBlank(text);
  }

  protected readText(text: string): void {
    const { layout } = this;
    const all = splitFields(text, layout.separator);
    const isBare = all.every((field) => field === "");
    if (isBare) this.#find("bare");
    // SystemDS writes a row of zeros so, and a spreadsheet an empty row. Only a row count tells them apart.
    if (isBare && (!layout.keepsBareRows || this.rowsSeen >= this.#rows)) return;
    if (this.rowsSeen >= this.#rows) this.failLong(this.#rows, `rows${this.#bareRowsNote()}`);
    const fields = all.slice(this.#marginCols, this.#marginCols + this.#cols);
    const outside = [...all.slice(0, this.#marginCols), ...all.slice(this.#marginCols + this.#cols)];
    if (fields.length < this.#cols || outside.some((field) => field !== "")) {
      const message = `this row has ${all.length - this.#marginCols} fields, not ${this.#cols}`;
      const fix = `give every row ${this.#cols} values with ${quoted(layout.separator)} between them; if this is the last line, the file may be cut short`;
      this.fail({ code: "bad-line", message, fix });
    }
    for (const [index, field] of fields.entries()) {
      this.out.push(this.rowsSeen + 1, index + 1, this.#valueOf(field, index + 1 + this.#marginCols), this.line);
    }
    this.#endRow();
  }

  finish(): void {
    const { rows, fillValue = 0, keepsBareRows } = this.layout;
    if (rows !== undefined && this.rowsSeen < rows) this.failShort(this.rowsSeen, rows, "rows");
    const { filled, bare } = this.#findings;
    if (filled) {
      const { count, ...place } = filled;
      const message = `${count} empty ${count === 1 ? "field was" : "fields were"} read as ${fillValue}, the first here`;
      const fix = "give --na '' to read them as NaN, or a `default` in the .mtd";
      this.diagnostics.push({ code: "empty-fields", severity: "warning", message, fix, ...place });
    }
    if (bare && !keepsBareRows) {
      const { count, ...place } = bare;
      const message = `${count} ${count === 1 ? "row" : "rows"} of nothing but separators ${count === 1 ? "was" : "were"} left out, the first here`;
      const fix = "if they are rows of zeros, give the number of rows with --rows";
      this.diagnostics.push({ code: "empty-rows", severity: "warning", message, fix, ...place });
      this.quirks.add("empty rows");
    }
  }

  #valueOf(field: string, col: number): number {
    const { naStrings, fill = true, fillValue = 0 } = this.layout;
    if (naStrings?.includes(field)) return Number.NaN;
    if (field !== "") return this.numberIn(field, ` in column ${col}`);
    if (!fill)
      this.fail({
        code: "bad-number",
        message: `column ${col} is empty`,
        fix: 'fill it in, or set "fill" in the .mtd',
      });
    this.#find("filled");
    return fillValue;
  }

  #bareRowsNote(): string {
    const { bare } = this.#findings;
    return bare && this.layout.keepsBareRows
      ? `, of which ${bare.count} hold only separators, the first on line ${bare.line}`
      : "";
  }

  #find(kind: "filled" | "bare"): void {
    this.#findings[kind] ??= { count: 0, file: this.out.file, line: this.line };
    this.#findings[kind].count++;
  }

  #endRow(): void {
    this.rowsSeen++;
    this.values += this.#cols;
  }

  #skipPadding(bytes: Uint8Array, start: number): number {
    let at = start;
    while (bytes[at] === SPACE || (bytes[at] === TAB && this.separator !== TAB)) at++;
    return at;
  }
}
