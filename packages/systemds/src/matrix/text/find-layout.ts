import { type Diagnostic, InputError } from "@plancast/diagnostics";
import { BLANKS, looksLikeValue, quoted, splitFields } from "./fields.js";
import type { Layout, MatrixHints } from "./layout.js";
import type { Line } from "./lines.js";
import { missingBanner, readMarketHeader } from "./market-header.js";
import type { Sample } from "./recognize.js";
import { type Heading, sniffHeading, sniffSeparator, sniffSyntax } from "./sniff.js";

export interface FoundLayout {
  readonly layout: Layout;
  readonly diagnostics: Diagnostic[];
  /** What SystemDS's own reader does not take. */
  readonly quirks: string[];
}

/** Works out from a file's first lines whatever the hints leave open. */
export function findLayout(sample: Sample, format: Layout["format"], hints: MatrixHints): FoundLayout {
  const { banner, file } = sample;
  if (banner && format !== "mm") {
    const message = `this is a Matrix Market file, but its format is given as ${format}`;
    throw new InputError({ code: "wrong-format", message, fix: "give its format as mm", file, line: banner.line });
  }
  const found = { mm: marketLayout, text: listLayout, libsvm: libsvmLayout, csv: csvLayout }[format](sample, hints);
  const { decimalMark, isZeroBased, separator } = found.layout;
  if (decimalMark === ",") found.quirks.push("decimal commas");
  if (isZeroBased) found.quirks.push("indexes from 0");
  const lastText = sample.lines.at(-1)?.text ?? "";
  if ((format === "text" || format === "mm") && (separator !== BLANKS || lastText.includes("\t")))
    found.quirks.push("separators other than spaces");
  return found;
}

/** In a list, tabs and spaces may be mixed. */
function listSeparator(lines: readonly Line[], given: string | undefined): string {
  const separator = given ?? sniffSeparator(lines) ?? BLANKS;
  return separator === "\t" ? BLANKS : separator;
}

function marketLayout({ banner, lines, file }: Sample, hints: MatrixHints): FoundLayout {
  if (!banner) throw missingBanner(file, lines[0]?.line);
  const above = lines.filter(({ line }) => line < banner.line);
  const [size, ...data] = lines.slice(above.length);
  const { rows, cols, ...market } = readMarketHeader(banner, size, file);
  if ((hints.rows ?? rows) !== rows || (hints.cols ?? cols) !== cols) {
    const message = `the size line says ${rows} x ${cols}, but the size is given as ${hints.rows ?? rows} x ${hints.cols ?? cols}`;
    throw new InputError({ code: "wrong-size", message, fix: "correct the .mtd or the flags", file, line: size?.line });
  }
  const separator = market.isArray ? BLANKS : listSeparator(data, hints.separator);
  const syntax = { ...sniffSyntax(data, separator, hints.decimalMark, file), allowsGroups: false };
  const isStrict = banner.line === 1 && /^%%MatrixMarket [a-z ]+$/.test(banner.text.replace("skew-", ""));
  return {
    layout: { ...hints, ...syntax, format: "mm", rows, cols, market, headingLines: size?.line ?? 0 },
    diagnostics: headingNote(above, file),
    quirks: [
      ...(market.isArray ? ["the array form"] : []),
      ...(market.symmetry === "skew-symmetric" ? ["skew symmetry"] : []),
      ...(isStrict ? [] : ["a banner that is not spelled exactly, on the first line"]),
    ],
  };
}

function listLayout({ lines, file }: Sample, hints: MatrixHints): FoundLayout {
  const separator = listSeparator(lines, hints.separator);
  const { skipped, header, data } = sniffHeading(lines, separator, hints, file);
  const syntax = { ...sniffSyntax(data, separator, hints.decimalMark, file), allowsGroups: false };
  return {
    layout: { ...hints, ...syntax, format: "text", headingLines: skipped.at(-1)?.line ?? 0, headerText: header?.text },
    diagnostics: headingNote(skipped, file),
    quirks: skipped.length > 0 ? ["lines above the data"] : [],
  };
}

function libsvmLayout({ lines, file }: Sample, hints: MatrixHints): FoundLayout {
  const { indexSeparator = ":", decimalMark = "." } = hints;
  const sniffed = lines.map(({ text }) => /^[^\s,;]+([,;])\s*\d+:/.exec(text)?.[1]).find(Boolean);
  const separator = listSeparator([], hints.separator ?? sniffed);
  const isRow = ({ text }: Line) =>
    /^\s*[+-]?\.?\d/.test(text) ||
    splitFields(text, separator).some(
      (field) => /^\d+$/.test(field.split(indexSeparator)[0] ?? "") && field.includes(indexSeparator),
    );
  const skipped = lines.slice(0, Math.max(0, lines.findIndex(isRow)));
  const headingLines = skipped.at(-1)?.line ?? 0;
  return {
    layout: { ...hints, format: "libsvm", separator, decimalMark, allowsGroups: false, headingLines },
    diagnostics: headingNote(skipped, file),
    quirks: skipped.length > 0 ? ["lines above the data"] : [],
  };
}

function csvLayout({ lines: all, file }: Sample, hints: MatrixHints): FoundLayout {
  // Excel reads the separator from such a first line.
  const [, announced] = /^"?sep=(.)"?\s*$/i.exec(all[0]?.text ?? "") ?? [];
  const lines = announced ? all.slice(1) : all;
  const sniffed = sniffSeparator(lines);
  const separator = hints.separator ?? announced ?? sniffed ?? ",";
  const isMissing = !lines.some(({ text }) => splitFields(text, separator).length > 1);
  if (sniffed && isMissing && !(sniffed === "," && hints.decimalMark === ",")) {
    const message = `the separator is given as ${quoted(separator)}, but the file uses ${quoted(sniffed)}`;
    const fix = 'correct "sep" in the .mtd, or --separator';
    throw new InputError({ code: "wrong-separator", message, fix, file, line: lines[0]?.line });
  }
  const heading = sniffHeading(lines, separator, hints, file);
  const { skipped, header, data } = heading;
  const headingLines = skipped.at(-1)?.line ?? (announced ? (all[0]?.line ?? 0) : 0);
  const table = tableOf(heading, separator, hints.cols);
  const layout: Layout = {
    ...hints,
    ...sniffSyntax(data, separator, hints.decimalMark, file),
    ...table,
    format: "csv",
    headingLines,
    header: header !== undefined,
    headerText: header?.text,
    keepsBareRows: hints.rows !== undefined,
  };
  const expected = hints.header && skipped.length === 1;
  return {
    layout,
    diagnostics: [...(expected ? [] : headingNote(skipped, file)), ...csvDoubts(heading, layout, file)],
    quirks: [
      ...(headingLines > (header ? 1 : 0) ? ["lines above the header"] : []),
      ...(table.marginCols > 0 ? ["empty columns beside the table"] : []),
      ...(data.some(({ text }) => text.includes('"')) ? ["quoted numbers"] : []),
    ],
  };
}

/** A column at either side that is empty throughout, header included, is no part of the table unless `cols` says so. */
function tableOf({ header, data }: Heading, separator: string, cols: number | undefined) {
  const rows = data.map(({ text }) => splitFields(text, separator)).filter((row) => row.some(Boolean));
  const width = rows[0]?.length ?? 0;
  if (cols === width) return { cols, marginCols: 0 };
  const named = header && separator !== BLANKS ? [splitFields(header.text, separator)] : [];
  const marginCols = Math.min(...[...rows, ...named].map((row) => row.findIndex(Boolean)), width);
  const end = Math.min(width, Math.max(0, ...[...rows, ...named].map((row) => row.findLastIndex(Boolean) + 1)));
  return { cols: cols ?? end - marginCols, marginCols: cols !== undefined && cols > end - marginCols ? 0 : marginCols };
}

function headingNote(skipped: readonly Line[], file: string | undefined): Diagnostic[] {
  const last = skipped.at(-1);
  if (!last) return [];
  const message = `${quoted(last.text.trim())}${skipped.length > 1 ? " and what is above it were" : " was"} taken for a heading, and left out`;
  return [{ code: "heading-skipped", severity: "info", message, file, line: last.line }];
}

/** Tables that are read as they stand, but that were probably meant otherwise. */
function csvDoubts(
  { header, data }: Heading,
  { separator, marginCols = 0 }: Layout,
  file: string | undefined,
): Diagnostic[] {
  const top = header ?? data[0];
  if (!top) return [];
  const fields = splitFields(top.text, separator).slice(marginCols);
  const doubt = (code: string, message: string, fix: string): Diagnostic[] => [
    { code, severity: "warning", message, fix, file, line: top.line },
  ];
  const numbered = fields.slice(fields[0] === "" ? 1 : 0);
  if (!header) {
    if (numbered.length < 3 || numbered.some((field, index) => field !== String(index))) return [];
    return doubt(
      "numbered-columns",
      "this row may number the columns, but was read as data",
      "add --header if it does",
    );
  }
  if (/^(?:row|i)\w*,(?:col|j)\w*,(?:v|x|data)\w*$/i.test(fields.join()))
    return doubt(
      "looks-like-ijv",
      "this looks like a list of cells, but was read as a table",
      "add --format ijv if it is",
    );
  if (fields[0] === "")
    return doubt(
      "unnamed-column",
      "the first column has no name and may number the rows, but was read as data",
      "save the table without its index",
    );
  if (fields.every(looksLikeValue))
    return doubt(
      "numeric-header",
      "this line was left out as the header, though it holds numbers",
      "add --no-header if it is data",
    );
  return [];
}
