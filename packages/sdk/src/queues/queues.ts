import { sparkRequest } from "@plancast/cluster";
import { InputError, validateRequest } from "@plancast/diagnostics";
import type { QueuesReport } from "@plancast/report";
import { queuesReport } from "@plancast/report";
import { placeSubmission, withLeaves } from "@plancast/scheduler";
import { applyChanges, diffSchedulers, gatherNodes } from "@plancast/yarn";
import { joinPlugins } from "../plugins/join.js";
import { loadQueues } from "../shared-cluster.js";
import { sparkSettingsOf } from "../spark-settings.js";
import { type WritingOptions, writeQueues } from "../write-queues.js";
import type { QueuesRequest } from "./request.js";
import { queuesRequestSchema } from "./request.js";

/** Whether a CapacityScheduler configuration loads, what each queue gets, and what a change would do. */
export function queues(input: QueuesRequest, options: WritingOptions = {}): QueuesReport {
  const request = validateRequest(queuesRequestSchema, input);
  const { user, create = [] } = request;
  if (user === undefined && (request.groups ?? request.queue ?? request.applicationName) !== undefined)
    throw new InputError({ code: "missing-key", message: "a submission needs its user", fix: "add `user: NAME`" });
  const extensions = joinPlugins(options.plugins);
  const nodes = gatherNodes({ ...request, providers: extensions.providers });
  const spark = request.sparkDefaults || request.conf ? sparkRequest(sparkSettingsOf(request)) : undefined;
  const { loaded: current, loadOptions } = loadQueues(request, nodes, extensions, options);
  const changed = applyChanges(current, request, nodes, loadOptions);
  writeQueues(request.diff ?? request.queues, current, changed, options);
  const { loaded, edits } = changed;
  const tree = loaded.isAccepted ? withLeaves(loaded.tree, create) : loaded.tree;
  return queuesReport({
    loaded,
    tree,
    areTotals: nodes.areTotals,
    edits,
    diff: loaded === current ? undefined : diffSchedulers(current, loaded),
    mustRefresh: request.diff !== undefined,
    isStrict: request.strict,
    user,
    placement: loaded.isAccepted && user !== undefined ? placeSubmission(tree, { ...request, user }) : undefined,
    spark,
  });
}
