import { BLOCK_KEY_BYTES, serializedBytes } from "@plancast/ir";
import { addMapFigures, type MapFigures, type ReblockFigures, type Writable, zeroMapFigures } from "../figures.js";
import { BUFFERED_CELL_BYTES, type EngineRules, SINGLE_CELL_BYTES } from "../job.js";
import { BlockSizes } from "./block-sizes.js";
import type { CellBuffer } from "./cell-buffer.js";
import { type DensityMap, DensityTally } from "./density-map.js";

/** The exact figures of one mapper. */
export interface MapperCount extends MapFigures {
  /** The cells that the mapper buffered: non-zeros and stored zeros. */
  readonly cells: number;
}

/** The exact figures of a reblock, and what it found in the cells. */
export interface ReblockCount extends ReblockFigures {
  /** The number of non-zeros in the final blocks. */
  readonly nnz: number;
  /** The sum of all values. */
  readonly sum: number;
  /** The cells that are NaN or infinite. They count as non-zeros. */
  readonly nonFiniteCells: number;
  /** The zeros that the input lists as cells. They take space in the buffer, but not in a block. */
  readonly storedZeros: number;
  /**
   * The cells that repeat an earlier one. They cross the shuffle like any other, and are resolved in the final merge.
   */
  readonly duplicateCells: number;
  /** The bytes written to the spill file. */
  readonly spilledBytes: number;
  /** The figures of each mapper. Spark's markers come from separate tasks, and are not included. */
  readonly perMapper: MapperCount[];
  /** The ratio of the busiest mapper to the mean. 1 means that the work is spread evenly. */
  readonly skew: { readonly cells: number; readonly shuffleBytes: number };
  readonly density: DensityMap;
}

/** Adds up what the engine would do with each flush, partial block and final block. */
export class Tally {
  readonly #rules: EngineRules;
  readonly #mappers: Writable<MapperCount>[];
  readonly #heldBytes: Float64Array;
  readonly #density: DensityTally;
  readonly #sizes: BlockSizes;
  readonly #forms = { empty: 0, ultraSparse: 0, sparse: 0, dense: 0 };
  #nnz = 0;
  #finalBytes = 0;
  #largestBlockBytes = 0;
  #peakCells = 0;
  #inputBlocks = 0;

  constructor(rules: EngineRules) {
    this.#rules = rules;
    this.#mappers = Array.from({ length: rules.mappers }, () => ({ cells: 0, ...zeroMapFigures() }));
    this.#heldBytes = new Float64Array(rules.mappers);
    this.#density = new DensityTally(rules.grid);
    this.#sizes = new BlockSizes(rules);
  }

  flush(mapper: number, { length, table }: CellBuffer): void {
    const rules = this.#rules;
    const figures = this.#figuresOf(mapper);
    figures.cells += length;
    if (!rules.isBuffered) return;
    figures.flushes++;
    this.#peakCells = Math.max(this.#peakCells, length);
    if (table.size > rules.maxBlocksPerFlush(length)) {
      figures.singleCells += length;
      figures.shuffleBytes += SINGLE_CELL_BYTES * length;
      return;
    }
    figures.partialBlocks += table.size;
    for (let index = 0; index < table.size; index++) {
      const block = table.slotAt(index);
      const key = table.keys[index] ?? 0;
      const nonZeros = (table.cells[block] ?? 0) - (table.zeros[block] ?? 0);
      if (rules.engine === "spark") this.#hold(mapper, key, nonZeros);
      else this.#shuffle(mapper, key, nonZeros);
    }
  }

  /** Records that Spark cut one input block into this many partial blocks. */
  recordInputBlock(mapper: number, partialBlocks: number): void {
    this.#inputBlocks++;
    this.#figuresOf(mapper).partialBlocks += partialBlocks;
  }

  /** Records the total that one mapper contributed to one block. */
  recordMapperTotal(mapper: number, key: number, nonZeros: number): void {
    const { engine, input, isShuffled } = this.#rules;
    if (engine !== "spark") return;
    if (input === "rows") {
      this.#figuresOf(mapper).partialBlocks++;
      this.#hold(mapper, key, nonZeros);
    }
    if (isShuffled) this.#shuffle(mapper, key, nonZeros);
  }

  recordFinalBlock(key: number, nonZeros: number): void {
    const { form, recordBytes, memoryBytes } = this.#sizes.of(key, nonZeros);
    this.#nnz += nonZeros;
    this.#forms[form]++;
    this.#finalBytes += recordBytes;
    this.#largestBlockBytes = Math.max(this.#largestBlockBytes, memoryBytes);
    this.#density.add(key, nonZeros);
  }

  figures(): ReblockFigures & Pick<ReblockCount, "nnz" | "perMapper" | "skew" | "density"> {
    const rules = this.#rules;
    const { blocks } = rules.grid;
    const isCovered = rules.input === "rows" || this.#inputBlocks >= rules.inputGrid.blocks;
    const markers = rules.markers(this.#nnz, isCovered);
    const total = { ...zeroMapFigures(), markers, shuffleBytes: markers * rules.markerBytes };
    for (const figures of this.#mappers) addMapFigures(total, figures);
    const perMapper = this.#mappers.map((figures, mapper) => {
      const owned = markers > 0 ? rules.markersOwnedBy(mapper) : 0;
      return { ...figures, markers: owned, shuffleBytes: figures.shuffleBytes + owned * rules.markerBytes };
    });
    const nonEmptyBlocks = this.#forms.ultraSparse + this.#forms.sparse + this.#forms.dense;
    const empty = rules.emptyBlocks ? blocks - nonEmptyBlocks : 0;
    return {
      ...total,
      nnz: this.#nnz,
      blocks,
      nonEmptyBlocks,
      forms: { ...this.#forms, empty },
      finalBytes: this.#finalBytes + empty * (BLOCK_KEY_BYTES + serializedBytes(rules.grid.statsOf(0, 0))),
      largestBlockBytes: this.#largestBlockBytes,
      peakBufferBytes: BUFFERED_CELL_BYTES * this.#peakCells,
      peakHeldBytes: this.#heldBytes.reduce((most, bytes) => Math.max(most, bytes)),
      perMapper,
      skew: { cells: skewOf(perMapper, "cells"), shuffleBytes: skewOf(perMapper, "shuffleBytes") },
      density: this.#density.map,
    };
  }

  #shuffle(mapper: number, key: number, nonZeros: number): void {
    const figures = this.#figuresOf(mapper);
    figures.shuffledBlocks++;
    figures.shuffleBytes += this.#sizes.of(key, nonZeros).shuffleBytes;
  }

  #hold(mapper: number, key: number, nonZeros: number): void {
    this.#heldBytes[mapper] = (this.#heldBytes[mapper] ?? 0) + this.#sizes.of(key, nonZeros).heldBytes;
  }

  #figuresOf(mapper: number): Writable<MapperCount> {
    return this.#mappers[mapper] as Writable<MapperCount>;
  }
}

function skewOf(mappers: readonly MapperCount[], figure: keyof MapperCount): number {
  const total = mappers.reduce((sum, figures) => sum + figures[figure], 0);
  return total > 0
    ? (mappers.length * mappers.reduce((most, figures) => Math.max(most, figures[figure]), 0)) / total
    : 1;
}
