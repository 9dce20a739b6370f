import { type Diagnostic, type Fault, InputError } from "@plancast/diagnostics";
import type { MatrixFile } from "../bytes.js";
import { CR, LF, NO_BYTE, SPACE, TAB } from "./ascii.js";
import type { CellWriter } from "./cell-writer.js";
import { BLANKS, badNumber, parseNumber, quote } from "./fields.js";
import type { Layout } from "./layout.js";
import { createLineDecoder, endOfLine, readLineChunks, startOfNextLine } from "./lines.js";
import { isComment } from "./sniff.js";

export function byteOf(text: string): number {
  return text.length === 1 && text.charCodeAt(0) < 128 ? text.charCodeAt(0) : NO_BYTE;
}

export function isLineEnd(byte: number | undefined): boolean {
  return byte === LF || byte === CR;
}

export function skipBlanks(bytes: Uint8Array, start: number): number {
  let at = start;
  while (bytes[at] === SPACE || bytes[at] === TAB) at++;
  return at;
}

/**
 * One pass over a text matrix. The fast path parses a well-formed line straight from bytes into typed arrays. Any other
 * line takes the slow path, which decodes it as text and can explain what is wrong.
 */
export abstract class LineReader {
  /** The number of values read so far: entries of a list, or fields of a table. */
  values = 0;
  /** The smallest matrix size that holds the lines read so far. */
  rowsSeen = 0;
  colsSeen = 0;
  readonly diagnostics: Diagnostic[] = [];
  /** The features of the file that SystemDS's own reader rejects, in words. */
  readonly quirks = new Set<string>();
  protected line = 0;
  protected point: number;
  protected readonly separator: number;
  readonly #decode = createLineDecoder();
  #linesToSkip: number;

  /** A survey is a pass that only finds the size, so it may skip the values. */
  constructor(
    protected readonly layout: Layout,
    protected readonly out: CellWriter,
    protected readonly isSurvey: boolean,
  ) {
    // If the decimal mark is also the separator, it only appears within quotes, which the slow path handles.
    this.point = layout.decimalMark === layout.separator ? NO_BYTE : byteOf(layout.decimalMark);
    this.separator = layout.separator === BLANKS ? NO_BYTE : byteOf(layout.separator);
    this.#linesToSkip = layout.headingLines;
  }

  /** The fast path. Reads as many lines as it can, and returns where the next starts: `start` if it read none. */
  protected abstract readLinesFast(bytes: Uint8Array, start: number): number;
  /** The slow path, for a line that is neither blank nor a comment. */
  protected abstract readText(text: string): void;
  /** Checks that the file held as many values as its header or its `.mtd` declared. */
  abstract finish(): void;

  async read(source: MatrixFile, onBytes: (bytes: number) => void): Promise<void> {
    this.out.file = source.file;
    this.line = 0;
    const currentLine = () => {
      this.catchUp();
      return this.line;
    };
    try {
      for await (const bytes of readLineChunks(source, currentLine, onBytes)) this.readChunk(bytes);
    } finally {
      this.catchUp();
    }
    this.out.flush();
    this.#linesToSkip = 0;
  }

  /** Whether the next line may be a heading. */
  protected get isAtHeading(): boolean {
    return this.line === 0 || this.line < this.#linesToSkip;
  }

  /** For a reader that puts chunks aside: reads all of those now. */
  protected catchUp(): void {}

  protected readChunk(bytes: Uint8Array): void {
    const { out } = this;
    let at = 0;
    for (; this.line < this.#linesToSkip && at < bytes.length; this.line++) {
      at = startOfNextLine(bytes, endOfLine(bytes, at));
    }
    while (at < bytes.length) {
      out.beginRecord(this.values);
      // The first line of a later part may repeat a header that is all numbers.
      const next = this.line > 0 ? this.readLinesFast(bytes, at) : at;
      if (next > at) {
        at = next;
        continue;
      }
      const end = endOfLine(bytes, at);
      this.line++;
      this.#readLineSlowly(end > at ? this.#decode(bytes, at, end) : "");
      at = startOfNextLine(bytes, end);
    }
  }

  #readLineSlowly(text: string): void {
    // DOS ends a file with Ctrl-Z.
    if (text.trim() === "" || text === "\x1a") this.readBlank(text);
    else if (isComment(text)) this.readComment();
    else if (this.line > 1 || text !== this.layout.headerText) this.readText(text);
  }

  protected readComment(): void {
    this.quirks.add("comments among the data");
  }

  protected readBlank(_text: string): void {
    this.quirks.add("blank lines");
  }

  protected fail(fault: Fault): never {
    throw new InputError({ file: this.out.file, line: Math.max(1, this.line), ...fault });
  }

  protected readNumber(field: string, where = ""): number {
    return parseNumber(field, this.layout) ?? this.fail(badNumber(field, where, this.layout.format === "csv"));
  }

  /** Parses an index, checks its range, and returns it counted from 1. */
  protected readIndex(field: string, noun: string, most: number): number {
    const { isZeroBased, format } = this.layout;
    const written = parseNumber(field, this.layout);
    if (written === undefined || !Number.isInteger(written)) {
      const fix = "correct the line, or give the file's format with `format`";
      this.fail({ code: "bad-number", message: `the ${noun} ${quote(field)} is not a whole number`, fix });
    }
    const least = isZeroBased ? 0 : 1;
    const index = written + 1 - least;
    if (index >= 1 && index <= most) return index;
    const message = `${noun} ${written} is out of range: ${index < 1 ? `the first is ${least}` : `the last is ${most - 1 + least}`}`;
    const sized = format === "mm" ? "the size line" : "the size in the .mtd or in `rows` and `cols`";
    const fromZero = format === "mm" ? "count from 1" : "add `zeroBased: true` if the file counts from 0";
    return this.fail({
      code: "index-out-of-range",
      message,
      fix: index === 0 ? fromZero : `correct the index, or ${sized}`,
    });
  }

  protected failFraction(field: string): never {
    const message = `${quote(field)} is not an integer, but the banner says that the values are`;
    this.fail({ code: "bad-number", message, fix: 'correct it, or put "real" in the banner' });
  }

  get #sizeSource(): string {
    return this.layout.format === "mm" ? "its size line" : "its .mtd or `rows`";
  }

  protected failShort(found: number, declared: number, noun: string): never {
    const message = `the file ends after ${found} of its ${declared} ${noun}`;
    this.fail({ code: "short-file", message, fix: `copy the file again, whole, or correct ${this.#sizeSource}` });
  }

  protected failLong(declared: number, noun: string): never {
    const message = `the file goes on after its ${declared} ${noun}`;
    this.fail({ code: "long-file", message, fix: `remove the extra lines, or correct ${this.#sizeSource}` });
  }
}

/** A reader whose fast path takes one line at a time. */
export abstract class RecordReader extends LineReader {
  /** Returns where the line ends, or -1 if it needs the slow path. In that case only `out.length` may have changed. */
  protected abstract readLineFast(bytes: Uint8Array, start: number): number;

  protected readLinesFast(bytes: Uint8Array, start: number): number {
    const { length } = this.out;
    this.line++;
    const end = this.readLineFast(bytes, start);
    if (end >= 0) return startOfNextLine(bytes, end);
    this.line--;
    this.out.length = length;
    return start;
  }
}
