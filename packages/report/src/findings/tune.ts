import { groupAccounts, queueOf } from "@plancast/simulator";
import {
  checkGoals,
  diffSchedulers,
  measureMs,
  simulatedCluster,
  type Tuning,
  type TuningQuestion,
} from "@plancast/yarn";
import type { TuneReport } from "../schemas/tune.js";
import { describeQueueDiagnostics, listSettingAssumptions } from "./settings.js";

/** The report of `tune`. `nodePrice` is in dollars an hour, and by default that of a cluster file's workers. */
export function tuneReport(question: TuningQuestion, tuning: Tuning, nodePrice?: number): TuneReport {
  const { goals, loaded, workload, tolerance } = question;
  const { outcome, before, after, confirmation, usualNode, addedNodes, spareNodes } = tuning;
  const diff = diffSchedulers(loaded, tuning.loaded);
  const pricePerHour = nodePrice ?? usualNode?.pricePerHour;
  const resultsBefore = checkGoals(goals, before);
  const turnaroundMs = (queue: string, accounts: Tuning["before"]) => {
    const ms = measureMs({ queue, percentile: 95, measure: "turnaround" }, accounts) ?? Infinity;
    return ms === Infinity ? null : Math.ceil(ms);
  };
  return {
    version: 1,
    ok: (outcome === "already" || outcome === "edits") && confirmation?.holds !== false,
    outcome,
    edits: diff.keys.map(({ key, before, after }) => ({ key, before, value: after ?? "" })),
    needs: diff.keys.length > 0 ? diff.refresh?.needs : undefined,
    nodes: {
      count: loaded.nodes.reduce((sum, { count }) => sum + count, 0),
      added: addedNodes,
      spare: spareNodes,
      each: usualNode && { ...usualNode.resources },
      dollarsPerHour: pricePerHour === undefined ? undefined : pricePerHour * (spareNodes ?? addedNodes),
    },
    goals: checkGoals(goals, after).map((result, index) => ({
      ...result,
      beforeMs: resultsBefore[index]?.valueMs ?? null,
    })),
    hadoop: loaded.tree.config.hadoopVersion,
    withoutNodes: tuning.withoutNodes && checkGoals(goals, tuning.withoutNodes),
    tolerance,
    queues: [...groupAccounts(before, queueOf).keys()].map((path) => ({
      path,
      beforeMs: turnaroundMs(path, before),
      afterMs: turnaroundMs(path, after),
    })),
    confirmation: confirmation && {
      seeds: [...confirmation.seeds],
      holds: confirmation.holds,
      goals: checkGoals(
        goals.filter((goal) => measureMs(goal, confirmation.accounts) !== undefined),
        confirmation.accounts,
      ),
    },
    simulations: tuning.simulations,
    assumptions: listSettingAssumptions(loaded),
    diagnostics: describeQueueDiagnostics([
      ...tuning.loaded.diagnostics,
      ...simulatedCluster(loaded).diagnostics,
      ...workload.diagnostics,
    ]),
  };
}
