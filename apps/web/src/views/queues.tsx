import {
  changedKeyTable,
  containerNotes,
  containerOverview,
  HEADINGS,
  limitChangeTable,
  queuesHeadline,
  sparkFitTable,
} from "@plancast/report";
import type { QueuesReport } from "@plancast/sdk";
import { useRef } from "preact/hooks";
import { KeyAssumptions } from "../parts/assumptions.js";
import { Headline, OverviewList, Section, Table } from "../parts/blocks.js";
import { Findings } from "../parts/findings.js";
import { QueueTree } from "./queue-tree.js";

export function QueuesView({ report }: { report: QueuesReport }) {
  const { diagnostics, diff, spark, accepted, calculator } = report;
  // A refused edit has no figures. The last table stays, with the boxes in which that edit can be taken back.
  const lastAccepted = useRef(report);
  if (accepted) lastAccepted.current = report;
  const withFigures = lastAccepted.current;
  const changes = diff?.changes.toSorted((a, b) => Number(b.falls) - Number(a.falls)) ?? [];
  const { rows, ...columns } = limitChangeTable(changes, calculator);
  return (
    <>
      <Headline lines={queuesHeadline(report)} isYes={report.ok} />
      <Findings title={HEADINGS.faults} findings={diagnostics.filter(({ severity }) => severity === "error")} />
      <Findings title={HEADINGS.refresh} findings={(accepted && diff?.refresh?.diagnostics) || []} />
      {withFigures.partitions.map((partition) => (
        <QueueTree
          key={partition.name}
          report={withFigures}
          partition={partition}
          isOutdated={withFigures !== report}
        />
      ))}
      <Section title="Limits, before and after" note="Those that fall come first." when={rows.length > 0}>
        <Table
          label="Limits, before and after"
          table={{
            ...columns,
            rows: rows.map((row, position) => {
              const direction = changes[position]?.falls ? "falls" : "rises";
              return [
                ...row.slice(0, 3),
                <span key="direction" class={direction}>
                  {direction} to
                </span>,
                row[4],
              ];
            }),
          }}
        />
      </Section>
      <ChangedKeys keys={diff?.keys} />
      {spark && (
        <>
          <Section title="Spark's containers" note={containerNotes(report).join(" ") || undefined}>
            <OverviewList rows={containerOverview(report)} />
          </Section>
          <Section title="What a lone Spark user gets on an idle cluster">
            <Table label="What a lone Spark user gets" table={sparkFitTable(report)} />
          </Section>
        </>
      )}
      <Findings title={HEADINGS.warnings} findings={diagnostics.filter(({ severity }) => severity !== "error")} />
      <KeyAssumptions assumptions={report.assumptions} />
    </>
  );
}

export function ChangedKeys({ keys = [] }: { keys: Parameters<typeof changedKeyTable>[0] }) {
  return (
    <Section title={HEADINGS.changedKeys} when={keys.length > 0}>
      <Table label={HEADINGS.changedKeys} table={changedKeyTable(keys)} />
    </Section>
  );
}
