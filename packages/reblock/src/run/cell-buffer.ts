import type { TaskPool } from "@plancast/diagnostics";
import type { Cells } from "../data.js";
import { type EngineRules, refuse } from "../job.js";
import { type BlockTable, createBlockTable } from "./block-table.js";
import { CellStore } from "./cell-store.js";
import { DoubleList } from "./doubles.js";
import {
  BATCH_CELLS,
  type CellPlacement,
  groupByBand,
  locateCells,
  type PlacedCells,
  placementOf,
} from "./placement.js";

/** This many cells take 2 GB. */
const MAX_HELD_CELLS = 100_000_000;
const STEP_CELLS = 2 ** 12;

/** A mapper's buffer. It counts the cells of each block, and keeps them unless only counts are wanted. */
export class CellBuffer {
  /** The number of zeros that were buffered, over all flushes. */
  storedZeros = 0;
  /** The table and the store lack the latest cells until `settle` is called. */
  readonly table: BlockTable;
  readonly store: CellStore | undefined;
  readonly placement: CellPlacement;
  readonly #rules: EngineRules;
  readonly #onZero: ((key: number) => void) | undefined;
  /** The latest cells, located but not yet grouped. */
  readonly #waiting = new DoubleList();
  #settledCells = 0;

  constructor(rules: EngineRules, keepsCells: boolean, { threads }: TaskPool) {
    const { grid, capacityCells, input, isBuffered } = rules;
    const isShared = keepsCells && threads > 1;
    this.#rules = rules;
    this.table = createBlockTable(grid.blocks, capacityCells, isShared);
    this.store = keepsCells ? new CellStore(Math.min(capacityCells, MAX_HELD_CELLS), isShared) : undefined;
    this.placement = placementOf(rules);
    // Only a list of cells stores its zeros.
    if (input !== "cells") this.#onZero = isBuffered ? () => {} : (key) => this.touch(key);
  }

  get length(): number {
    return this.#settledCells + this.#waiting.length / 3;
  }

  get #roomCells(): number {
    return this.#rules.capacityCells - this.length;
  }

  get isFull(): boolean {
    return Math.max(this.length, this.table.size) >= this.#rules.capacityCells;
  }

  /** Makes the next flush include a partial block for this key, even if none of its cells arrives. */
  touch(key: number): void {
    this.table.reserve(1);
    this.table.slotOf(key);
  }

  /**
   * Appends cells from index `start` on, never more than fit. Returns the index of the first cell that was not taken.
   */
  append(cells: Cells, start: number): number {
    const step = Math.min(STEP_CELLS, this.#roomCells, BATCH_CELLS - this.#waiting.length / 3);
    const end = Math.min(cells.values.length, start + step);
    const located = locateCells(cells, start, end, this.#rules.grid, this.#onZero);
    if (this.store) this.#waiting.append(located, 0, located.length);
    else this.#countOnly(located);
    if (this.#waiting.length === 3 * BATCH_CELLS) this.settle();
    return end;
  }

  /**
   * Appends cells that another thread has placed, or returns false. They have lost their order, which decides where a
   * full buffer cuts them, so all must fit.
   */
  appendPlaced(batches: readonly PlacedCells[]): boolean {
    const { store } = this;
    if (!store || batches.reduce((sum, { keys }) => sum + keys.length, 0) > this.#roomCells) return false;
    this.settle();
    for (const placed of batches) this.#take(placed, store);
    return true;
  }

  settle(): void {
    const { array, length } = this.#waiting;
    this.#waiting.length = 0;
    if (this.store && length > 0) this.#take(groupByBand(array.subarray(0, length), this.placement), this.store);
  }

  clear(): void {
    this.#settledCells = 0;
    this.table.clear();
    this.store?.clear();
  }

  #take(placed: PlacedCells, store: CellStore): void {
    const { keys, cells, hasZeros } = placed;
    this.#grow(keys.length);
    const slots = store.add(placed);
    for (let start = 0; start < keys.length; start += STEP_CELLS)
      this.#assignSlots(keys.subarray(start, start + STEP_CELLS), slots.subarray(start, start + STEP_CELLS));
    for (let cell = 0; hasZeros && cell < keys.length; cell++)
      if (cells[2 * cell + 1] === 0) this.#countZero(slots[cell] ?? 0);
  }

  #assignSlots(keys: Float64Array, slots: Int32Array): void {
    const { table } = this;
    table.reserve(keys.length);
    const counts = table.cells;
    for (let cell = 0; cell < keys.length; cell++) {
      const slot = table.slotOf(keys[cell] ?? 0);
      counts[slot] = (counts[slot] ?? 0) + 1;
      slots[cell] = slot;
    }
  }

  /** Cells that are not kept need no grouping. */
  #countOnly(located: Float64Array): void {
    const { table } = this;
    this.#grow(located.length / 3);
    table.reserve(located.length / 3);
    const counts = table.cells;
    for (let at = 0; at < located.length; at += 3) {
      const slot = table.slotOf(located[at] ?? 0);
      counts[slot] = (counts[slot] ?? 0) + 1;
      if (located[at + 2] === 0) this.#countZero(slot);
    }
  }

  #countZero(slot: number): void {
    this.table.zeros[slot] = (this.table.zeros[slot] ?? 0) + 1;
    this.storedZeros++;
  }

  #grow(cells: number): void {
    this.#settledCells += cells;
    if (this.#settledCells > MAX_HELD_CELLS)
      refuse(`a buffer may hold at most ${MAX_HELD_CELLS} cells`, "give a smaller buffer", "buffer-too-large");
  }
}
