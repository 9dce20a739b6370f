import type { Trial } from "@plancast/simulator";
import type { LoadedScheduler, Workload } from "@plancast/yarn";
import type { EstimateReport } from "../schemas/estimate.js";
import { formatMs, pluralize } from "../text/amounts.js";

interface SharedCluster {
  readonly loaded: LoadedScheduler;
  readonly background?: Workload;
  readonly trials: readonly Trial[];
  readonly isOnOwnWorkers?: boolean;
}

/** What a forecast takes for granted about the shared cluster and its load. */
export function listForecastAssumptions(
  { loaded, background, trials, isOnOwnWorkers }: SharedCluster,
  { at, masterMemory }: { readonly at?: string; readonly masterMemory?: string },
): EstimateReport["assumptions"] {
  if (!background) return [];
  const assumptions: EstimateReport["assumptions"] = [];
  if (isOnOwnWorkers) {
    const count = loaded.nodes.reduce((sum, { count }) => sum + count, 0);
    const message = `all else runs on the job's own ${pluralize(count, "worker")} too, since \`nodes\` is not given`;
    assumptions.push({ kind: "nodes", value: count, message, flag: "--nodes FILE" });
  }
  if (at === undefined) {
    const first = (trials[0]?.submittedMs ?? 0) - background.startMs;
    const when =
      trials.length > 1
        ? `at ${trials.length} times, spread over the ${formatMs(background.endMs - background.startMs)} in which the others are`
        : `${formatMs(first)} after the first of the others`;
    assumptions.push({ kind: "at", value: "any", message: `the job is submitted ${when}`, flag: "--at TIME" });
  }
  if (background.kind === "apps-reply" && masterMemory === undefined) {
    const message =
      "the others' masters take at most 1 GiB, unless a waiting one shows its size; the reply does not say";
    assumptions.push({ kind: "masterMemory", value: "1g", message, flag: "--master-memory SIZE" });
  }
  return assumptions;
}
