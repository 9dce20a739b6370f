/** The work of sorting some bands of a buffer by block, into a part of a run that has only its headers so far. */
export interface BufferSort {
  readonly kind: "buffer";
  /** The arrays of the `CellStore`, and the ranges of them that hold the bands. */
  readonly cells: Float64Array;
  readonly slots: Int32Array;
  readonly ranges: Int32Array;
  /** For each slot, where its block's next cell belongs in `part`. */
  readonly positions: Int32Array;
  readonly part: Float64Array;
}

export function sortBands(task: BufferSort): Float64Array {
  const { ranges, part } = task;
  for (let at = 0; at < ranges.length; at += 2) moveCells(task, ranges[at] ?? 0, ranges[at + 1] ?? 0);
  return part;
}

function moveCells({ cells, slots, positions, part }: BufferSort, start: number, end: number): void {
  for (let cell = start; cell < end; cell++) {
    const slot = slots[cell] ?? 0;
    const position = positions[slot] ?? 0;
    positions[slot] = position + 2;
    part[position] = cells[2 * cell] ?? 0;
    part[position + 1] = cells[2 * cell + 1] ?? 0;
  }
}
