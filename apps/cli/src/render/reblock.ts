import { formatBytes, type ReblockReport } from "@plancast/sdk";
import { densitySection, formatShare } from "./density.js";
import { bar, counted, facts, firstOf, formatCount, section, table } from "./layout.js";
import { diagnosticLines } from "./shared-cluster.js";

const ENGINE_NAMES = { spark: "Spark", mapreduce: "MapReduce" };
const FORM_NAMES = { dense: "dense", sparse: "sparse", ultraSparse: "ultra-sparse", empty: "empty" };

const size = ({ rows, cols }: { rows: number; cols: number }) => `${formatCount(rows)} x ${formatCount(cols)}`;
/** The parts whose count is not 0. */
const listed = (parts: readonly (readonly [count: number | undefined, noun: string])[]) =>
  parts.flatMap(([count, noun]) => (count ? [counted(count, noun)] : [])).join(", ");

export function renderReblock(report: ReblockReport, written: readonly string[], verbose: boolean): string {
  const { basis, blocks, blockSize, nonEmptyBlocks, shuffleBytes, engine, assumptions } = report;
  const about = basis === "predicted" ? "about " : "";
  return [
    `${basis === "predicted" ? "Predicted" : "Counted"}: ${counted(blocks, "block")} of ${size(blockSize)}, ${about}${formatCount(nonEmptyBlocks)} not empty. ` +
      `${ENGINE_NAMES[engine]} shuffles ${shuffleBytes === 0 ? "nothing" : about + formatBytes(shuffleBytes)}.`,
    ...(written.length > 0 ? [`Wrote ${written.join(" and ")}.`] : []),
    ...section("The matrix", matrix(report)),
    ...section(`The reblock on ${ENGINE_NAMES[engine]}`, work(report)),
    ...section("Mappers, the busiest first", mappers(report, verbose)),
    ...densitySection(report),
    ...sweep(report),
    ...section(
      "Assumptions, each with what overrides it",
      assumptions.map(({ message, override }) => `  ${message} (${override})`),
    ),
    ...section("Notes", diagnosticLines(report.diagnostics, verbose)),
  ].join("\n");
}

function matrix({ format, description, rows, cols, nnz, sum, storedZeros }: ReblockReport): string[] {
  return facts([
    ["format", description],
    ["size", size({ rows, cols })],
    ["non-zeros", `${formatCount(nnz)}${nnz > 0 ? `, ${formatShare(nnz / rows / cols)} of the cells` : ""}`],
    ["sum", sum === undefined ? "" : sum === null ? "not finite" : String(Number(sum.toPrecision(15)))],
    ["stored zeros", storedZeros === undefined || format === "csv" ? "" : formatCount(storedZeros)],
  ]);
}

function work(report: ReblockReport): string[] {
  const { bufferCells, forms, skew, partialBlocks, shuffledBlocks, singleCells, markers, peakHeldBytes } = report;
  const buffer = bufferCells === null ? "no buffer for this format" : `a buffer of ${counted(bufferCells, "cell")}`;
  const records = listed([
    [shuffledBlocks, "partial block"],
    [singleCells, "single cell"],
    [markers, "empty-block marker"],
  ]);
  const formList = Object.entries(FORM_NAMES).flatMap(([form, name]) => {
    const count = forms[form as keyof typeof forms];
    return count > 0 ? [`${formatCount(count)} ${name}`] : [];
  });
  const memory = [
    bufferCells !== null && `${formatBytes(report.peakBufferBytes)} in the buffer`,
    peakHeldBytes > 0 && `${formatBytes(peakHeldBytes)} of partial blocks that a task keeps`,
    `${formatBytes(report.largestBlockBytes)} for the largest block`,
  ];
  const isMerged = shuffledBlocks > 0 && shuffledBlocks < partialBlocks;
  return facts([
    [
      "mappers",
      `${formatCount(report.mappers)}, with ${buffer}${report.mappers > 1 && bufferCells !== null ? " each" : ""}`,
    ],
    ["flushes", bufferCells === null ? "" : formatCount(report.flushes)],
    [
      "partial blocks",
      `${formatCount(partialBlocks)}${isMerged ? `, merged to ${formatCount(shuffledBlocks)} before the shuffle` : ""}`,
    ],
    ["shuffle", records ? `${formatBytes(report.shuffleBytes)}: ${records}` : "none"],
    [
      "final blocks",
      `${formatBytes(report.finalBytes)} in a grid of ${size(report.grid)}: ${formList.join(", ") || "none"}`,
    ],
    ["peak memory", memory.filter(Boolean).join(", ")],
    [
      "skew",
      skew && report.mappers > 1
        ? `the busiest mapper has ${skew.cells.toFixed(2)} times the mean cells, and ${skew.shuffleBytes.toFixed(2)} times the bytes`
        : "",
    ],
  ]);
}

function mappers({ perMapper = [] }: ReblockReport, verbose: boolean): string[] {
  if (perMapper.length < 2) return [];
  const ranked = perMapper.map((own, mapper) => ({ ...own, mapper })).sort((a, b) => b.shuffleBytes - a.shuffleBytes);
  return firstOf(ranked, verbose ? Infinity : 8, (shown) =>
    table("rrrrrrrl", [
      ["mapper", "cells", "flushes", "partial blocks", "single cells", "markers", "shuffle", ""],
      ...shown.map((own) => [
        ...[own.mapper, own.cells, own.flushes, own.partialBlocks, own.singleCells, own.markers].map(formatCount),
        formatBytes(own.shuffleBytes),
        bar(own.shuffleBytes, ranked[0]?.shuffleBytes ?? 0),
      ]),
    ]),
  );
}

function sweep({ sweep, bufferCells, engine }: ReblockReport): string[] {
  if (!sweep) return [];
  const { points, recommended } = sweep;
  const hasBuffer = bufferCells !== null;
  const rows = points.map((point) => [
    formatCount(point.blockSize),
    hasBuffer ? formatCount(point.bufferCells) : "none",
    ...[
      point.nonEmptyBlocks,
      point.flushes,
      point.partialBlocks,
      engine === "spark" ? point.shuffledBlocks : point.singleCells,
    ].map(formatCount),
    ...[point.shuffleBytes, point.finalBytes, point.peakBufferBytes + point.peakHeldBytes, point.largestBlockBytes].map(
      formatBytes,
    ),
    point.blockSize === recommended.blockSize && point.bufferCells === recommended.bufferCells ? "<" : "",
  ]);
  const head = [
    "block",
    "buffer",
    "non-empty",
    "flushes",
    "partials",
    engine === "spark" ? "shuffled" : "single cells",
    "shuffle",
    "final",
    "mapper memory",
    "largest block",
    "",
  ];
  const flags = `--block-size ${recommended.blockSize}${hasBuffer ? ` --buffer ${recommended.bufferCells}` : ""}`;
  return section("Sweep", [
    ...table("rrrrrrrrrrl", [head, ...rows]),
    "",
    `  Recommended: ${flags}${recommended.reasons.length > 0 ? ", where" : ""}`,
    ...recommended.reasons.map((reason) => `    - ${reason}`),
    `  SystemDS takes the block size from sysds.defaultblocksize.${hasBuffer ? ` Its buffer on ${ENGINE_NAMES[engine]} is a constant in its code.` : ""}`,
  ]);
}
