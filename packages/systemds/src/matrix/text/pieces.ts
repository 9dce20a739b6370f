// Maps a list of cells on several threads. Any thread parses a piece of whole lines, by the fast path alone, and places
// its cells. The reader then takes the pieces in order, so line numbers, mappers and errors are those of one thread.

import { type TaskPool, TaskQueue } from "@plancast/diagnostics";
import { type CellPlacement, placeCells } from "@plancast/reblock";
import { LF } from "./ascii.js";
import { CellWriter } from "./cell-writer.js";
import { CoordinateReader, type ParsedLines } from "./coordinate-reader.js";
import type { Layout } from "./layout.js";

const PIECE_BYTES = 2 ** 19;
/** The shortest line, such as "2 1", takes four bytes, and a symmetric matrix makes two cells of it. */
const MOST_CELLS = PIECE_BYTES / 2;
/** A cell takes four doubles as it is parsed, and three once it is placed. */
const PARSED_DOUBLES = 4 * MOST_CELLS;
const PLACED_DOUBLES = 3 * MOST_CELLS;

/** Whole lines of ijv or Matrix Market, and shared memory for their cells. */
export interface MatrixPiece {
  readonly kind: "piece";
  readonly layout: Layout;
  readonly placement: CellPlacement | undefined;
  readonly bytes: Uint8Array;
  readonly memory: Float64Array;
}

/** A piece's lines up to the first that is not plainly a cell. They are the first `usedBytes` of its `bytes`. */
export interface MappedPiece extends ParsedLines {
  readonly bytes: Uint8Array;
  readonly usedBytes: number;
}

export function mapPiece({ layout, placement, bytes, memory }: MatrixPiece): MappedPiece {
  const out = new CellWriter(() => undefined, 1, 0, memory.subarray(0, PARSED_DOUBLES));
  const reader = new CoordinateReader(layout, out, false);
  const usedBytes = reader.readPlainLines(bytes);
  const { cells } = out;
  const placed = placement && placeCells(cells, placement, memory.subarray(PARSED_DOUBLES));
  return { cells, placed, records: reader.values, bytes, usedBytes };
}

/** A `CoordinateReader` whose lines are mapped ahead of it, by a pool. */
export class PooledCoordinateReader extends CoordinateReader {
  readonly #queue: TaskQueue<MatrixPiece, MappedPiece, SharedArrayBuffer>;

  constructor(
    layout: Layout,
    out: CellWriter,
    pool: TaskPool,
    private readonly placement: CellPlacement | undefined,
  ) {
    super(layout, out, false);
    // Only the pages that are written take up memory.
    const allocate = () => new SharedArrayBuffer(PIECE_BYTES + 8 * (PARSED_DOUBLES + PLACED_DOUBLES));
    this.#queue = new TaskQueue(pool, mapPiece, allocate);
  }

  protected override readChunk(chunk: Uint8Array): void {
    for (let rest = chunk; rest.length > 0; ) {
      const length = rest.length <= PIECE_BYTES ? rest.length : rest.lastIndexOf(LF, PIECE_BYTES - 1) + 1;
      if (length === 0 || this.isAtHeading) {
        this.catchUp();
        super.readChunk(rest);
        return;
      }
      this.#start(rest.subarray(0, length));
      rest = rest.subarray(length);
    }
  }

  protected override catchUp(): void {
    for (const piece of this.#queue.drain()) this.#take(piece);
  }

  #start(lines: Uint8Array): void {
    const { layout, placement } = this;
    this.#queue.push((shared) => {
      const bytes = new Uint8Array(shared, 0, lines.length);
      bytes.set(lines);
      return { kind: "piece", layout, placement, bytes, memory: new Float64Array(shared, PIECE_BYTES) };
    });
    if (this.#queue.isFull) this.#take(this.#queue.shift() as MappedPiece);
  }

  #take(piece: MappedPiece): void {
    try {
      // A browser's decoder does not read shared memory, so the rest is copied.
      super.readChunk(piece.bytes.slice(this.takeParsed(piece) ? piece.usedBytes : 0));
    } catch (error) {
      // The later pieces must not be taken, or their faults would hide this one.
      Array.from(this.#queue.drain());
      throw error;
    }
  }
}
