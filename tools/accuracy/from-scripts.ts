/** The recorded runs, each estimated from its script and from its plan, without a profile. */
import { readFileSync } from "node:fs";
import { estimate, type ScriptLibrary } from "@plancast/sdk";
import { median } from "../bench/shared.js";
import { loadRecording, planOf } from "./recording.js";
import { clusterOf } from "./score.js";
import { CASES, nameOf, SETUPS } from "./setups.js";
import { type Dataset, WORKLOADS } from "./workloads.js";

function metadataOf({ rows, cols, density, format, categories }: Dataset): string {
  const cells = categories ? { data_type: "frame" } : { nnz: Math.round(rows * cols * density) };
  return JSON.stringify({ rows, cols, format, ...cells });
}

export function estimatesFromScripts(library: ScriptLibrary) {
  const { cases } = loadRecording();
  return CASES.flatMap((each) => {
    const { workload, size, setup } = each;
    const recorded = cases[nameOf(each)];
    if (!recorded) return [];
    const given = Object.entries(WORKLOADS[workload]?.[size] ?? {});
    const nvargs = {
      out: "out",
      ...Object.fromEntries(given.map(([name, value]) => [name, typeof value === "number" ? value : name])),
    };
    const readReference = (file: string) => {
      const [, value] = given.find(([name]) => file === `${name}.mtd`) ?? [];
      return typeof value === "object" ? { file, text: metadataOf(value) } : undefined;
    };
    const cluster = clusterOf(setup);
    const job = { text: readFileSync(new URL(`workloads/${workload}.dml`, import.meta.url), "utf8") };
    const plan = { text: planOf(recorded) };
    return {
      name: `${workload}.${size}`,
      setup,
      actual: median(recorded.seconds),
      fromScript: estimate({ job, cluster, nvargs, exec: SETUPS[setup].exec }, { readReference, library }).seconds,
      fromPlan: estimate({ job: plan, cluster }).seconds,
    };
  });
}
