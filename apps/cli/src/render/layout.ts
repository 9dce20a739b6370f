import type { Advice, Overview, TextTable } from "@plancast/report";

/** Indented columns. `alignment` has an `l` or an `r` for each. */
export function table(alignment: string, rows: readonly (readonly string[])[]): string[] {
  const widths = [...alignment].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number) =>
    cell[alignment[column] === "r" ? "padStart" : "padEnd"](widths[column] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd());
}

/** The head and the first few rows, or nothing if there are no rows. */
export function tableLines({ alignment, head, rows }: TextTable, limit = Infinity): string[] {
  return rows.length === 0 ? [] : firstOf(rows, limit, (shown) => table(alignment, [head, ...shown]));
}

/** Labels and their texts, without the rows that have nothing to say. */
export function overviewLines(rows: Overview): string[] {
  const filled = rows.filter(([, text]) => text);
  return table("ll", filled);
}

/** A heading and its lines, or nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", heading, ...lines] : [];
}

/** The first few items, and a line for the rest. */
export function firstOf<Item>(
  items: readonly Item[],
  limit: number,
  render: (items: readonly Item[]) => string[],
): string[] {
  const hidden = items.length - limit;
  return hidden > 1
    ? [...render(items.slice(0, limit)), `  ... and ${hidden} more; --verbose lists all`]
    : render(items);
}

const BAR_WIDTH = 30;

export function bar(part: number, whole: number): string {
  return "#".repeat(whole > 0 ? Math.max(0, Math.round((BAR_WIDTH * part) / whole)) : 0);
}

/** The first few rows of a table whose columns need no head. */
export function rowLines({ alignment, rows }: TextTable, limit = Infinity): string[] {
  return firstOf(rows, limit, (shown) => table(alignment, shown));
}

/** Adds a last column with no head, such as one of bars. */
export function withColumn({ alignment, head, rows }: TextTable, cells: readonly string[]): TextTable {
  return { alignment: `${alignment}l`, head, rows: rows.map((row, position) => [...row, cells[position] ?? ""]) };
}

export function adviceLines(list: readonly Advice[]): string[] {
  return list.flatMap(({ message, fix }) => [`  ${message}`, `    fix: ${fix}`]);
}

const WRAP_WIDTH = 110;

/** Joins pieces with spaces, and starts a further indented line before a piece that would not fit. */
export function wrappedLines(pieces: readonly string[]): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + piece.length < WRAP_WIDTH) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push(`${last === undefined ? "  " : "    "}${piece}`);
  }
  return lines;
}

/** Says which files were written, if any was asked for. */
export function writtenLines(paths: readonly string[] | undefined): string[] {
  return paths === undefined ? [] : [paths.length === 0 ? "Nothing was written." : `Wrote ${paths.join(", ")}.`];
}
