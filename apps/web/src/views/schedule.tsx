import { barX, line, ruleY, text } from "@observablehq/plot";
import { formatCount, formatMs, formatPercent } from "@plancast/report";
import type { SimulateReport } from "@plancast/sdk";
import { Section, useFirstOf } from "../parts/blocks.js";
import { Chart, Legend, labelledRows, largestOf, secondsAxis } from "../parts/chart.js";

type Schedule = NonNullable<SimulateReport["schedule"]>;
type Reason = SimulateReport["total"]["waits"][number]["reason"];

export const REASON_COLOURS: Readonly<Record<Reason, string>> = {
  "cluster-full": "var(--red)",
  "queue-limit": "var(--orange)",
  "user-limit": "var(--purple)",
  "am-limit": "var(--teal)",
  "user-am-limit": "var(--green)",
  "max-parallel-apps": "var(--brown)",
  fragmentation: "var(--yellow)",
  "node-too-small": "var(--wine)",
  label: "var(--olive)",
  "shared-label-occupied": "var(--olive)",
  locality: "var(--sky)",
  "held-for-other-queue": "var(--pink)",
  "behind-earlier-application": "var(--deep)",
  heartbeat: "var(--grey)",
  "redone-work": "var(--blue)",
  "dynamic-allocation": "var(--grey)",
  "task-order": "var(--grey)",
};
const RESOURCE_COLOURS = ["var(--blue)", "var(--brown)", "var(--teal)", "var(--olive)", "var(--wine)"];
const RUNNING = "var(--track)";
const MOST_ROWS = 80;

interface Props {
  readonly schedule: Schedule;
  readonly utilization: SimulateReport["utilization"];
  /** When the first period of `utilization` starts. */
  readonly startMs: number;
}

/** The use of the cluster above a row for each application, on one axis of time. */
export function ScheduleCharts({ schedule, utilization: { periods, periodMs, mean }, startMs }: Props) {
  const { fromMs, toMs } = schedule;
  const ownQueue = schedule.applications.find(({ isSubject }) => isSubject)?.queue;
  const [chosen, toggle] = useFirstOf(
    schedule.applications.toSorted((a, b) => Number(b.isSubject) - Number(a.isSubject) || waitMsOf(b) - waitMsOf(a)),
    MOST_ROWS,
  );
  const applications = inQueueOrder(chosen, schedule.applications);
  const omitted = schedule.omitted + schedule.applications.length - applications.length;
  if (applications.length === 0) return null;

  const since = (ms: number) => (Math.min(Math.max(ms, fromMs), toMs) - fromMs) / 1000;
  const axis = secondsAxis(since(toMs), ownQueue ? "Time since its submission" : "Time");
  const x = { ...axis, domain: [0, axis.transform(since(toMs)) || 1] };
  // A queue's name has a row of its own, above its applications.
  const rows = applications.flatMap((each, position) =>
    each.queue === applications[position - 1]?.queue ? [each] : [each.queue, each],
  );
  const headings = rows.flatMap((queue, row) => (typeof queue === "string" ? [{ queue, row }] : []));
  const bars = rows.flatMap((application, row) => {
    if (typeof application === "string") return [];
    const { id, queue, user, submittedMs, finishedMs, waits } = application;
    const name = `${id}, by ${user} in ${queue}`;
    const life = finishedMs === null ? "not finished" : `${formatMs(finishedMs - submittedMs)} in all`;
    return [
      { row, from: since(submittedMs), to: since(finishedMs ?? toMs), colour: RUNNING, title: `${name}\n${life}` },
      ...waits.map(({ reason, fromMs, toMs }) => ({
        row,
        from: since(fromMs),
        to: since(toMs),
        colour: REASON_COLOURS[reason],
        title: `${name}\nwaits ${formatMs(toMs - fromMs)} for ${reason}`,
      })),
    ];
  });
  const reasons = new Set(applications.flatMap(({ waits }) => waits.map(({ reason }) => reason)));
  const types = Object.keys(mean).map((type, position) => ({
    name: type === "memory-mb" ? "memory" : type,
    colour: RESOURCE_COLOURS[position % RESOURCE_COLOURS.length] as string,
    points: periods.flatMap((period, index) => {
      const from = since(startMs + index * periodMs);
      const to = since(startMs + (index + 1) * periodMs);
      return from === to ? [] : [from, to].map((seconds) => ({ seconds, share: period[type] ?? 0 }));
    }),
  }));
  const highest = largestOf([1, ...types.flatMap(({ points }) => points.map(({ share }) => share))]);
  const labels = rows.map((each) => (typeof each === "string" ? "" : each.isSubject ? "your job" : each.id));
  const rowsFor = (width: number) => labelledRows(labels, width, labels.length > 30 ? 13 : 22);
  const note = `A row for each application, with ${ownQueue ? "your queue" : "the queue that waits most"} first. A colour says that it lacks a container, and why.${omitted > 0 ? ` The ${formatCount(omitted)} that wait least are left out.` : ""}`;
  return (
    <Section title="Utilization and timeline" note={note}>
      <Legend entries={types.map(({ name, colour }) => [`${name} in use`, colour])} />
      {highest > 1 && (
        <p class="note">YARN's default calculator counts only memory, so the vcores in use can pass 100%.</p>
      )}
      <Chart
        label={`Mean use of the cluster: ${Object.entries(mean)
          .map(([type, share]) => `${type} ${formatPercent(share, 1)}`)
          .join(", ")}`}
        options={(width) => ({
          height: 150,
          marginTop: 10,
          marginLeft: Math.max(40, rowsFor(width).marginLeft),
          x: { ...x, label: null },
          y: { domain: [0, highest], ticks: highest > 1 ? 4 : 2, tickFormat: ".0%", label: null, grid: true },
          marks: [
            ruleY([0], { stroke: "var(--line)" }),
            ...types.map(({ points, colour }) => line(points, { x: "seconds", y: "share", stroke: colour })),
          ],
        })}
      />
      <Legend
        entries={[
          ["has all it asks for", RUNNING],
          ...[...reasons].map((reason) => [reason, REASON_COLOURS[reason]] as const),
        ]}
      />
      <Chart
        label={`When each of ${applications.length} applications runs and waits. The list above sums the waits by reason`}
        options={(width) => ({
          ...rowsFor(width),
          marginLeft: Math.max(40, rowsFor(width).marginLeft),
          x,
          color: { type: "identity" },
          marks: [
            barX(bars, { y: "row", x1: "from", x2: "to", fill: "colour", title: "title", tip: true }),
            text(headings, {
              y: "row",
              text: "queue",
              frameAnchor: "left",
              fontWeight: 700,
              stroke: "var(--surface)",
              fill: "currentColor",
            }),
          ],
        })}
      />
      {toggle}
    </Section>
  );
}

type Application = Schedule["applications"][number];

const waitMsOf = ({ waits }: Application) => waits.reduce((sum, { fromMs, toMs }) => sum + toMs - fromMs, 0);

/** The forecast job's queue comes first, and then the queues in which `all` wait most. */
function inQueueOrder(chosen: readonly Application[], all: readonly Application[]): Application[] {
  const weights = new Map<string, number>();
  for (const each of all)
    weights.set(
      each.queue,
      (weights.get(each.queue) ?? 0) + (each.isSubject ? Number.MAX_SAFE_INTEGER : waitMsOf(each)),
    );
  const weightOf = ({ queue }: Application) => weights.get(queue) ?? 0;
  return chosen.toSorted(
    (a, b) =>
      weightOf(b) - weightOf(a) ||
      a.queue.localeCompare(b.queue) ||
      Number(b.isSubject) - Number(a.isSubject) ||
      a.submittedMs - b.submittedMs,
  );
}
