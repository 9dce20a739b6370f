// Calibrates on the runs under examples/runs with one script left out, and estimates that script. It needs no JVM.
import { readdirSync, readFileSync } from "node:fs";
import { calibrate, estimate } from "@plancast/sdk";
import { parseStatistics } from "@plancast/systemds";
import { qError } from "../accuracy/score.js";
import { median, verdict } from "./shared.js";

const examples = new URL("../../examples/", import.meta.url);
const read = (file: string) => ({ file, text: readFileSync(new URL(file, examples), "utf8") });
const cluster = read("clusters/two-cores.json");
const runs = readdirSync(new URL("runs", examples)).map((name) => read(`runs/${name}`));
/** Both sizes and both modes of a script are left out together. */
const scriptOf = ({ file }: { file: string }) => file.replace(/^runs\/|(-(small|large|\d+))?\..*$/g, "");

const rows = [...new Set(runs.map(scriptOf))].flatMap((script) => {
  const { profile } = calibrate({ cluster, runs: runs.filter((run) => scriptOf(run) !== script) });
  return runs
    .filter((run) => scriptOf(run) === script)
    .map((job) => {
      const actual = parseStatistics(job.text).seconds;
      const { seconds, range } = estimate({ job, cluster, profile: { text: JSON.stringify(profile) } });
      return {
        run: job.file,
        actual,
        calibrated: Number(qError(seconds, actual).toFixed(2)),
        uncalibrated: Number(qError(estimate({ job, cluster }).seconds, actual).toFixed(2)),
        isInside: range.lowSeconds <= actual && actual <= range.highSeconds,
      };
    });
});
console.table(rows);
for (const [key, most] of [
  ["calibrated", 1.25],
  ["uncalibrated", 1.8],
] as const) {
  const errors = rows.map((row) => row[key]);
  verdict(`${key}: median q-error ${median(errors).toFixed(2)}, worst ${Math.max(...errors)}`, median(errors) <= most);
}
const inside = rows.filter(({ isInside }) => isInside).length;
verdict(`${inside} of ${rows.length} runs inside the range`, inside >= 0.8 * rows.length);
