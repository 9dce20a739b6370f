import type { SparkRequest } from "@plancast/cluster";
import { serializeVector } from "@plancast/resources";
import type { QueueTree } from "@plancast/scheduler";
import {
  DEFAULT_HADOOP_VERSION,
  findRefreshRounding,
  listQueueFigures,
  listTemplateFigures,
  partitionsOf,
  type placeSubmission,
} from "@plancast/scheduler";
import type { ConfigurationDiff, LoadedScheduler } from "@plancast/yarn";
import { keyOf } from "@plancast/yarn";
import type { QueuesReport } from "../schemas/queues.js";
import { describeQueueDiagnostics, listSettingAssumptions } from "./settings.js";
import { describeSparkFit } from "./spark-fit.js";

/** The input of `queuesReport`: a loaded configuration, with any change or submission that was tried on it. */
export interface ExaminedQueues {
  readonly loaded: LoadedScheduler;
  /** The loaded tree, with any leaves that were taken as auto-created. */
  readonly tree: QueueTree;
  /** Only the partitions' totals are known, and not their nodes. */
  readonly areTotals?: boolean;
  readonly edits: QueuesReport["edits"];
  readonly diff?: ConfigurationDiff;
  /** The answer is no unless a running ResourceManager would accept the change. */
  readonly mustRefresh: boolean;
  /** The answer is also no if there is a warning, or if someone can no longer submit. */
  readonly isStrict?: boolean;
  readonly user?: string;
  readonly placement?: ReturnType<typeof placeSubmission>;
  readonly spark?: SparkRequest;
}

/** The report of `queues`. */
export function queuesReport(examined: ExaminedQueues): QueuesReport {
  const { loaded, areTotals, edits, diff, user, placement, spark } = examined;
  const { isAccepted, configuration } = loaded;
  const { tree = examined.tree, rejection } = placement ?? {};
  const { types, calculator, engine = "legacy", hadoopVersion = DEFAULT_HADOOP_VERSION } = tree.config;
  const templates = isAccepted ? listTemplateFigures(tree) : { rows: [], diagnostics: [] };
  const notes = [
    ...(spark?.diagnostics ?? []),
    ...templates.diagnostics,
    ...(isAccepted ? findRefreshRounding(loaded.tree) : []),
  ];
  const nodesIn = (name: string) =>
    loaded.nodes.reduce((sum, { partition, count }) => sum + (partition === name ? count : 0), 0);
  const diagnostics = describeQueueDiagnostics([...loaded.diagnostics, ...notes]);
  const strictFailures = examined.isStrict ? findStrictFailures(diagnostics, diff) : undefined;
  const isRefused = examined.mustRefresh && diff?.refresh !== undefined && diff.refresh.needs === undefined;
  return {
    version: 1,
    ok: isAccepted && !rejection && !isRefused && !strictFailures?.length,
    strictFailures,
    accepted: isAccepted,
    hadoop: hadoopVersion,
    engine,
    calculator: calculator.name,
    minimumAllocation: serializeVector(types, types.minimumAllocation),
    partitions: partitionsOf(tree).map((name) => ({
      name,
      total: serializeVector(types, tree.totals.get(name) ?? types.none),
      nodes: areTotals ? undefined : nodesIn(name),
    })),
    queues: isAccepted ? listQueueFigures(tree) : [],
    templates: templates.rows,
    edits,
    diff: diff && {
      ...diff,
      refresh: diff.refresh && { ...diff.refresh, diagnostics: describeQueueDiagnostics(diff.refresh.diagnostics) },
    },
    submission: placement && {
      user: user ?? "",
      allowed: !rejection,
      queue: placement.queue?.path,
      steps: [...placement.steps],
      rejection: rejection && {
        code: rejection.code,
        message: rejection.message,
        fix: rejection.fix,
        key: keyOf(rejection, configuration),
      },
    },
    spark: spark && isAccepted ? describeSparkFit(loaded, tree, spark, { user, areNodesKnown: !areTotals }) : undefined,
    assumptions: listSettingAssumptions(loaded),
    diagnostics,
  };
}

function findStrictFailures(diagnostics: QueuesReport["diagnostics"], diff: ConfigurationDiff | undefined) {
  const { refresh, lostAccess = [], stopped = [], moves = [] } = diff ?? {};
  const hasWarning = [...diagnostics, ...(refresh?.diagnostics ?? [])].some(({ severity }) => severity === "warning");
  const isAccessLost =
    lostAccess.length + stopped.length > 0 || moves.some(({ after, isTurnedAway }) => after === null || isTurnedAway);
  return [
    ...(hasWarning ? ["warnings" as const] : []),
    ...(isAccessLost ? ["lost-access" as const] : []),
    ...(refresh && !refresh.needs ? ["refresh-refused" as const] : []),
  ];
}
