import {
  beforeAfterLine,
  beforeAfterTable,
  formatMs,
  formatPercent,
  HEADINGS,
  listUnfinished,
  listWaiting,
  queueAndUserTables,
  recordedWaitTable,
  simulationHeadline,
  triedFixLine,
} from "@plancast/report";
import type { ForecastReport, SimulateReport } from "@plancast/sdk";
import { KeyAssumptions } from "../parts/assumptions.js";
import { Headline, Section, Table, useFirstOf } from "../parts/blocks.js";
import { Swatch } from "../parts/chart.js";
import { asFindings, Findings } from "../parts/findings.js";
import { ChangedKeys } from "./queues.js";
import { REASON_COLOURS, ScheduleCharts } from "./schedule.js";

export function SimulateView({ report }: { report: SimulateReport }) {
  const { ok, total, before, schedule, utilization, startMs } = report;
  const { queues, users } = queueAndUserTables(report);
  const recorded = recordedWaitTable(report);
  const waiting = listWaiting(report);
  return (
    <>
      <Headline
        lines={simulationHeadline(report)}
        isYes={ok && waiting.length === 0 && !report.goals?.some(({ met }) => !met)}
      />
      <Findings title={HEADINGS.waiting} findings={asFindings(waiting, "error")} />
      <Findings title={HEADINGS.unfinished} findings={asFindings(listUnfinished(report), "error")} />
      <Section
        title="What really happened"
        note="Times are the median and the 95th percentile."
        when={recorded.rows.length > 0}
      >
        <Table label="What really happened" table={recorded} limit={8} />
      </Section>
      <ChangedKeys keys={report.changedKeys} />
      {before && (
        <Section title={HEADINGS.beforeAfter} note={beforeAfterLine(before, report)}>
          <Table label={HEADINGS.beforeAfter} table={beforeAfterTable(before, report)} />
        </Section>
      )}
      <Section
        title={`Why applications wait${waiting.length > 0 ? " in the replay" : ""}`}
        when={total.waits.length > 0}
      >
        <WaitList report={report} waits={total.waits} totalMs={total.waits.reduce((sum, { ms }) => sum + ms, 0)} />
      </Section>
      {schedule && <ScheduleCharts {...{ schedule, utilization, startMs }} />}
      <Section
        title="Queues and users"
        note="Times are the median and the 95th percentile."
        when={queues.rows.length > 0}
      >
        <Table label="Queues" table={queues} />
        <Table label="Users" table={users} limit={8} />
      </Section>
      <Findings title={ok ? HEADINGS.notes : HEADINGS.faults} findings={report.diagnostics} />
      <KeyAssumptions assumptions={report.assumptions} />
    </>
  );
}

export function WaitList({
  report,
  waits,
  totalMs,
}: {
  report: SimulateReport | ForecastReport;
  waits: SimulateReport["total"]["waits"];
  totalMs: number;
}) {
  const [shown, toggle] = useFirstOf(waits, 4);
  return (
    <>
      <ul class="waits">
        {shown.map(({ ms, queue, message, fix, ...cause }, position) => (
          <li key={position}>
            <div>
              <p>
                <Swatch colour={REASON_COLOURS[cause.reason]} />
                {cause.reason}
              </p>
              <p class="note">
                {ms < 0 && "-"}
                {formatMs(Math.abs(ms))}, {formatPercent(ms, totalMs)}
              </p>
            </div>
            <div>
              <p>{queue ? `${message}, in ${queue}` : message}</p>
              <p class="note">Fix: {fix}</p>
              {triedFixLine(report, cause) && <p class="note">Tried: {triedFixLine(report, cause)}.</p>}
            </div>
          </li>
        ))}
      </ul>
      {toggle}
    </>
  );
}
