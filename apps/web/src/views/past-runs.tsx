import { dot, line } from "@observablehq/plot";
import { formatSeconds, HEADINGS, pastRunTable } from "@plancast/report";
import type { EstimateReport } from "@plancast/sdk";
import { Section, Table } from "../parts/blocks.js";
import { Chart, Legend, largestOf, secondsAxis } from "../parts/chart.js";

export function PastRuns({ history }: Pick<EstimateReport, "history">) {
  if (!history) return null;
  const points = history.runs.flatMap(({ label, seconds, expectedSeconds, use }) =>
    seconds === undefined || expectedSeconds === undefined
      ? []
      : [
          {
            seconds,
            expectedSeconds,
            colour: use === "used" ? "var(--blue)" : "var(--grey)",
            title: `${label}\ntook ${formatSeconds(seconds)}, predicted ${formatSeconds(expectedSeconds)}`,
          },
        ],
  );
  const most = 1.08 * largestOf(points.flatMap(({ seconds, expectedSeconds }) => [seconds, expectedSeconds]));
  const hasUnused = points.some(({ colour }) => colour !== "var(--blue)");
  return (
    <Section
      title={HEADINGS.pastRuns}
      note={
        points.length > 0
          ? "Each dot is a run. Above the dashed line, it took longer than all the runs together predict."
          : undefined
      }
    >
      {hasUnused && (
        <Legend
          entries={[
            ["used", "var(--blue)"],
            ["not used", "var(--grey)"],
          ]}
        />
      )}
      {points.length > 0 && (
        <Chart
          label="Each past run's time against its prediction, which the table below holds too"
          options={() => ({
            height: 280,
            marginBottom: 42,
            marginLeft: 56,
            x: secondsAxis(most, "Predicted"),
            y: secondsAxis(most, "Took"),
            color: { type: "identity" },
            marks: [
              line(
                [
                  [0, 0],
                  [most, most],
                ],
                { stroke: "var(--muted)", strokeDasharray: "4 4" },
              ),
              dot(points, {
                x: "expectedSeconds",
                y: "seconds",
                r: 5,
                fill: "colour",
                stroke: "var(--surface)",
                title: "title",
                tip: true,
              }),
            ],
          })}
        />
      )}
      <Table label={HEADINGS.pastRuns} table={pastRunTable(history)} />
    </Section>
  );
}
