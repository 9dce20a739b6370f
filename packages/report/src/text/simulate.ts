import type { SimulatedRun, SimulateReport } from "../schemas/simulate.js";
import { formatCount, formatMs, formatPercent, pluralize } from "./amounts.js";
import type { Advice, TextTable } from "./layout.js";
import { fixLines, triedFixLine } from "./tried-fixes.js";
import { goalLine } from "./tune.js";

type Summary = SimulatedRun["total"];

const pair = (a: string, b: string) => (a === b ? a : `${a} -> ${b}`);

/** The first lines of a simulation: how many applications finish, how soon, and how fairly. */
export function simulationHeadline({
  ok,
  total,
  allocations,
  nodes,
  startMs,
  endMs,
  approximate,
  fairness,
  seed,
  waiting = [],
  goals = [],
}: SimulateReport): string[] {
  if (!ok) return ["Hadoop refuses this configuration, so nothing was simulated."];
  const { applications, finished, rejected, stuck, preemptions, resourceSeconds, preemptedResourceSeconds } = total;
  const others = [
    rejected > 0 && `${formatCount(rejected)} rejected`,
    stuck > 0 && `${formatCount(stuck)} stuck`,
  ].filter(Boolean);
  const lost = formatPercent(preemptedResourceSeconds["memory-mb"] ?? 0, resourceSeconds["memory-mb"] ?? 0);
  return [
    ...goals.map(goalLine),
    ...waitingHeadline(waiting),
    `${approximate ? "Approximately: " : ""}${formatCount(finished)} of ${pluralize(applications, "application")} finish in ${formatMs(endMs - startMs)} on ${pluralize(nodes, "node")}${seed === undefined ? "" : `, with seed ${seed}`}${others.length > 0 ? `; ${others.join(", ")}` : ""}.`,
    `${pluralize(allocations, "container")} granted${preemptions > 0 ? `, ${formatCount(preemptions)} preempted (${lost} of the memory-seconds)` : ""}.` +
      (fairness.users === undefined
        ? ""
        : ` Fairness, where 1 is even: ${fairness.queues?.toFixed(2)} among queues, ${fairness.users.toFixed(2)} among users.`),
  ];
}

type Waiting = NonNullable<SimulateReport["waiting"]>[number];

const WAITING_NAMES: Partial<Record<Waiting["reason"], string>> = {
  "am-limit": "the queue's AM limit",
  "user-am-limit": "the user's AM limit",
};

const causeOf = ({ reason, message }: Waiting) => [WAITING_NAMES[reason], message].filter(Boolean).join(": ");

function waitingHeadline(waiting: readonly Waiting[]): string[] {
  const [largest] = waiting.toSorted((a, b) => b.count - a.count);
  if (!largest) return [];
  const total = waiting.reduce((sum, { count }) => sum + count, 0);
  const share = largest.count === total ? "" : `, for ${formatCount(largest.count)} of them,`;
  return [
    `${pluralize(total, "application")} ${total === 1 ? "was" : "were"} waiting when the reply was taken. The cause${share} is ${WAITING_NAMES[largest.reason] ?? `that ${largest.message}`}.`,
  ];
}

/** The applications that were waiting when an /apps reply was taken, grouped by queue and cause. */
export function listWaiting({ waiting = [] }: SimulateReport): Advice[] {
  return waiting.map((group) => {
    const { count, queue, oldestId, longestMs, value, fix } = group;
    const oldest = longestMs === undefined ? `such as ${oldestId}` : `for up to ${formatMs(longestMs)} (${oldestId})`;
    return {
      message: `${formatCount(count)} in ${queue}, ${oldest}; ${causeOf(group)}`,
      fix: value === undefined ? fix : `${fix} (the key is now ${value})`,
    };
  });
}

/** The applications that never finish. Those with the same problem share an entry. */
export function listUnfinished(report: SimulateReport): Advice[] {
  const kinds = new Map<string, { first: string; count: number; fix: string }>();
  for (const { id, state, queue, problem } of report.applications) {
    if (!problem) continue;
    const text = `${state} in ${queue}: ${problem.message}`;
    const tried = kinds.has(text) ? undefined : triedFixLine(report, { ...problem, reason: problem.code });
    const kind = kinds.get(text) ?? { first: id, count: 0, fix: problem.fix + (tried ? `; ${tried}` : "") };
    kinds.set(text, { ...kind, count: kind.count + 1 });
  }
  return [...kinds].map(([text, { first, count, fix }]) => ({
    message: `${first}${count > 1 ? ` and ${formatCount(count - 1)} more` : ""}, ${text}`,
    fix,
  }));
}

/** The waits and run times by queue and by user, in falling order of memory used. */
export function queueAndUserTables({ queues, users }: SimulatedRun): { queues: TextTable; users: TextTable } {
  return {
    queues: summaryTable(
      "queue",
      queues.map((queue) => [queue.path, queue]),
    ),
    users: summaryTable(
      "user",
      users.map((user) => [user.user, user]),
    ),
  };
}

function summaryTable(noun: string, all: readonly (readonly [string, Summary])[]): TextTable {
  const both = (spread: Summary["waitMs"]) => (spread ? `${formatMs(spread.median)} / ${formatMs(spread.p95)}` : "-");
  const row = ([name, { applications, startWaitMs, waitMs, runMs, preemptions, waits }]: (typeof all)[number]) => [
    name,
    formatCount(applications),
    both(startWaitMs),
    both(waitMs),
    both(runMs),
    formatCount(preemptions),
    waits[0]?.reason ?? "",
  ];
  const head = [noun, "apps", "wait to start", "all waiting", "run time", "preempted", "mostly for"];
  const byUse = ([, a]: (typeof all)[number], [, b]: (typeof all)[number]) =>
    (b.resourceSeconds["memory-mb"] ?? 0) - (a.resourceSeconds["memory-mb"] ?? 0);
  return { alignment: "lrrrrrl", head, rows: all.toSorted(byUse).map(row) };
}

/** Each queue before and after a change. The queues whose p95 turnaround moves most come first. */
export function beforeAfterTable(before: SimulatedRun, after: SimulatedRun): TextTable {
  const indexQueues = ({ queues }: SimulatedRun) => new Map(queues.map((queue) => [queue.path, queue]));
  const earlier = indexQueues(before);
  const later = indexQueues(after);
  const row = (name: string, a: Summary | undefined, b: Summary | undefined) => {
    const changed = (show: (summary: Summary) => string) => pair(a ? show(a) : "-", b ? show(b) : "-");
    return [
      name,
      changed(({ finished }) => formatCount(finished)),
      changed(({ startWaitMs }) => formatMs(startWaitMs?.p95)),
      changed(({ turnaroundMs }) => formatMs(turnaroundMs?.median)),
      changed(({ turnaroundMs }) => formatMs(turnaroundMs?.p95)),
      changed(({ preemptions }) => formatCount(preemptions)),
    ];
  };
  const shiftMs = (path: string) =>
    Math.abs((later.get(path)?.turnaroundMs?.p95 ?? 0) - (earlier.get(path)?.turnaroundMs?.p95 ?? 0));
  const paths = [...new Set([...before.queues, ...after.queues].map(({ path }) => path))].sort(
    (a, b) => shiftMs(b) - shiftMs(a),
  );
  return {
    alignment: "lrrrrr",
    head: ["queue", "finished", "p95 wait to start", "median turnaround", "p95", "preempted"],
    rows: [
      row("all", before.total, after.total),
      ...paths.map((path) => row(path, earlier.get(path), later.get(path))),
    ],
  };
}

/** What a change does to utilization and fairness, or why it may have made no difference. */
export function beforeAfterLine(before: SimulatedRun, after: SimulatedRun): string {
  const timesOf = ({ queues, users }: SimulatedRun) =>
    JSON.stringify([...queues, ...users].map(({ waits, ...figures }) => figures));
  if (timesOf(before) === timesOf(after))
    return "The change makes no difference. The limit may never be reached, a queue's own key may override it, or the key may be misspelt (see the notes).";
  const both = (show: (run: SimulatedRun) => string) => pair(show(before), show(after));
  return `Memory in use ${both(({ utilization }) => formatPercent(utilization.mean["memory-mb"] ?? 0, 1))}; fairness among users ${both(({ fairness }) => fairness.users?.toFixed(2) ?? "-")}. All that follows is after the change.`;
}

/** The time that applications spend waiting, by reason, with the setting behind each reason. */
export function waitTable({ total: { waits } }: SimulatedRun): TextTable {
  const totalMs = waits.reduce((sum, { ms }) => sum + ms, 0);
  const rows = waits.map(({ ms, reason, key, value, message }) => [
    formatMs(ms),
    formatPercent(ms, totalMs),
    reason,
    value === undefined ? (key ?? message) : `${key}=${value}`,
  ]);
  return { alignment: "rrll", head: ["time", "share", "reason", "cause"], rows };
}

/** The main cause of waiting, and each other cause whose fix was tried, with those fixes. */
export function waitAdviceLines(report: SimulateReport): string[] {
  return report.total.waits
    .filter((wait, index) => index === 0 || triedFixLine(report, wait))
    .flatMap((wait, index) => [`${index === 0 ? "Mostly" : "Also"}, ${wait.message}.`, ...fixLines(report, wait)]);
}

/** How long applications really waited to start, by queue and hour, with the longest waits first. */
export function recordedWaitTable({ recordedWaits = [] }: SimulateReport): TextTable {
  const rows = recordedWaits
    .toSorted((a, b) => b.p95Ms - a.p95Ms)
    .map(({ queue, hourMs, applications, unstarted, medianMs, p95Ms }) => [
      queue,
      new Date(hourMs).toISOString().slice(0, "YYYY-MM-DDThh:mm".length).replace("T", " "),
      formatCount(applications),
      `${formatMs(medianMs)} / ${formatMs(p95Ms)}`,
      unstarted > 0 ? formatCount(unstarted) : "",
    ]);
  return { alignment: "llrrr", head: ["queue", "hour, UTC", "apps", "wait to start", "not started"], rows };
}
