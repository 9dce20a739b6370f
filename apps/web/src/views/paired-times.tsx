import { barX, text, tickX } from "@observablehq/plot";
import { formatSeconds } from "@plancast/report";
import { useFirstOf } from "../parts/blocks.js";
import { Chart, Legend, labelledRows, largestOf, secondsAxis } from "../parts/chart.js";

/** Two times for one subject. Null has no bar, and `missing` says why. */
export interface TimePair {
  readonly label: string;
  readonly seconds: readonly [number | null, number | null];
  readonly limitSeconds?: number;
}

interface Props {
  readonly pairs: readonly TimePair[];
  readonly names: readonly [string, string];
  readonly missing: string;
}

const COLOURS = ["var(--grey)", "var(--blue)"] as const;

/** A pair of bars for each subject, such as a queue before and after a change. */
export function PairedTimes({ pairs, names, missing }: Props) {
  const [shown, toggle] = useFirstOf(pairs, 12);
  const bars = ([0, 1] as const).map((side) =>
    shown.map(({ seconds }, row) => {
      const value = seconds[side];
      return { row, seconds: value ?? 0, text: value === null ? missing : formatSeconds(value) };
    }),
  );
  const limits = shown.flatMap(({ limitSeconds }, row) =>
    limitSeconds === undefined ? [] : [{ row, seconds: limitSeconds }],
  );
  const at = { y: "row", x: "seconds" };
  return (
    <>
      <Legend
        entries={[
          [names[0], COLOURS[0]],
          [names[1], COLOURS[1]],
          ...(limits.length > 0 ? [["limit", "var(--orange)"] as const] : []),
        ]}
      />
      <Chart
        label={shown
          .map(
            ({ label }, row) =>
              `${label}: ${names.map((name, side) => `${name} ${bars[side]?.[row]?.text}`).join(", ")}`,
          )
          .join("; ")}
        options={(width) => ({
          ...labelledRows(
            shown.map(({ label }) => label),
            width,
            38,
          ),
          marginRight: 64,
          x: { ...secondsAxis(largestOf([...bars.flat(), ...limits].map(({ seconds }) => seconds))), zero: true },
          marks: [
            tickX(limits, { ...at, stroke: "var(--orange)", strokeWidth: 3, inset: -3 }),
            ...bars.flatMap((some, side) => [
              barX(some, { ...at, fill: COLOURS[side], insetTop: side * 15, insetBottom: 15 - side * 15 }),
              text(some, {
                ...at,
                text: "text",
                textAnchor: "start",
                dx: 6,
                dy: 15 * side - 7,
                stroke: "var(--surface)",
                fill: "currentColor",
              }),
            ]),
          ],
        })}
      />
      {toggle}
    </>
  );
}
