import type { ReblockReport } from "@plancast/sdk";
import { formatCount, section } from "./layout.js";

const SHADES = ":-=+*#@";
const EMPTY = ".";

export const formatShare = (share: number) => `${Number((100 * share).toPrecision(2))}%`;

/** Each tile is two characters wide, which makes it about square. The shades are even steps of the logarithm. */
export function densitySection({ density, blocks }: ReblockReport): string[] {
  const shares = density?.tiles.flat().filter((share) => share > 0) ?? [];
  if (!density || blocks === 1 || shares.length === 0) return [];
  const most = Math.max(...shares);
  // Over at least a factor of ten, so that the noise of an even matrix does not look like structure.
  const least = Math.min(...shares, most / 10);
  const floorOf = (step: number) => least * (most / least) ** (step / SHADES.length);
  const shadeOf = (share: number) =>
    share === 0 ? EMPTY : (SHADES[[...SHADES].findLastIndex((_, step) => share >= floorOf(step))] ?? "");
  const picture = density.tiles.map((row) =>
    row.map((share) => (share === 0 ? `${EMPTY} ` : shadeOf(share).repeat(2))).join(""),
  );
  const legend = [...SHADES]
    .map((shade, step) => [shade, `${shade} from ${formatShare(floorOf(step))}`] as const)
    .filter(([shade]) => picture.some((row) => row.includes(shade)))
    .map(([, text]) => text);
  const { blockRowsPerTile: down, blockColsPerTile: across } = density;
  const tile = down * across === 1 ? "one block" : `${formatCount(down)} x ${formatCount(across)} blocks`;
  const lines = [...picture, "", [`${EMPTY} empty`, ...legend].join("   ")];
  return section(
    `Density, ${tile} to a tile`,
    lines.map((line) => `  ${line}`.trimEnd()),
  );
}
