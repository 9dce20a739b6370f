import { barX } from "@observablehq/plot";
import { formatCount, formatSeconds, pluralize } from "@plancast/report";
import type { LogEstimateReport } from "@plancast/sdk";
import { Section, useFirstOf } from "../parts/blocks.js";
import { Chart, Legend, labelledRows, labelRoomOf, secondsAxis } from "../parts/chart.js";

type StageTime = NonNullable<LogEstimateReport["application"]["stageTimes"]>[number];

const MOST_NAME_LENGTH = 26;

/** When each stage of the logged run ran. At first it shows the longest stages and those with a finding. */
export function StageTimeline({ report: { application, findings = [] } }: { report: LogEstimateReport }) {
  const { stageTimes = [], stages, seconds } = application;
  const flagged = new Set(findings.map(({ stage }) => stage?.id));
  const weightOf = ({ id, fromSeconds, toSeconds }: StageTime) =>
    toSeconds - fromSeconds + (flagged.has(id) ? seconds : 0);
  const [chosen, toggle] = useFirstOf(
    stageTimes.toSorted((a, b) => weightOf(b) - weightOf(a)),
    25,
  );
  const barOf = ({ id, name, description, tasks, fromSeconds, toSeconds }: StageTime, row: number) => ({
    row,
    fromSeconds,
    toSeconds,
    colour: flagged.has(id) ? "var(--orange)" : "var(--blue)",
    title: [
      `Stage ${id}: ${name}`,
      description,
      `${pluralize(tasks, "task")} in ${formatSeconds(toSeconds - fromSeconds)}`,
    ]
      .filter(Boolean)
      .join("\n"),
  });
  const inOrder = chosen.toSorted((a, b) => a.fromSeconds - b.fromSeconds);
  const labelsIn = (widthPx: number) => [
    stageTimes.length < stages ? `the ${stageTimes.length} longest` : "all stages",
    ...inOrder.map(({ id, name }) => {
      const room = Math.min(MOST_NAME_LENGTH, labelRoomOf(widthPx) - ` · ${id}`.length);
      return `${name.length > room ? `${name.slice(0, room - 1)}…` : name} · ${id}`;
    }),
  ];
  const bars = [
    ...stageTimes.map((stage) => barOf(stage, 0)),
    ...inOrder.map((stage, position) => barOf(stage, position + 1)),
  ];
  const left = stages - inOrder.length;
  const axis = secondsAxis(seconds, "Time since the start");
  return (
    <Section
      title="Stages on a timeline"
      note={`As they ran in the log.${left > 0 ? ` The ${formatCount(left)} shortest have no row of their own.` : ""}`}
      when={bars.length > 0}
    >
      {bars.some(({ colour }) => colour !== "var(--blue)") && <Legend entries={[["has a finding", "var(--orange)"]]} />}
      <Chart
        label={`When ${pluralize(inOrder.length, "stage")} ran, of ${formatCount(stages)}`}
        options={(width) => ({
          ...labelledRows(labelsIn(width), width, inOrder.length >= 30 ? 14 : 22),
          x: { ...axis, domain: [0, axis.transform(Math.max(seconds, ...bars.map(({ toSeconds }) => toSeconds)))] },
          color: { type: "identity" },
          // The stroke keeps a stage of under a pixel in sight.
          marks: [
            barX(bars, {
              y: "row",
              x1: "fromSeconds",
              x2: "toSeconds",
              fill: "colour",
              stroke: "colour",
              title: "title",
              tip: true,
            }),
          ],
        })}
      />
      {toggle}
    </Section>
  );
}
