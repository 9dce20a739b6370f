import type { Grid, MatrixShape } from "../grid.js";

/** A part of the matrix, as rectangles that are added or taken away. Edges count from 0; the far ones are outside. */
export type Region = readonly Rectangle[];

interface Rectangle {
  readonly sign: number;
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** So many blocks of one shape, of each of which a region covers so many cells. */
export interface BlockClass extends MatrixShape {
  readonly blocks: number;
  readonly covered: number;
}

export function wholeOf({ rows, cols }: MatrixShape): Region {
  return [{ sign: 1, top: 0, bottom: rows, left: 0, right: cols }];
}

/**
 * The cells between two positions, when the matrix is walked tile after tile, and each tile by rows. Tiles of one row
 * give row-major order, tiles of one column give column-major order, and larger ones the order of a blocked file.
 */
export function spanOf(tiles: Grid, start: number, end: number): Region {
  const rectangles = [...prefixOf(tiles, end, 1), ...prefixOf(tiles, start, -1)];
  return rectangles.filter(({ top, bottom, left, right }) => top < bottom && left < right);
}

/** The position at which a tile begins. */
export function startOfTile(tiles: Grid, key: number): number {
  if (key >= tiles.blocks) return tiles.rows * tiles.cols;
  const stripe = tiles.blockRowOf(key);
  return stripe * tiles.height * tiles.cols + tiles.heightOf(stripe) * tiles.blockColOf(key) * tiles.width;
}

/** Whole stripes of tiles, whole tiles of the next stripe, whole rows of the next tile, and the start of a row. */
function prefixOf(tiles: Grid, position: number, sign: number): Region {
  const stripe = Math.min(tiles.blockRows - 1, Math.floor(position / (tiles.height * tiles.cols)));
  const [top, height] = [stripe * tiles.height, tiles.heightOf(stripe)];
  // Past 2^53 cells the differences are rounded, and may come out below zero.
  const inStripe = Math.max(0, position - top * tiles.cols);
  const tile = Math.min(tiles.blockCols - 1, Math.floor(inStripe / (height * tiles.width)));
  const [left, width] = [tile * tiles.width, tiles.widthOf(tile)];
  const inTile = Math.max(0, Math.min(height * width, inStripe - left * height));
  const row = top + Math.floor(inTile / width);
  return [
    { sign, top: 0, bottom: top, left: 0, right: tiles.cols },
    { sign, top, bottom: top + height, left: 0, right: left },
    { sign, top, bottom: row, left, right: left + width },
    { sign, top: row, bottom: row + 1, left, right: left + (inTile % width) },
  ];
}

/** The blocks that a region reaches. Between two edges of the region all blocks are alike, so there are few classes. */
export function classesOf(grid: Grid, region: Region): BlockClass[] {
  const down = bands(grid.rows, grid.height, region, "top", "bottom");
  const across = bands(grid.cols, grid.width, region, "left", "right");
  const classes: BlockClass[] = [];
  for (const band of down) {
    for (const column of across) {
      let covered = 0;
      for (let index = 0; index < region.length; index++) {
        covered += (region[index]?.sign ?? 0) * (band.overlaps[index] ?? 0) * (column.overlaps[index] ?? 0);
      }
      if (covered > 0) classes.push({ rows: band.side, cols: column.side, blocks: band.count * column.count, covered });
    }
  }
  return classes;
}

/** Along one axis: runs of like blocks, with the length by which each rectangle overlaps one of them. */
function bands(length: number, side: number, region: Region, near: "top" | "left", far: "bottom" | "right") {
  const edges = [0, length, ...region.flatMap((rectangle) => [rectangle[near], Math.min(length, rectangle[far])])];
  const cuts = [...new Set(edges.flatMap((edge) => [Math.floor(edge / side), Math.ceil(edge / side)]))];
  return cuts
    .sort((a, b) => a - b)
    .slice(0, -1)
    .map((first, index) => {
      const [start, end] = [first * side, Math.min(length, (first + 1) * side)];
      const overlaps = region.map((part) => Math.max(0, Math.min(end, part[far]) - Math.max(start, part[near])));
      return { side: end - start, count: (cuts[index + 1] ?? first) - first, overlaps };
    });
}
