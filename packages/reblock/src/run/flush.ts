import type { TaskPool } from "@plancast/diagnostics";
import type { CellBuffer } from "./cell-buffer.js";
import type { CellStore } from "./cell-store.js";
import { DoubleList } from "./doubles.js";
import { bandOf } from "./placement.js";
import { HEADER_DOUBLES } from "./run-cursor.js";
import { type PlannedTask, TASK_DOUBLES, TaskLine } from "./tasks.js";

/** The blocks of one part of a run, and the size of that part. */
interface Part {
  readonly keys: Float64Array;
  readonly doubles: number;
}

/** Turns a buffer into a run: its partial blocks in the order of their keys, with the cells of each as they arrived. */
export class Flusher {
  readonly #line: TaskLine;
  readonly #own = new DoubleList();

  constructor(
    private readonly buffer: CellBuffer,
    pool: TaskPool,
  ) {
    this.#line = new TaskLine(pool);
  }

  /** The run in parts, each valid until the next is asked for. The buffer must not change meanwhile. */
  runOf(mapper: number): IterableIterator<Float64Array> {
    const { table, store } = this.buffer;
    const keys = table.sortedKeys();
    return store ? this.#line.resultsOf(this.#plan(keys, mapper, store)) : this.#headersOnly(keys, mapper);
  }

  *#headersOnly(keys: Float64Array, mapper: number): Generator<Float64Array, void> {
    const step = TASK_DOUBLES / HEADER_DOUBLES;
    for (let start = 0; start < keys.length; start += step) {
      const some = keys.subarray(start, start + step);
      yield this.#writeHeaders({ keys: some, doubles: HEADER_DOUBLES * some.length }, mapper);
    }
  }

  *#plan(keys: Float64Array, mapper: number, store: CellStore): Generator<PlannedTask, void> {
    const { table } = this.buffer;
    for (let start = 0; start < keys.length; ) {
      const part = this.#firstPartOf(keys.subarray(start));
      start += part.keys.length;
      const ranges = store.rangesOf(this.#bandOf(part.keys[0] ?? 0), this.#bandOf(part.keys.at(-1) ?? 0));
      const { cells, slots } = store;
      yield {
        doubles: part.doubles,
        create: (shared) => {
          const written = this.#writeHeaders(part, mapper, shared);
          return { kind: "buffer", cells, slots, ranges, positions: table.positions, part: written };
        },
      };
    }
  }

  /** A part has whole bands, because a band is sorted as one. */
  #firstPartOf(keys: Float64Array): Part {
    const { table } = this.buffer;
    let doubles = 0;
    let end = 0;
    for (; end < keys.length; end++) {
      const key = keys[end] ?? 0;
      if (doubles >= TASK_DOUBLES && this.#bandOf(key) !== this.#bandOf(keys[end - 1] ?? 0)) break;
      doubles += HEADER_DOUBLES + 2 * (table.cells[table.slotOf(key)] ?? 0);
    }
    return { keys: keys.subarray(0, end), doubles };
  }

  #bandOf(key: number): number {
    return bandOf(key, this.buffer.placement.bandsPerKey);
  }

  /** Also notes in the table where the cells of each block belong. */
  #writeHeaders({ keys, doubles }: Part, mapper: number, shared?: Float64Array): Float64Array {
    const { table, store } = this.buffer;
    const part = shared ?? this.#own.reserve(doubles).subarray(0, doubles);
    for (let rank = 0, at = 0; rank < keys.length; rank++) {
      const key = keys[rank] ?? 0;
      const slot = table.slotOf(key);
      const cells = table.cells[slot] ?? 0;
      part[at++] = key;
      part[at++] = mapper;
      part[at++] = cells;
      part[at++] = cells - (table.zeros[slot] ?? 0);
      table.positions[slot] = at;
      if (store) at += 2 * cells;
    }
    return part;
  }
}
