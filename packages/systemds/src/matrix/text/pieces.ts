// Parses a list of cells on several threads. Any thread turns a piece of whole lines into numbers, by the fast path
// alone. The reader then takes the pieces in order, so line numbers, mappers and errors are those of one thread.
import type { StartedTasks, TaskPool } from "@plancast/diagnostics";
import { CellWriter } from "./cell-writer.js";
import { CoordinateReader, type ParsedLines } from "./coordinate-reader.js";
import type { Layout } from "./layout.js";

const PIECES_PER_THREAD = 4;
const LEAST_SLOT_BYTES = 2 ** 19;

/** Whole lines of ijv or Matrix Market, for any thread to parse. */
export interface MatrixPiece {
  readonly layout: Layout;
  readonly bytes: Uint8Array;
}

/** Parses a piece up to its first line that is not plainly a cell. */
export function parseMatrixPiece({ layout, bytes }: MatrixPiece): ParsedLines {
  const batches: Float64Array[] = [];
  const out = new CellWriter(
    ({ rows, cols, values }) => {
      const batch = new Float64Array(3 * values.length);
      for (const [index, list] of [rows, cols, values].entries()) batch.set(list, index * values.length);
      batches.push(batch);
    },
    1,
    0,
  );
  // Mirrored cells are added by the reader that takes the piece.
  const market = layout.market && { ...layout.market, symmetry: "general" as const };
  const usedBytes = new CoordinateReader({ ...layout, market }, out, false).readPlainLines(bytes);
  return { batches, usedBytes };
}

/** A `CoordinateReader` whose lines are parsed ahead of it, by a pool. */
export class PooledCoordinateReader extends CoordinateReader {
  readonly #pool: TaskPool;
  /** Shared memory for the pieces of two batches: one is parsed while the other is filled or taken. */
  readonly #slots: Uint8Array[] = [];
  #nextSlot = 0;
  #waiting: MatrixPiece[] = [];
  #started: { readonly pieces: readonly MatrixPiece[]; readonly tasks: StartedTasks<ParsedLines> } | undefined;

  constructor(layout: Layout, out: CellWriter, pool: TaskPool) {
    super(layout, out, false);
    this.#pool = pool;
  }

  protected override readChunk(bytes: Uint8Array): void {
    if (this.isAtHeading) {
      super.readChunk(bytes);
      return;
    }
    const batchSize = PIECES_PER_THREAD * this.#pool.threads;
    const index = this.#nextSlot++ % (2 * batchSize);
    let slot = this.#slots[index];
    if (!slot || slot.length < bytes.length)
      slot = this.#slots[index] = new Uint8Array(new SharedArrayBuffer(Math.max(LEAST_SLOT_BYTES, bytes.length)));
    slot.set(bytes);
    if (this.#waiting.push({ layout: this.layout, bytes: slot.subarray(0, bytes.length) }) === batchSize)
      this.#advance();
  }

  protected override catchUp(): void {
    while (this.#started || this.#waiting.length > 0) this.#advance();
  }

  /** Starts the waiting pieces, and meanwhile takes those of the batch before. */
  #advance(): void {
    const earlier = this.#started;
    const pieces = this.#waiting;
    // After an error, nothing is left to catch up on.
    this.#started = undefined;
    this.#waiting = [];
    const results = earlier?.tasks.finish() ?? [];
    const next = pieces.length > 0 ? { pieces, tasks: this.#pool.start(pieces, parseMatrixPiece) } : undefined;
    for (const [index, { bytes }] of earlier?.pieces.entries() ?? []) {
      const usedBytes = this.takeParsed(results[index] as ParsedLines);
      if (usedBytes < bytes.length) super.readChunk(bytes.slice(usedBytes));
    }
    this.#started = next;
  }
}
