/** Parsing and blocking a Matrix Market file, against scipy's mmread and a grouping by block. */
import { closeSync, createReadStream, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openMatrix } from "@plancast/systemds";
import { seededRandom } from "../hadoop/random.js";
import { readAndGroup, wholeProcessMs } from "../scipy/peer.js";
import { measureCommand } from "./command.js";
import { describeMachine, median, verdict } from "./shared.js";

const { values: flags } = parseArgs({
  options: {
    cells: { type: "string", default: "5e6,5e7" },
    side: { type: "string", default: "1e5" },
    runs: { type: "string", default: "3" },
  },
});
const SIDE = Number(flags.side);
const BLOCK_SIZE = 1000;
const MOST_RATIO = { oneThread: 1, whole: 0.45 };
const KINDS = [
  { name: "short", print: (share: number) => (0.1 + 9.8 * share).toFixed(1) },
  { name: "full", print: (share: number) => (2 * share - 1).toExponential(16) },
];

/** One cell from each of so many equal stretches of the matrix, so that none comes twice, in shuffled order. */
function writeMatrix(path: string, cells: number, print: (share: number) => string): void {
  const random = seededRandom(1);
  const order = Uint32Array.from({ length: cells }, (_, index) => index);
  const stretch = Math.floor((SIDE * SIDE) / cells);
  const file = openSync(path, "w");
  let text = `%%MatrixMarket matrix coordinate real general\n${SIDE} ${SIDE} ${cells}\n`;
  for (let left = cells; left > 0; left--) {
    const drawn = random.below(left);
    const position = (order[drawn] ?? 0) * stretch + random.below(stretch);
    order[drawn] = order[left - 1] ?? 0;
    text += `${Math.floor(position / SIDE) + 1} ${(position % SIDE) + 1} ${print(random.fraction())}\n`;
    if (text.length < 2 ** 16 && left > 1) continue;
    writeSync(file, text);
    text = "";
  }
  closeSync(file);
}

/** The bit patterns of the values that are read, added modulo 2^64. */
async function bitSumOf(path: string): Promise<string> {
  const matrix = await openMatrix([{ read: () => createReadStream(path) }]);
  const sum = new BigUint64Array(1);
  await matrix.read({
    add({ values }) {
      for (const bits of new BigUint64Array(Float64Array.from(values).buffer)) sum[0] = (sum[0] ?? 0n) + bits;
    },
    addBlock: () => undefined,
  });
  return String(sum[0]);
}

/** One mapper fills its buffer at either size, so that the peaks of memory can be compared. */
function runOn(path: string, ...more: string[]) {
  return measureCommand(["reblock", path, "--block-size", String(BLOCK_SIZE), "--mappers", "1", "--json", ...more], {
    threads: 1,
  });
}

console.log(describeMachine());
const folder = mkdtempSync(join(tmpdir(), "plancast-bench-"));
try {
  const oneCell = join(folder, "one-cell.mtx");
  writeMatrix(oneCell, 1, String);
  for (const { name, print } of KINDS) {
    const rows = [];
    for (const cells of flags.cells.split(",").map(Number)) {
      const path = join(folder, "matrix.mtx");
      writeMatrix(path, cells, print);
      const runs = Array.from({ length: Number(flags.runs) }, () => {
        // Python's start-up and imports are not in scipy's time, so Node's are taken out of ours.
        const startUpMs = runOn(oneCell).ms;
        const net = (run: ReturnType<typeof runOn>) => ({ ...run, ms: run.ms - startUpMs });
        return {
          peer: readAndGroup(path, BLOCK_SIZE),
          own: net(runOn(path)),
          wholePeerMs: wholeProcessMs(path, BLOCK_SIZE),
          whole: measureCommand(["reblock", path, "--block-size", String(BLOCK_SIZE), "--json"]),
          writing: net(runOn(path, "--out", join(folder, "matrix.bin"), "--force")),
        };
      });
      const of = (measure: (run: (typeof runs)[number]) => number) => median(runs.map(measure));
      const [{ peer, own }] = runs as [(typeof runs)[number]];
      const report = JSON.parse(own.output);
      const isSame = report.nnz === peer.nnz && report.nonEmptyBlocks === peer.nonEmptyBlocks;
      verdict(
        `${name}, ${cells} cells: scipy ${peer.version}'s nnz, blocks and bits`,
        isSame && (await bitSumOf(path)) === peer.bitSum,
      );
      rows.push({
        cells,
        mmreadMs: Math.round(of((run) => run.peer.readMs)),
        scipyMs: Math.round(of((run) => run.peer.ms)),
        plancastMs: Math.round(of((run) => run.own.ms)),
        ratio: Number(of((run) => run.own.ms / run.peer.ms).toFixed(2)),
        ratioWithOut: Number(of((run) => run.writing.ms / run.peer.ms).toFixed(2)),
        wholeScipyMs: Math.round(of((run) => run.wholePeerMs)),
        wholeMs: Math.round(of((run) => run.whole.ms)),
        wholeRatio: Number(of((run) => run.whole.ms / run.wholePeerMs).toFixed(2)),
        scipyMB: Math.round(of((run) => run.peer.peakMB)),
        plancastMB: Math.round(of((run) => run.own.peakMB)),
        wholeMB: Math.round(of((run) => run.whole.peakMB)),
        withOutMB: Math.round(of((run) => run.writing.peakMB)),
      });
    }
    console.table(rows);
    verdict(
      `${name} values, thread against thread: at most ${MOST_RATIO.oneThread} of scipy's time`,
      rows.every(({ ratio }) => ratio <= MOST_RATIO.oneThread),
    );
    verdict(
      `${name} values, as whole processes: at most ${MOST_RATIO.whole} of scipy's time`,
      rows.every(({ wholeRatio }) => wholeRatio <= MOST_RATIO.whole),
    );
    const peaks = rows.map(({ plancastMB }) => plancastMB);
    if (peaks.length > 1)
      verdict(`${name} values: memory grows by less than a quarter`, Math.max(...peaks) < 1.25 * (peaks[0] ?? 0));
  }
} finally {
  rmSync(folder, { recursive: true });
}
