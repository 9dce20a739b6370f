import { NO_BYTE, SPACE, TAB } from "./ascii.js";
import type { CellWriter } from "./cell-writer.js";
import { BLANKS, possibleDecimalMarks, quote, splitFields } from "./fields.js";
import type { Layout } from "./layout.js";
import { byteOf, isLineEnd, RecordReader, skipBlanks } from "./line-reader.js";
import { endOfLine } from "./lines.js";
import { NINE, scanNumber, ZERO } from "./scan-number.js";
import { ambiguousNumber } from "./sniff.js";

const QUOTE = 34;
const MINUS = 45;

/** How many times something occurred, and where it first did. */
interface Occurrences {
  count: number;
  readonly file?: string;
  readonly line: number;
}

/** Reads rows of values. Zeros are passed on, because Spark's CSV reader creates blocks for them too. */
export class CsvReader extends RecordReader {
  readonly #cols: number;
  readonly #rows: number;
  readonly #marginCols: number;
  readonly #hasFastPath: boolean;
  readonly #fillsInFastPath: boolean;
  readonly #occurrences: { filled?: Occurrences; emptyRows?: Occurrences; comment?: Occurrences } = {};
  /** The latest run of consecutive empty rows, and the number of rows above it. */
  #lastEmptyRows = { count: 0, rowsAbove: 0 };
  /** Until a number shows that the point is the decimal mark, `1.250` may be 1250. */
  #isPointAmbiguous: boolean;
  #ambiguousField: { readonly field: string; readonly file?: string; readonly line: number } | undefined;

  constructor(layout: Layout, out: CellWriter, isSurvey: boolean) {
    super(layout, out, isSurvey);
    this.#cols = layout.cols ?? 0;
    this.#rows = layout.rows ?? Number.POSITIVE_INFINITY;
    this.#marginCols = layout.marginCols ?? 0;
    this.colsSeen = this.#cols;
    // If a number such as -999 stands for a missing value, only its text shows that, so the fast path is off.
    this.#hasFastPath = this.#marginCols === 0 && !layout.naStrings?.some((text) => /\d/.test(text));
    this.#fillsInFastPath = layout.fill !== false && layout.separator !== BLANKS && !layout.naStrings?.includes("");
    // A file that separates fields with commas or spaces always uses the point as its decimal mark.
    this.#isPointAmbiguous = !layout.allowsGroups && (this.#cols === 1 || ![",", BLANKS].includes(layout.separator));
    // Send every line with a point to the slow path, which looks for evidence of the decimal mark.
    if (this.#isPointAmbiguous) this.point = NO_BYTE;
  }

  protected readLineFast(bytes: Uint8Array, start: number): number {
    if (this.rowsSeen >= this.#rows || !this.#hasFastPath) return -1;
    const first = bytes[start] ?? 0;
    if (this.isSurvey && (first === MINUS || (first >= ZERO && first <= NINE))) {
      this.#endRow();
      return endOfLine(bytes, start);
    }
    const { out, separator, point, line, layout } = this;
    const areBlanksSeparators = layout.separator === BLANKS;
    const row = this.rowsSeen + 1;
    let at = start;
    let emptyFields = 0;
    for (let col = 1; ; col++) {
      out.reserve();
      at = this.#skipPadding(bytes, at);
      const byte = bytes[at];
      if (this.#fillsInFastPath && (byte === separator || isLineEnd(byte))) {
        out.values[out.length] = layout.fillValue ?? 0;
        emptyFields++;
      } else {
        at = scanNumber(bytes, byte === QUOTE ? at + 1 : at, point, out.values, out.length);
        if (at < 0 || (byte === QUOTE && bytes[at++] !== QUOTE)) return -1;
      }
      out.commit(row, col, line);
      const end = at;
      at = this.#skipPadding(bytes, at);
      if (col === this.#cols) break;
      if (areBlanksSeparators ? at === end : bytes[at++] !== separator) return -1;
    }
    while (bytes[at] === separator) at = skipBlanks(bytes, at + 1);
    if (!isLineEnd(bytes[at]) || emptyFields === this.#cols) return -1;
    if (emptyFields > 0) this.#record("filled", emptyFields);
    this.#endRow();
    return at;
  }

  protected override readComment(): void {
    super.readComment();
    this.#record("comment");
  }

  protected override readBlank(text: string): void {
    const { separator } = this.layout;
    // In a single column, a blank line is how a spreadsheet writes an empty cell.
    const isRow = (separator !== BLANKS && text.includes(separator)) || (this.#cols === 1 && text.trim() === "");
    if (isRow) this.readText(text);
    else super.readBlank(text);
  }

  protected readText(text: string): void {
    const { layout } = this;
    const all = splitFields(text, layout.separator);
    // Writers quote the only cell of a row when it is empty, so that it is not taken for a blank line.
    const isQuotedCell = all.length === 1 && text.includes('"');
    const isEmptyRow = !isQuotedCell && all.every((field) => field === "");
    if (isEmptyRow) this.#recordEmptyRow();
    // Only separators: SystemDS writes a row of zeros this way, and a spreadsheet writes a spacer row this way. Only a
    // known row count tells them apart.
    if (isEmptyRow && (!layout.keepsEmptyRows || this.rowsSeen >= this.#rows)) return;
    if (text.trim() === "") this.quirks.add("blank lines");
    if (this.rowsSeen >= this.#rows) this.failLong(this.#rows, `rows${this.#emptyRowsNote()}`);
    const fields = isEmptyRow && this.#cols === 1 ? [""] : all.slice(this.#marginCols, this.#marginCols + this.#cols);
    const outside = [...all.slice(0, this.#marginCols), ...all.slice(this.#marginCols + this.#cols)];
    if (fields.length < this.#cols || outside.some((field) => field !== "")) {
      const message = `this row has ${all.length} fields, not ${this.#cols}`;
      const fix = `give every row ${this.#cols} values with ${quote(layout.separator)} between them, or the right \`cols\`; if this is the last line, the file may be cut short`;
      this.fail({ code: "bad-line", message, fix });
    }
    for (const [index, field] of fields.entries()) {
      this.out.push(this.rowsSeen + 1, index + 1, this.#readValue(field, index + 1 + this.#marginCols), this.line);
    }
    this.#endRow();
  }

  finish(): void {
    const { rows, fillValue = 0, keepsEmptyRows } = this.layout;
    if (rows !== undefined && this.rowsSeen < rows) this.failShort(this.rowsSeen, rows, "rows");
    if (this.#isPointAmbiguous && this.#ambiguousField) throw ambiguousNumber(this.#ambiguousField);
    if (rows === undefined && keepsEmptyRows === undefined) this.#requireNoGaps();
    const { filled, emptyRows, comment } = this.#occurrences;
    this.#warn(
      filled,
      "empty-fields",
      `empty fields that were read as ${fillValue}`,
      'give `na: [""]` to read them as NaN, or set "default" in the .mtd',
    );
    this.#warn(comment, "comments", "lines that were left out as comments", "remove the # or % from any that is a row");
    if (!emptyRows || keepsEmptyRows) return;
    this.#warn(
      emptyRows,
      "empty-rows",
      `${this.#emptyRowsName} that were left out`,
      "if they are rows, give the number of rows with `rows`",
    );
    this.quirks.add(this.#cols === 1 ? "blank lines" : "empty rows");
  }

  get #emptyRowsName(): string {
    return this.#cols === 1 ? "empty cells or blank lines" : "rows of nothing but separators";
  }

  /**
   * Throws for empty rows between other rows. A wrong guess would shift every row below, and separate labels from their
   * features.
   */
  #requireNoGaps(): void {
    const { count = 0, ...place } = this.#occurrences.emptyRows ?? {};
    const gaps = count - (this.#lastEmptyRows.rowsAbove === this.rowsSeen ? this.#lastEmptyRows.count : 0);
    if (gaps === 0) return;
    const { fillValue = 0 } = this.layout;
    const drop = this.#cols === 1 ? `give \`rows: ${this.rowsSeen}\`` : "remove them";
    this.fail({
      code: "ambiguous-rows",
      message: `${this.#emptyRowsName} above other rows: ${gaps}, the first here; they may be rows, or only spacing`,
      fix: `give \`rows: ${this.rowsSeen + gaps}\` to read them as ${fillValue}, and also \`na: [""]\` to read them as NaN; if they are only spacing, ${drop}`,
      ...place,
    });
  }

  #recordEmptyRow(): void {
    this.#record("emptyRows");
    const { count, rowsAbove } = this.#lastEmptyRows;
    this.#lastEmptyRows = { count: rowsAbove === this.rowsSeen ? count + 1 : 1, rowsAbove: this.rowsSeen };
  }

  #checkDecimalMark(field: string): void {
    const marks = possibleDecimalMarks(field);
    if (marks.length > 1) this.#ambiguousField ??= { field, file: this.out.file, line: this.line };
    if (marks.join() !== ".") return;
    this.#isPointAmbiguous = false;
    this.point = byteOf(".");
  }

  #warn(occurrences: Occurrences | undefined, code: string, what: string, fix: string): void {
    if (!occurrences) return;
    const { count, ...place } = occurrences;
    this.diagnostics.push({ code, severity: "warning", message: `${what}: ${count}, the first here`, fix, ...place });
  }

  #readValue(field: string, col: number): number {
    const { naStrings, fill = true, fillValue = 0 } = this.layout;
    if (naStrings?.includes(field)) return Number.NaN;
    if (this.#isPointAmbiguous && !this.isSurvey && field.includes(".")) this.#checkDecimalMark(field);
    if (field !== "") return this.readNumber(field, ` in column ${col}`);
    if (!fill)
      this.fail({
        code: "bad-number",
        message: `column ${col} is empty`,
        fix: 'fill it in, or set "fill" in the .mtd',
      });
    this.#record("filled");
    return fillValue;
  }

  #emptyRowsNote(): string {
    const { emptyRows } = this.#occurrences;
    return emptyRows && this.layout.keepsEmptyRows
      ? `, of which ${emptyRows.count} are empty, the first on line ${emptyRows.line}`
      : "";
  }

  #record(kind: "filled" | "emptyRows" | "comment", count = 1): void {
    this.#occurrences[kind] ??= { count: 0, file: this.out.file, line: this.line };
    this.#occurrences[kind].count += count;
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
