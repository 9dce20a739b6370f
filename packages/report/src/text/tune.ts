import { formatDollars } from "../format.js";
import type { SimulateReport } from "../schemas/simulate.js";
import type { TuneReport } from "../schemas/tune.js";
import { formatMs, formatPercent, formatResources, pluralize } from "./amounts.js";
import type { TextTable } from "./layout.js";

type Goal = NonNullable<SimulateReport["goals"]>[number];

const MEASURES = { start: "wait to start", wait: "waiting", turnaround: "turnaround" };
const DEPLOYMENTS = {
  refresh: "yarn rmadmin -refreshQueues applies the edits.",
  restart: "The edits need a restart of the ResourceManager.",
  "mutation-api": "Send the edits to /scheduler-conf, since refreshQueues would be refused.",
};

const formatTime = (ms: number | null) => (ms === null ? "never" : formatMs(ms));
const nameOf = ({ queue, percentile, measure }: Goal) => `p${percentile} ${MEASURES[measure]} in ${queue}`;

/** A sentence on whether a run meets a goal. */
export function goalLine(goal: Goal): string {
  const value = goal.valueMs === null ? "endless, since some applications never finish" : formatMs(goal.valueMs);
  return `Goal ${goal.met ? "met" : "missed"}: the ${nameOf(goal)} is ${value}, and the limit ${formatMs(goal.limitMs)}.`;
}

/** The first lines of a tuning: what meets the goals, whether other seeds confirm it, and how to deploy it. */
export function tuningHeadline(report: TuneReport): string[] {
  const { confirmation, needs, simulations } = report;
  const seeds = `seeds ${confirmation?.seeds.join(", ")}, which it was not chosen on`;
  const confirmed = confirmation?.holds
    ? `This holds on ${seeds}.`
    : `This does NOT hold on ${seeds}, so it is no safe answer.`;
  return [
    outcomeLine(report),
    ...withoutNodesLines(report),
    ...ownLossLines(report),
    ...(confirmation ? [confirmed] : []),
    ...(needs ? [DEPLOYMENTS[needs]] : []),
    `The search ran ${pluralize(simulations, "simulation")}${report.hadoop ? `, with the queues of Hadoop ${report.hadoop}` : ""}.`,
  ];
}

function withoutNodesLines({ withoutNodes }: TuneReport): string[] {
  if (!withoutNodes) return [];
  const missed = withoutNodes.filter(({ met }) => !met);
  const reached = missed.map((goal) => `${formatTime(goal.valueMs)} for the ${nameOf(goal)}`).join(", and ");
  return [
    missed.length > 0
      ? `Without more nodes, the nearest edits give ${reached}.`
      : "Without more nodes, some edits meet the goals, but they slow another queue by more than the tolerance, or fail on other seeds.",
  ];
}

/** The tolerance does not guard a queue that has a goal, so what that queue pays for its goal is said here. */
function ownLossLines({ queues, goals, tolerance }: TuneReport): string[] {
  return queues
    .filter(({ path }) => goals.some(({ queue }) => queue === path))
    .filter(({ beforeMs, afterMs }) => (afterMs ?? Infinity) > (1 + tolerance) * (beforeMs ?? Infinity))
    .map(
      ({ path, beforeMs, afterMs }) =>
        `But the p95 turnaround in ${path} itself grows from ${formatTime(beforeMs)} to ${formatTime(afterMs)}. To limit that, add a goal for its turnaround.`,
    );
}

function outcomeLine({ outcome, edits, nodes, tolerance, goals }: TuneReport): string {
  const { count, added, spare = 0, each = {}, dollarsPerHour } = nodes;
  const price = dollarsPerHour === undefined ? "" : `, which cost ${formatDollars(dollarsPerHour)} an hour`;
  const kind = `of ${formatResources(each)}${price}`;
  const subject = goals.length === 1 ? "The goal is" : "The goals are";
  const safely = `no other queue's p95 turnaround grows by more than ${formatPercent(tolerance, 1)}`;
  switch (outcome) {
    case "already":
      return `${subject} met already${spare > 0 ? `, and would be without ${pluralize(spare, "node")} ${kind}` : ", and no node can go"}.`;
    case "edits":
      return `${subject} met with ${pluralize(edits.length, "edit")}, and ${safely}.`;
    case "nodes":
      return `No edits were found that will do on ${pluralize(count, "node")}. ${subject} met on ${count + added}: add ${added} ${kind}${edits.length > 0 ? `, and make ${pluralize(edits.length, "edit")}` : ""}.`;
    case "unreachable":
      return `${subject} not met by any edits or nodes that were tried, as long as ${safely}.${edits.length > 0 ? " These edits came nearest." : ""}`;
  }
}

/** The edits, the goals and each queue's turnaround, before and after. */
export function tuningTables({
  edits,
  goals,
  queues,
  confirmation,
}: TuneReport): Record<"edits" | "goals" | "queues", TextTable> {
  const confirmedMs = (goal: Goal) => confirmation?.goals.find((other) => nameOf(other) === nameOf(goal))?.valueMs;
  const onOtherSeeds = (goal: Goal) => [confirmedMs(goal)].flatMap((ms) => (ms === undefined ? [] : formatTime(ms)));
  return {
    edits: {
      alignment: "lrr",
      head: ["key", "before", "after"],
      rows: edits.map(({ key, before, value }) => [key, before ?? "unset", value || "unset"]),
    },
    goals: {
      alignment: "lrrrr",
      head: ["goal", "limit", "before", "after", ...(confirmation ? ["on other seeds"] : [])],
      rows: goals.map((goal) => [
        nameOf(goal),
        ...[goal.limitMs, goal.beforeMs, goal.valueMs].map(formatTime),
        ...onOtherSeeds(goal),
      ]),
    },
    queues: {
      alignment: "lrr",
      head: ["queue", "before", "after"],
      rows: queues.map(({ path, beforeMs, afterMs }) => [path, formatTime(beforeMs), formatTime(afterMs)]),
    },
  };
}
