import type { QueuesReport } from "../schemas/queues.js";
import { pluralize } from "./amounts.js";

type Diff = NonNullable<QueuesReport["diff"]>;
type Submitter = NonNullable<Diff["moves"]>[number]["submitter"];

/** The most lines of each kind, and the most names in a line. The report's data has them all. */
const MOST_LINES = 10;
const MOST_NAMES = 5;

const VERDICTS = {
  refresh: "A live refresh would be accepted.",
  restart: "It needs a restart: a refresh would not apply all of it.",
  "mutation-api": "refreshQueues would be refused: send the change to /scheduler-conf.",
  refused: "A live refresh would be refused.",
};

/** What a change does and how it is deployed, then a line for each effect on those who submit. */
export function diffHeadline(diff: Diff, isAccepted: boolean): string[] {
  const { acceptedBefore, changes, refresh, added, removed, lostAccess = [], moves = [], stopped = [] } = diff;
  if (!acceptedBefore) return ["The configuration before the change is refused, so there are no figures to compare."];
  const verdict = VERDICTS[refresh?.needs ?? (refresh?.accepted ? "refresh" : "refused")];
  if (!isAccepted) return [verdict];
  const falling = changes.filter(({ falls }) => falls).length;
  const listed = (paths: readonly string[], verb: string) =>
    paths.length === 0
      ? []
      : [`${verb} ${paths.length > MOST_NAMES ? pluralize(paths.length, "queue") : paths.join(", ")}`];
  const effects = [...listed(added, "adds"), ...listed(removed, "removes"), `lowers ${pluralize(falling, "limit")}`];
  return [
    `The change ${effects.join(", ")} and raises ${changes.length - falling}. ${verdict}`,
    ...guaranteeLines(diff),
    ...firstLines(stopped.map((path) => `${path} stops, and rejects new submissions.`)),
    ...firstLines(
      lostAccess.map(({ queue, submitters }) => `Access to ${queue} is lost by ${listSubmitters(submitters)}.`),
    ),
    ...firstLines(moves.map(moveLine)),
  ];
}

/** Where capacities are written in another way: whether they mean the same. */
function guaranteeLines({ keys, changes, added, removed }: Diff): string[] {
  const capacities = keys.filter(({ key }) => key.endsWith(".capacity"));
  if (added.length + removed.length > 0 || capacities.length === 0) return [];
  const moved = changes.filter(({ limit }) => limit === "min").length;
  if (moved === 0) return ["  No guarantee moves."];
  const modeOf = (value: string | null) => /\[|w/.exec(value ?? "")?.[0];
  const isConverted = capacities.some(({ before, after }) => modeOf(before) !== modeOf(after));
  return isConverted ? [`  The new mode moves ${pluralize(moved, "guarantee")}.`] : [];
}

function moveLine({ submitter, namesQueue, before, after, isTurnedAway }: NonNullable<Diff["moves"]>[number]): string {
  const whose = `Submissions of ${nameOf(submitter)} that name ${namesQueue ? "a" : "no"} queue`;
  const [from, to] = [before, after].map((path) => (path === "%specified" ? "that queue" : path));
  if (!to) return `${whose} are rejected, and no longer go to ${from}.`;
  return from
    ? `${whose} move from ${from} to ${to}${isTurnedAway ? ", which does not admit them" : ""}.`
    : `${whose} go to ${to}, and are no longer rejected.`;
}

function listSubmitters(submitters: readonly Submitter[]): string {
  const more = submitters.length - MOST_NAMES;
  return submitters.slice(0, MOST_NAMES).map(nameOf).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

const nameOf = ({ kind, name }: Submitter) => (kind === "anyone" ? "anyone not named" : `the ${kind} ${name}`);

function firstLines(lines: readonly string[]): string[] {
  const more = lines.length - MOST_LINES;
  return [...lines.slice(0, MOST_LINES), ...(more > 0 ? [`And ${more} more.`] : [])].map((line) => `  ${line}`);
}
