import { type PlotOptions, plot } from "@observablehq/plot";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** How far from a dot a click or a tap still picks it. */
const REACH_PX = 40;
const PX_PER_CHARACTER = 6.4;

interface ChartProps {
  /** A description of the chart, for screen readers. */
  readonly label: string;
  readonly options: (widthPx: number) => PlotOptions;
  /** Called with the position of the nearest dot in the mark whose class is `choices`. */
  readonly onPick?: (index: number) => void;
}

/** A plot that is drawn anew for the width that it has. */
export function Chart({ label, options, onPick }: ChartProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = holder.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    setWidth(element.clientWidth);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const figure = plot({ width, style: { font: "inherit", overflow: "visible" }, ...options(width) });
    figure.setAttribute("aria-hidden", "true");
    if (onPick) pickOnClick(figure, onPick);
    holder.current?.replaceChildren(figure);
  });
  return <div ref={holder} class={onPick ? "chart pickable" : "chart"} role="img" aria-label={label} />;
}

function pickOnClick(figure: Element, onPick: (index: number) => void): void {
  // A press would otherwise pin the tip.
  figure.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), { capture: true });
  figure.addEventListener("click", (event) => {
    const { clientX, clientY } = event as MouseEvent;
    const distances = Array.from(figure.querySelectorAll(".choices circle"), (circle) => {
      const { x, y, width, height } = circle.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    const least = Math.min(...distances);
    if (least <= REACH_PX) onPick(distances.indexOf(least));
  });
}

export function Legend({ entries }: { entries: readonly (readonly [label: string, colour: string])[] }) {
  return (
    <ul class="legend">
      {entries.map(([label, colour]) => (
        <li key={label}>
          <Swatch colour={colour} />
          {label}
        </li>
      ))}
    </ul>
  );
}

export function Swatch({ colour }: { colour: string }) {
  return <span class="swatch" style={{ background: colour }} />;
}

/** How many characters the label of a row can have. */
export const labelRoomOf = (widthPx: number) => Math.floor((0.36 * widthPx) / PX_PER_CHARACTER);

/** One row for each label, by its position, since labels may repeat. A long label is cut at its start. */
export function labelledRows(labels: readonly string[], widthPx: number, rowPx: number) {
  const room = labelRoomOf(widthPx);
  const shown = labels.map((label) => (label.length > room ? `…${label.slice(1 - room)}` : label));
  return {
    height: rowPx * labels.length + 46,
    marginTop: 4,
    marginBottom: 42,
    marginLeft: 12 + PX_PER_CHARACTER * shown.reduce((most, { length }) => Math.max(most, length), 0),
    y: {
      type: "band",
      domain: [...labels.keys()],
      tickFormat: (row: number) => shown[row],
      tickSize: 0,
      label: null,
      padding: 0.25,
    },
  } satisfies PlotOptions;
}

type Unit = readonly [name: string, size: number];

const TIME_UNITS: readonly Unit[] = [
  ["ms", 1e-3],
  ["seconds", 1],
  ["minutes", 60],
  ["hours", 3600],
  ["days", 86_400],
];
const BYTE_UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"].map((name, power): Unit => [name, 1024 ** power]);

/** An axis in the unit that suits its largest value, so that the ticks are round. */
function axisIn(units: readonly Unit[], largest: number, subject: string) {
  const [name, size] = units.findLast(([, size]) => largest >= 3 * size) ?? (units[0] as Unit);
  const transform = (value: number) => value / size;
  return { transform, label: `${subject} (${name})`, labelArrow: "none", labelAnchor: "center", grid: true } as const;
}

export const secondsAxis = (largest: number, subject = "Time") => axisIn(TIME_UNITS, largest, subject);
export const bytesAxis = (largest: number, subject: string) => axisIn(BYTE_UNITS, largest, subject);

export const largestOf = (values: readonly number[]) => values.reduce((most, value) => Math.max(most, value), 0);
