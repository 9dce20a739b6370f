import { dot, line, ruleX, ruleY, text } from "@observablehq/plot";
import { formatTimeAndCost, missedLimitText } from "@plancast/report";
import type { OptimizeReport } from "@plancast/sdk";
import { Chart, Legend, largestOf, secondsAxis } from "../parts/chart.js";

export type Choice = OptimizeReport["frontier"][number];

export const idOf = ({ label, seconds, dollars }: Choice) => `${label} ${seconds} ${dollars}`;

/** An axis is logarithmic where its largest value is this many times its smallest. */
const WIDE_RATIO = 10;

interface Props {
  readonly report: OptimizeReport;
  readonly choices: readonly Choice[];
  readonly picked: Choice;
  onPick(choice: Choice): void;
}

/** The values are in the unit of the axis. */
function scaleFor(values: readonly number[]) {
  const least = Math.min(...values);
  const most = Math.max(...values);
  if (least <= 0 || most <= WIDE_RATIO * least) return { zero: true, nice: true } as const;
  const first = Math.floor(Math.log10(least));
  const last = Math.floor(Math.log10(most));
  const ticks = Array.from({ length: last - first + 1 }, (_, step) => 10 ** (first + step))
    .flatMap((power) => (last - first > 3 ? [power] : [power, 2 * power, 5 * power]))
    .filter((tick) => tick >= least && tick <= most);
  return { type: "log", inset: 16, ticks, tickFormat: (tick: number) => String(Number(tick.toPrecision(1))) } as const;
}

export function FrontierChart({ report: { best, goal }, choices, picked, onPick }: Props) {
  const { maxSeconds = Infinity, maxDollars = Infinity } = goal;
  const times = choices.map(({ seconds }) => seconds);
  const costs = choices.map(({ dollars }) => dollars);
  const timeAxis = secondsAxis(largestOf(times));
  const isAllowed = (choice: Choice) => missedLimitText(choice, goal) === undefined;
  // A limit far beyond all points would squeeze them into a corner.
  const near = (limit: number, values: readonly number[]) =>
    limit > 0 && limit < 2 * largestOf(values) ? [limit] : [];
  const at = { x: "seconds", y: "dollars" };
  const limit = { stroke: "var(--muted)", strokeDasharray: "4 4" };
  const title = (choice: Choice) => `${choice.label}\n${formatTimeAndCost(choice)}`;
  return (
    <>
      <Legend
        entries={[
          ...(best ? [["best", "var(--orange)"] as const] : []),
          ...(choices.some(isAllowed) ? [["qualifies", "var(--blue)"] as const] : []),
          ...(choices.every(isAllowed) ? [] : [["over a limit", "var(--grey)"] as const]),
        ]}
      />
      <Chart
        label={`Time against cost of ${choices.length} clusters, which the list below holds too`}
        onPick={(index) => onPick(choices[index] ?? picked)}
        options={() => ({
          height: 340,
          marginBottom: 42,
          marginLeft: 56,
          x: { ...timeAxis, ...scaleFor(times.map(timeAxis.transform)) },
          y: { label: "Cost ($)", labelArrow: "none", labelAnchor: "center", grid: true, ...scaleFor(costs) },
          color: { type: "identity" },
          marks: [
            ruleX(near(maxSeconds, times), limit),
            text(near(maxSeconds, times), {
              x: (x) => x,
              text: () => "deadline",
              frameAnchor: "top",
              dy: -14,
              fill: limit.stroke,
            }),
            ruleY(near(maxDollars, costs), limit),
            text(near(maxDollars, costs), {
              y: (y) => y,
              text: () => "budget",
              frameAnchor: "right",
              dy: -8,
              fill: limit.stroke,
            }),
            line(choices, { ...at, sort: "seconds", curve: "step-after", stroke: "var(--line)" }),
            dot(choices, {
              ...at,
              r: 5,
              stroke: "var(--surface)",
              strokeWidth: 1,
              fill: (choice) => (isAllowed(choice) ? "var(--blue)" : "var(--grey)"),
              className: "choices",
              title,
              tip: true,
            }),
            dot(best ? [best] : [], { ...at, r: 6, fill: "var(--orange)" }),
            dot([picked], { ...at, r: 10, stroke: "currentColor" }),
          ],
        })}
      />
    </>
  );
}
