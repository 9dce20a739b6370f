import { dot, line, ruleX, ruleY, text } from "@observablehq/plot";
import { formatDollars, formatPercent, formatProbability, formatSeconds } from "@plancast/report";
import type { EstimateReport } from "@plancast/sdk";
import { Section } from "../parts/blocks.js";
import { Chart, largestOf, secondsAxis } from "../parts/chart.js";

type Gate = EstimateReport["gates"][number];

/** A limit this many times beyond the curve would squeeze it against the axis, and is left out. */
const FARTHEST = 4;
const DASHED = { stroke: "var(--muted)", strokeDasharray: "4 4" };

/** For a deadline and for a budget: how likely a run is to keep any limit, with the one that was asked marked. */
export function Odds({ gates }: { gates: readonly Gate[] }) {
  return (
    <>
      {gates.map((gate) => (
        <GateOdds key={gate.name} gate={gate} />
      ))}
    </>
  );
}

function GateOdds({
  gate: { name, limit, probability = 0, confidence = 0.9, quantiles = [], verdict },
}: {
  gate: Gate;
}) {
  if (quantiles.length < 2) return null;
  const isTime = name === "maxSeconds";
  const noun = isTime ? "deadline" : "budget";
  const format = isTime ? formatSeconds : formatDollars;
  const longest = largestOf(quantiles.map((point) => point.limit));
  const marked = limit <= FARTHEST * longest ? [{ limit, probability }] : [];
  const most = 1.05 * largestOf([longest, ...marked.map((point) => point.limit)]);
  const summary = `A run keeps the ${noun} of ${format(limit)} with odds of ${formatProbability(probability)}.`;
  const at = { x: "limit", y: "probability" };
  return (
    <Section
      title={`The odds of the ${noun}`}
      note={`${summary} The curve gives the odds of any other ${noun}.${verdict === "undecidable" ? " It rests on a guess." : ""}`}
    >
      <Chart
        label={summary}
        options={() => ({
          height: 240,
          marginTop: 24,
          marginBottom: 42,
          marginLeft: 48,
          x: isTime
            ? { ...secondsAxis(most, "Deadline"), domain: [0, secondsAxis(most).transform(most)] }
            : { label: "Budget ($)", labelArrow: "none", labelAnchor: "center", grid: true, domain: [0, most] },
          y: { domain: [0, 1], tickFormat: ".0%", ticks: 4, label: null, grid: true },
          marks: [
            ruleY([confidence], DASHED),
            text([confidence], {
              y: (y) => y,
              text: () => `${formatPercent(confidence, 1)} is needed`,
              frameAnchor: "left",
              dx: 6,
              dy: 9,
              fill: DASHED.stroke,
            }),
            line(
              [...quantiles, ...marked].toSorted((a, b) => a.limit - b.limit),
              { ...at, curve: "monotone-x", stroke: "var(--blue)", strokeWidth: 2.5 },
            ),
            ruleX(marked, { x: "limit", stroke: "var(--orange)" }),
            text(marked, { x: "limit", text: () => noun, frameAnchor: "top", dy: -14 }),
            dot(marked, { ...at, r: 6, fill: "var(--orange)" }),
          ],
        })}
      />
    </Section>
  );
}
