import { BLOCK_KEY_BYTES, type BlockForm, memoryBytes, serializedBytes, serializedForm } from "@plancast/ir";
import { heldBytes } from "../figures.js";
import type { EngineRules } from "../job.js";

/** What a block with some number of non-zeros takes: as a final block, and as a partial one. */
export interface BlockBytes {
  readonly form: BlockForm;
  readonly recordBytes: number;
  readonly memoryBytes: number;
  readonly shuffleBytes: number;
  readonly heldBytes: number;
}

const MOST_KEPT_NON_ZEROS = 255;
/** A block is whole, or is cut short at the bottom, at the right, or at both. */
const SHAPES = 4;

/** Works out the sizes of blocks. It keeps those of thin blocks, which may come by the million. */
export class BlockSizes {
  readonly #kept = new Array<BlockBytes | undefined>(SHAPES * (MOST_KEPT_NON_ZEROS + 1)).fill(undefined);

  constructor(private readonly rules: EngineRules) {}

  of(key: number, nonZeros: number): BlockBytes {
    if (nonZeros > MOST_KEPT_NON_ZEROS) return this.#measure(key, nonZeros);
    const { grid } = this.rules;
    const shape = (key >= grid.blocks - grid.blockCols ? 2 : 0) + (grid.blockColOf(key) === grid.blockCols - 1 ? 1 : 0);
    const index = SHAPES * nonZeros + shape;
    this.#kept[index] ??= this.#measure(key, nonZeros);
    return this.#kept[index];
  }

  #measure(key: number, nonZeros: number): BlockBytes {
    const block = this.rules.grid.statsOf(key, nonZeros);
    return {
      form: serializedForm(block),
      recordBytes: BLOCK_KEY_BYTES + serializedBytes(block),
      memoryBytes: memoryBytes(block),
      shuffleBytes: this.rules.partialBlockBytes(block),
      heldBytes: heldBytes(block),
    };
  }
}
