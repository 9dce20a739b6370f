/**
 * Times the simulator against the real CapacityScheduler, and then a whole day of a large cluster.
 * The argument `peer`, `saturated` or `day` runs only that part.
 */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SimulateReport } from "@plancast/sdk";
import { runScenario } from "@plancast/simulator";
import { loadScheduler, parseConfiguration, parseNodes, parseWorkload, simulatedCluster } from "@plancast/yarn";
import { askHadoop } from "../hadoop/compare.js";
import { busyCluster, type Shape, slsFilesOf } from "./busy-cluster.js";
import { measureCommand } from "./command.js";
import { describeMachine, millisecondsOf, verdict } from "./shared.js";

const LEAST_SPEED_UP = 40;
const MOST_MB = 2000;
const TOLERATED_RATIO = 1.5;
const ROUNDS = 3;
/** So that a round of ours is not so short that it could fall into a quiet moment of the machine. */
const RUNS_PER_ROUND = 5;
const DAY_MS = 86_400_000;
const [only] = process.argv.slice(2);
console.log(describeMachine());

/** Each side has three rounds, and its best counts. Neither is timed while it reads the scenario. */
function compareRates(name: string, shape: Shape): void {
  const scenario = busyCluster(shape);
  const line = JSON.stringify({ ...scenario, isTimed: true, untilMs: DAY_MS });
  const answers: { allocations: number; seconds: number }[] = askHadoop("Replay", Array(ROUNDS).fill(line)).map(
    (text) => JSON.parse(text),
  );
  const files = slsFilesOf(scenario);
  const loaded = loadScheduler(parseConfiguration([{ text: files.queues }]), parseNodes(files.nodes));
  const applications = parseWorkload(files.trace).applications(loaded.tree.config.types);
  const ready = { ...simulatedCluster(loaded), tree: loaded.tree, applications };
  const { allocations } = runScenario(ready);
  const roundMs = () => millisecondsOf(() => Array.from({ length: RUNS_PER_ROUND }, () => runScenario(ready)));
  const ours = (1000 * RUNS_PER_ROUND * allocations) / Math.min(...Array.from({ length: ROUNDS }, roundMs));
  const theirs = Math.max(...answers.map(({ allocations, seconds }) => allocations / seconds));
  console.log(
    `${name}, allocations a second: Plancast ${ours.toFixed(0)}, Hadoop ${theirs.toFixed(0)}, ratio ${(ours / theirs).toFixed(1)}`,
  );
  verdict(
    "both make the same number of allocations",
    answers.every((answer) => answer.allocations === allocations),
  );
  verdict(`at least ${LEAST_SPEED_UP} times Hadoop's rate`, ours / theirs >= LEAST_SPEED_UP);
}

if (only !== "day") {
  // Tasks are short and the cluster is overloaded, so that Hadoop spends little on heartbeats that find nothing to do.
  compareRates("saturated", { nodes: 1000, containers: 200_000, spanMs: 200_000, load: 1.1 });
  // The load and the lengths of tasks are those of the day below.
  if (only !== "saturated")
    compareRates("ordinary", { nodes: 1000, containers: 100_000, spanMs: DAY_MS / 10, load: 0.8 });
}

if (only === undefined || only === "day") {
  const folder = mkdtempSync(join(tmpdir(), "plancast-"));
  const run = (nodes: number, containers: number, spanMs: number) => {
    for (const [name, text] of Object.entries(slsFilesOf(busyCluster({ nodes, containers, spanMs, load: 0.8 }))))
      writeFileSync(join(folder, name), text);
    const files = [join(folder, "trace"), "--queues", join(folder, "queues"), "--nodes", join(folder, "nodes")];
    const { ms, peakMB, output } = measureCommand(["simulate", ...files, "--json"]);
    const { allocations, total, utilization }: SimulateReport = JSON.parse(output);
    if (allocations !== containers || total.finished !== total.applications)
      throw new Error(`only ${allocations} allocations`);
    const used = `${Math.round(100 * (utilization.mean.vcores ?? 0))}% used`;
    console.log(
      `${nodes} nodes, ${containers} containers, ${spanMs / 3_600_000} h, ${used}: ${(ms / 1000).toFixed(1)} s, ${peakMB.toFixed(0)} MB`,
    );
    return { usPerContainer: (1000 * ms) / containers, peakMB };
  };
  const tenths = [run(1000, 1_000_000, DAY_MS), run(10_000, 1_000_000, DAY_MS / 10)];
  const day = run(10_000, 10_000_000, DAY_MS);
  rmSync(folder, { recursive: true });
  const ratios = tenths.map(({ usPerContainer }) => day.usPerContainer / usPerContainer);
  console.log(
    `time for each container, over that of each tenth: ${ratios.map((ratio) => ratio.toFixed(2)).join(", ")}`,
  );
  verdict(`the day fits in ${MOST_MB} MB`, day.peakMB < MOST_MB);
  verdict(`time within ${TOLERATED_RATIO} times of linear`, Math.max(...ratios) <= TOLERATED_RATIO);
}
