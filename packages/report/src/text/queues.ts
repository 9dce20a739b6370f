import type { QueueRow, QueuesReport } from "../schemas/queues.js";
import { formatResources, pluralize, type ResourceAmounts } from "./amounts.js";
import type { TextTable } from "./layout.js";
import { diffHeadline } from "./queues-diff.js";

type Diff = NonNullable<QueuesReport["diff"]>;
type Change = Diff["changes"][number];

const LIMIT_NAMES: Readonly<Record<string, string>> = {
  min: "guarantee",
  max: "ceiling",
  userLimit: "one user",
  contendedUserLimit: "one of many users",
  amLimit: "AM limit",
  userAmLimit: "AM limit of a user",
  maxApplications: "applications",
  maxApplicationsPerUser: "applications of a user",
  maxParallelApplications: "parallel applications",
  maximumAllocation: "largest container",
  maxLifetimeSeconds: "lifetime in seconds",
};

const STRICT_FAILURES = {
  warnings: "there are warnings",
  "lost-access": "someone loses access",
  "refresh-refused": "a running ResourceManager would refuse the change",
};

/** The first lines of a queues report: whether the configuration loads, what a change does, and where a submission lands. */
export function queuesHeadline(report: QueuesReport): string[] {
  const { diff, submission, accepted, strictFailures = [] } = report;
  return [
    verdictLine(report),
    ...(diff ? diffHeadline(diff, accepted) : []),
    ...(submission ? submissionLines(submission) : []),
    ...strictFailures.map((failure) => `The strict check fails: ${STRICT_FAILURES[failure]}.`),
  ];
}

function verdictLine({ accepted, hadoop = "3.4.1", queues, engine, calculator, diagnostics }: QueuesReport): string {
  const [faults = 0, warnings = 0] = ["error", "warning"].map(
    (kind) => diagnostics.filter(({ severity }) => severity === kind).length,
  );
  if (!accepted)
    return `The ResourceManager would refuse this configuration on Hadoop ${hadoop}: ${pluralize(faults, "fault")}.`;
  const count = new Set(queues.map(({ path }) => path)).size - 1;
  const verdict = warnings > 0 ? `loads, with ${pluralize(warnings, "warning")}` : "loads";
  return `This configuration ${verdict}: ${pluralize(count, "queue")} in ${engine} mode, under the ${calculator}, on Hadoop ${hadoop}.`;
}

function submissionLines({ user, queue, rejection, steps }: NonNullable<QueuesReport["submission"]>): string[] {
  const verdict = rejection
    ? `is rejected${queue ? ` by ${queue}` : ""}: ${rejection.message}`
    : `lands in ${queue}, and is allowed`;
  const fix = rejection ? [`fix: ${rejection.fix}${rejection.key ? ` (${rejection.key})` : ""}`] : [];
  return [`A submission by ${user} ${verdict}.`, ...[...steps, ...fix].map((step) => `  ${step}`)];
}

/** A partition's name, resources and nodes. */
export function partitionTitle({ name, total, nodes }: QueuesReport["partitions"][number]): string {
  const title = `${name === "" ? "Default partition" : `Partition ${name}`}: ${formatResources(total)}`;
  return nodes === undefined ? title : `${title} on ${pluralize(nodes, "node")}`;
}

/** What is unusual about a queue, such as `stopped` or its ordering policy. Empty for most queues. */
function queueNotes({ path, state, ordering }: QueueRow): string {
  const notes = [
    path.endsWith(".*") && "the next created leaf",
    state === "STOPPED" && "stopped",
    ordering !== "fifo" && ordering !== "utilization" && ordering,
  ];
  return notes.filter(Boolean).join(", ");
}

/** The limits that a change moves, with a row for each of `changes`. `calculator` is the report's. */
export function limitChangeTable(changes: readonly Change[], calculator: string): TextTable {
  const amount = (limit: string, value: Change["before"]) => {
    if (value === null || typeof value === "number") return String(value ?? "none");
    return formatResources(value, countsOnlyMemory(calculator) && limit.endsWith("Limit"));
  };
  const rows = changes.map(({ path, partition, limit, before, after }) => [
    queueOnPartition({ path, partition }),
    LIMIT_NAMES[limit] ?? limit,
    amount(limit, before),
    "->",
    amount(limit, after),
  ]);
  return { alignment: "llrll", head: ["queue", "limit", "before", "change", "after"], rows };
}

/** The keys that a change sets or removes, with their old and new values. */
export function changedKeyTable(keys: Readonly<Diff["keys"]> = []): TextTable {
  // Blanks count in an ACL, so a value that starts or ends with one is quoted.
  const show = (value: string | null) =>
    value === null ? "unset" : /^\S(?:.*\S)?$/.test(value) ? value : JSON.stringify(value);
  const rows = keys.map(({ key, before, after }) => [key, show(before), show(after)]);
  return { alignment: "lll", head: ["key", "before", "after"], rows };
}

export const countsOnlyMemory = (calculator: string) => calculator === "DefaultResourceCalculator";

export const queueOnPartition = ({ path, partition }: Pick<QueueRow, "path" | "partition">) =>
  partition === "" ? path : `${path} on ${partition}`;

/** A user limit or an AM limit, in the resources that the report's calculator counts. Empty if there is no limit. */
function formatLimit(limit: ResourceAmounts | undefined, { calculator }: QueuesReport): string {
  return limit ? formatResources(limit, countsOnlyMemory(calculator)) : "";
}

/** The queues of one partition, parents first. A parent that creates leaves is followed by the next such leaf. */
export function listQueueRows(report: QueuesReport, partition: string): QueueRow[] {
  const isHere = (row: QueueRow) => row.partition === partition && row.configured;
  const templates = new Map(report.templates.filter(isHere).map((row) => [row.path, row]));
  return report.queues.filter(isHere).flatMap((row) => [row, templates.get(`${row.path}.*`) ?? []].flat());
}

/** The rows of `listQueueRows` as an indented tree. */
export function queueTable(report: QueuesReport, partition: string): TextTable {
  const queues = listQueueRows(report, partition);
  const hasWeights = queues.some(({ normalizedWeight }) => normalizedWeight !== undefined);
  const rows = queues.map((row) => {
    const parts = row.path.split(".");
    return [
      "  ".repeat(parts.length - 1) + parts.at(-1),
      formatResources(row.min),
      `${(100 * row.share).toFixed(1)}%`,
      formatResources(row.max),
      ...(hasWeights ? [row.normalizedWeight?.toFixed(3) ?? ""] : []),
      formatLimit(row.userLimit, report),
      formatLimit(row.amLimit, report),
      String(row.maxApplications ?? ""),
      queueNotes(row),
    ];
  });
  const head = [
    "queue",
    "guarantee",
    "share",
    "ceiling",
    ...(hasWeights ? ["weight"] : []),
    "one user",
    "AM limit",
    "apps",
    "",
  ];
  return { alignment: `l${"r".repeat(head.length - 2)}l`, head, rows };
}
