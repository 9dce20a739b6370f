import { barX, tickX } from "@observablehq/plot";
import { listQueueRows, partitionTitle, pluralize, queueTable } from "@plancast/report";
import type { QueuesReport } from "@plancast/sdk";
import { useContext } from "preact/hooks";
import { Section, Table, useFirstOf } from "../parts/blocks.js";
import { Chart, Legend, labelledRows } from "../parts/chart.js";
import { Editing, EntryInput } from "../parts/editing.js";

type Row = QueuesReport["queues"][number];
interface Props {
  readonly report: QueuesReport;
  readonly partition: QueuesReport["partitions"][number];
}

const MOST_CHARTED = 24;
const MOST_LISTED = 100;
const MEMORY = "memory-mb";

export function QueueTree({ report, partition, isOutdated }: Props & { readonly isOutdated: boolean }) {
  const editing = useContext(Editing);
  const rows = listQueueRows(report, partition.name);
  if (rows.length === 0 || !partition.total[MEMORY]) return null;
  const isEditable = editing && partition.name === "";
  const shares = new Map(rows.map(({ path, share }) => [path, share]));
  const { alignment, head, rows: figures } = queueTable(report, partition.name);
  const cellsOf = (row: Row, position: number) => {
    const { path, share } = row;
    const parts = path.split(".");
    const parentShare = shares.get(parts.slice(0, -1).join("."));
    const ofParent = parentShare ? String(Number(((100 * share) / parentShare).toFixed(1))) : "";
    const warnings = report.diagnostics.filter(({ queue, severity }) => queue === path && severity !== "info");
    return [
      <span key="name" class={`node ${row.kind}`} style={{ "--depth": parts.length - 1 }} title={path}>
        {parts.at(-1)}
        {warnings.length > 0 && <span class="badge warning">{pluralize(warnings.length, "warning")}</span>}
      </span>,
      isEditable && parts.length > 1 && !isTemplate(row) ? (
        <EntryInput key={path} field="add" name={path} label={`Share of ${path}`} byDefault={ofParent} />
      ) : (
        ofParent
      ),
      ...(figures[position]?.slice(1) ?? []),
    ];
  };
  return (
    <Section
      title={partitionTitle(partition)}
      note={isOutdated ? "These figures are from before the edit that Hadoop refuses." : undefined}
    >
      <ShareChart report={report} partition={partition} rows={rows.filter((row) => !isTemplate(row))} />
      {isEditable && <p class="note">Type new shares. Each holds, and the queues' other siblings make room.</p>}
      <Table
        label={`Queues of ${partition.name || "the default partition"}`}
        limit={MOST_LISTED}
        table={{
          alignment: `lr${alignment.slice(1)}`,
          head: ["queue", "% of parent", ...head.slice(1, -1), "notes"],
          rows: rows.map(cellsOf),
        }}
      />
    </Section>
  );
}

const isTemplate = ({ path }: Row) => path.endsWith(".*");

/** Each queue's part of the memory. A large tree first shows the queues that change and those nearest the root. */
function ShareChart({ report: { diff }, partition, rows }: Props & { rows: readonly Row[] }) {
  const percentOf = (resources: Row["min"]) => (100 * (resources[MEMORY] ?? 0)) / (partition.total[MEMORY] ?? 1);
  const earlier = new Map(diff?.added.map((path) => [path, 0]));
  for (const { path, limit, before, partition: name } of diff?.changes ?? [])
    if (name === partition.name && limit === "min") earlier.set(path, percentOf(before as Row["min"]));
  const rank = ({ path }: Row) => (earlier.has(path) ? 0 : path.split(".").length);
  const ranked = rows.slice(1).toSorted((a, b) => rank(a) - rank(b) || b.share - a.share);
  const [first, toggle] = useFirstOf(ranked, MOST_CHARTED);
  const shown = new Set(first);
  const hidden = ranked.length - shown.size;
  const bars = rows
    .filter((row) => shown.has(row))
    .map(({ path, min, max }, row) => {
      const guarantee = percentOf(min);
      const ceiling = percentOf(max);
      const before = earlier.get(path);
      const was = before === undefined ? "" : `, ${before.toFixed(1)}% before`;
      const title = `${path}: guarantee ${guarantee.toFixed(1)}%${was}, ceiling ${ceiling.toFixed(1)}%`;
      return { path, row, guarantee, ceiling, before, title };
    });
  return (
    <>
      <Legend
        entries={[
          ["guarantee", "var(--blue)"],
          ["ceiling", "var(--track)"],
          ...(earlier.size > 0 ? [["guarantee before the change", "var(--orange)"] as const] : []),
        ]}
      />
      <Chart
        label={bars.map(({ title }) => title).join("; ")}
        options={(width) => ({
          ...labelledRows(
            bars.map(({ path }) => path.replace(/^root\./, "")),
            width,
            26,
          ),
          x: {
            domain: [0, 100],
            label: "Share of the memory (%)",
            labelArrow: "none",
            labelAnchor: "center",
            grid: true,
          },
          marks: [
            barX(bars, { y: "row", x: "ceiling", fill: "var(--track)", title: "title", tip: true }),
            barX(bars, { y: "row", x: "guarantee", fill: "var(--blue)" }),
            tickX(bars, { y: "row", x: "before", stroke: "var(--orange)", strokeWidth: 4, inset: -2 }),
          ],
        })}
      />
      {toggle && (
        <p class="note">
          {hidden > 0 && `The chart leaves out ${hidden} smaller or deeper queues. `}
          {toggle}
        </p>
      )}
    </>
  );
}
