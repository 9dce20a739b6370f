import { getBOMEncoding, TextDecoder, TextEncoder } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "@plancast/diagnostics";
import { type MatrixFile, readDecompressed } from "../bytes.js";
import { CR, LF } from "./ascii.js";

/** Enough for a row of three million values at full precision. */
const MAX_LINE_BYTES = 2 ** 26;

export interface Line {
  /** Counts from 1. */
  readonly line: number;
  readonly text: string;
}

/** Converts the text to UTF-8 if its byte order mark names another encoding. */
async function* convertToUtf8(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    yield decoder.encoding === "utf-8" ? chunk : new TextEncoder().encode(decoder.decode(chunk, { stream: true }));
  }
}

/**
 * Yields chunks of complete lines, line ends included. Each chunk is overwritten by the next. `currentLine` gives the
 * line number for an error.
 */
export async function* readLineChunks(
  source: MatrixFile,
  currentLine: () => number,
  onBytes?: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  let held = new Uint8Array(2 ** 12);
  let length = 0;
  for await (const chunk of convertToUtf8(readDecompressed(source, onBytes))) {
    if (length + chunk.length > MAX_LINE_BYTES && length + endOfLine(chunk, 0) > MAX_LINE_BYTES) {
      const message = `this line is longer than the limit of ${MAX_LINE_BYTES} bytes`;
      const fix = "check that this is the right file; give very long rows as ijv or Matrix Market";
      throw new InputError({ code: "line-too-long", message, fix, file: source.file, line: currentLine() + 1 });
    }
    if (length + chunk.length >= held.length) {
      const larger = new Uint8Array(2 * (length + chunk.length));
      larger.set(held.subarray(0, length));
      held = larger;
    }
    held.set(chunk, length);
    // A CR at the very end may be the first half of a CRLF.
    const lastEnd = Math.max(chunk.lastIndexOf(LF), chunk.includes(LF) ? -1 : chunk.subarray(0, -1).lastIndexOf(CR));
    const end = lastEnd < 0 ? 0 : length + lastEnd + 1;
    length += chunk.length;
    if (end === 0) continue;
    yield held.subarray(0, end);
    held.copyWithin(0, end, length);
    length -= end;
  }
  held[length] = LF;
  if (length > 0) yield held.subarray(0, length + 1);
}

export function endOfLine(bytes: Uint8Array, start: number): number {
  let at = start;
  for (let byte = bytes[at] ?? LF; byte > CR || (byte !== LF && byte !== CR); byte = bytes[at] ?? LF) at++;
  return at;
}

export function startOfNextLine(bytes: Uint8Array, end: number): number {
  return bytes[end] === CR && end + 1 < bytes.length && bytes[end + 1] === LF ? end + 2 : end + 1;
}

/** Returns the text of a line. The decoder drops a byte order mark. */
export function createLineDecoder(): (bytes: Uint8Array, start: number, end: number) => string {
  const decoder = new TextDecoder();
  return (bytes, start, end) => decoder.decode(bytes.subarray(start, end));
}

/** Yields the lines that are not blank, as text. Use it only for the start of a file; the rest is read as bytes. */
export async function* readTextLines(source: MatrixFile): AsyncGenerator<Line> {
  const decode = createLineDecoder();
  let line = 0;
  for await (const bytes of readLineChunks(source, () => line)) {
    for (let at = 0; at < bytes.length; ) {
      const end = endOfLine(bytes, at);
      const text = end > at ? decode(bytes, at, end) : "";
      line++;
      at = startOfNextLine(bytes, end);
      if (text.trim() !== "") yield { line, text };
    }
  }
}
