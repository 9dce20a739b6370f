import { LF } from "./ascii.js";
import type { CellWriter } from "./cell-writer.js";
import { NINE, scanNumber, ZERO } from "./scan-number.js";

/** What the lines of a list of cells look like. */
export interface UsualForm {
  readonly separator: number;
  readonly point: number;
  readonly rows: number;
  readonly cols: number;
}

/**
 * Reads at most `count` lines as programs usually write them: two indexes of up to nine digits and a value, with one
 * separator between them and an LF after. The first has the number `line`. Returns where the next line starts.
 */
export function readUsualLines(
  bytes: Uint8Array,
  start: number,
  count: number,
  line: number,
  form: UsualForm,
  out: CellWriter,
): number {
  // Each `| 0` spares V8 a check at every line.
  const separator = form.separator | 0;
  const point = form.point | 0;
  const lastRow = Math.min(form.rows, 1e9) | 0;
  const lastCol = Math.min(form.cols, 1e9) | 0;
  const { rows, cols, values, lines } = out;
  let cell = out.length | 0;
  const lineOfCellZero = line - cell;
  let next = start | 0;
  for (const end = (cell + count) | 0; cell < end && next < bytes.length; cell++) {
    let at = next;
    let byte = bytes[at] ?? 0;
    let row = 0;
    let col = 0;
    for (; byte >= ZERO && byte <= NINE && row < 1e8; byte = bytes[++at] ?? 0) row = (row * 10 + byte - ZERO) | 0;
    if (byte !== separator) break;
    byte = bytes[++at] ?? 0;
    for (; byte >= ZERO && byte <= NINE && col < 1e8; byte = bytes[++at] ?? 0) col = (col * 10 + byte - ZERO) | 0;
    if (byte !== separator || row < 1 || row > lastRow || col < 1 || col > lastCol) break;
    at = scanNumber(bytes, at + 1, point, values, cell);
    if (at < 0 || bytes[at] !== LF) break;
    next = at + 1;
    rows[cell] = row;
    cols[cell] = col;
    lines[cell] = lineOfCellZero + cell;
  }
  out.length = cell;
  return next;
}
