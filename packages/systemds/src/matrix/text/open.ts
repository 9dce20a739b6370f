import { type Diagnostic, InputError } from "@plancast/diagnostics";
import type { MatrixFile } from "../bytes.js";
import { createByteCounter, type MatrixReader, type MatrixReadOptions } from "../matrix-reader.js";
import { FORMAT_NAMES } from "../metadata.js";
import { ArrayReader } from "./array-reader.js";
import { CellWriter } from "./cell-writer.js";
import { CoordinateReader } from "./coordinate-reader.js";
import { CsvReader } from "./csv-reader.js";
import { BLANKS, quote, splitFields } from "./fields.js";
import { detectLayout } from "./find-layout.js";
import type { Layout, MatrixHints } from "./layout.js";
import { LibsvmReader } from "./libsvm-reader.js";
import type { LineReader } from "./line-reader.js";
import { missingBanner } from "./market-header.js";
import { PooledCoordinateReader } from "./pieces.js";
import { detectFormat, readSample, type Sample } from "./recognize.js";

type OnProgress = MatrixReadOptions["onProgress"];

export async function openText(
  parts: readonly [MatrixFile, ...MatrixFile[]],
  hints: MatrixHints & { readonly format?: Layout["format"] },
  onProgress: OnProgress,
): Promise<Omit<MatrixReader, "isGzipped">> {
  const sample = await readSample(parts[0]);
  const { format, isGuess } = hints.format ? { format: hints.format, isGuess: false } : detectFormat(sample);
  const found = detectLayout(sample, format, hints);
  let { layout } = found;
  let values = layout.market?.entries;
  const survey = async (listener: OnProgress) => {
    const reader = await surveyParts(parts, layout, listener);
    values = reader.values;
    return reader;
  };
  if (format === "csv" && layout.cols === 1 && layout.rows !== undefined) {
    // In a single column, the stated number of rows shows whether blank lines are empty cells.
    const unsized = { ...layout, rows: undefined, keepsEmptyRows: false };
    const { rowsSeen } = await surveyParts(parts, unsized, onProgress);
    layout = { ...layout, keepsEmptyRows: layout.rows > rowsSeen };
  }
  const isSizeUnknown = layout.rows === undefined || layout.cols === undefined;
  if (isSizeUnknown) {
    const reader = await survey(onProgress);
    if (reader.values === 0) throw noDataError(sample);
    if (format === "text" && !hints.format) checkNoSizeLine(sample, reader);
    layout = { ...layout, rows: layout.rows ?? reader.rowsSeen, cols: layout.cols ?? reader.colsSeen };
  }
  const { rows = 0, cols = 0, header, separator, indexSeparator, fill, fillValue, naStrings, market } = layout;
  if (format === "csv") values = rows * cols;
  return {
    metadata: { format, rows, cols, header, separator, indexSeparator, fill, fillValue, naStrings },
    description: describe(layout),
    input: format === "csv" ? "rows" : "cells",
    isDistinct: format === "csv" || market?.isArray === true,
    isSizeInferred: format === "text" ? isSizeUnknown : format === "libsvm" && hints.cols === undefined,
    async read(sink, { mappers = 1, onProgress: listener, pool } = {}) {
      if (mappers > 1 && values === undefined) await survey(listener);
      const writer = new CellWriter((cells, mapper, placed) => sink.add(cells, mapper, placed), mappers, values ?? 0);
      const isPooled = pool && pool.threads > 1 && (format === "text" || market?.isArray === false);
      const reader = isPooled
        ? new PooledCoordinateReader(layout, writer, pool, sink.placement)
        : createReader(layout, writer, false);
      await readPass(parts, reader, "read", listener);
      return {
        diagnostics: [...(isGuess ? [guessNote(sample)] : []), ...found.diagnostics, ...reader.diagnostics],
        quirks: [...found.quirks, ...reader.quirks],
      };
    },
  };
}

function surveyParts(parts: readonly MatrixFile[], layout: Layout, onProgress: OnProgress): Promise<LineReader> {
  return readPass(parts, createReader(layout, new CellWriter(() => undefined, 1, 0), true), "survey", onProgress);
}

async function readPass(
  parts: readonly MatrixFile[],
  reader: LineReader,
  kind: "survey" | "read",
  onProgress: OnProgress,
): Promise<LineReader> {
  const onBytes = createByteCounter(parts, (share) => onProgress?.(kind, share));
  for (const part of parts) await reader.read(part, onBytes);
  reader.finish();
  return reader;
}

function createReader(layout: Layout, out: CellWriter, isSurvey: boolean): LineReader {
  const { format, market } = layout;
  if (market?.isArray) return new ArrayReader(layout, market, out);
  if (format === "csv") return new CsvReader(layout, out, isSurvey);
  if (format === "libsvm") return new LibsvmReader(layout, out, isSurvey);
  return new CoordinateReader(layout, out, isSurvey);
}

/** Catches a Matrix Market file without its banner, which would be read as ijv with its size line as a cell. */
function checkNoSizeLine({ lines: [first], file }: Sample, { rowsSeen, colsSeen, values }: LineReader): void {
  if (values > 2 && splitFields(first?.text ?? "", BLANKS).join() === [rowsSeen, colsSeen, values - 1].join())
    throw missingBanner(file, first?.line);
}

function noDataError({ file, lines }: Sample): InputError {
  const message = lines.length > 0 ? "no line of this file is a row of numbers" : "the file holds no data";
  const fix = "give a matrix as Matrix Market, ijv, CSV or LIBSVM; for one without non-zeros, give its size too";
  return new InputError({ code: "no-data", message, fix, file, line: lines[0]?.line });
}

function guessNote({ file }: Sample): Diagnostic {
  const message = "the three columns were read as the row, column and value of each cell";
  return { code: "format-guessed", severity: "warning", message, fix: "add `format: csv` if they are a table", file };
}

function describe({ format, market, separator, decimalMark, header }: Layout): string {
  return [
    FORMAT_NAMES[format],
    market && `${market.isArray ? "array" : "coordinate"} ${market.field} ${market.symmetry}`,
    format === "libsvm" && "the label as last column",
    separator !== (format === "csv" ? "," : BLANKS) && `separated by ${quote(separator)}`,
    decimalMark === "," && "decimal commas",
    format === "csv" && header && "with a header",
  ]
    .filter(Boolean)
    .join(", ");
}
