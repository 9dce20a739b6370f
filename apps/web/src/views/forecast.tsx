import { forecastHeadline, forecastOverview, formatSeconds, HEADINGS, queueForecastTable } from "@plancast/report";
import type { ForecastReport } from "@plancast/sdk";
import { JobAssumptions, KeyAssumptions } from "../parts/assumptions.js";
import { Headline, OverviewList, Section, Table } from "../parts/blocks.js";
import { Findings } from "../parts/findings.js";
import { Unknown } from "./estimate.js";
import { Odds } from "./odds.js";
import { PastRuns } from "./past-runs.js";
import { ScheduleCharts } from "./schedule.js";
import { WaitList } from "./simulate.js";

export function ForecastView({ report }: { report: ForecastReport }) {
  const { schedule, delays, seconds, estimatedSeconds, queues, state } = report;
  if (report.endless) return <Headline lines={forecastHeadline(report)} isYes={false} />;
  return (
    <>
      <Headline lines={forecastHeadline(report)} isYes={report.ok} />
      <Unknown unknown={report.unknown} />
      <Odds gates={report.gates} />
      <Section
        title="What delays it"
        note={`With all its executors from the start it would take ${formatSeconds(estimatedSeconds)}.`}
        when={delays.length > 0}
      >
        <WaitList
          report={report}
          waits={delays.map((delay) => ({ ...delay, ms: 1000 * delay.seconds }))}
          totalMs={1000 * (seconds ?? 0)}
        />
      </Section>
      {schedule && <ScheduleCharts schedule={schedule} utilization={schedule.utilization} startMs={schedule.startMs} />}
      <Section title={HEADINGS.queueForecasts} when={queues.length > 1}>
        <Table label="Queues" table={queueForecastTable(queues)} />
      </Section>
      <Section title={HEADINGS.job} when={state === "finished"}>
        <OverviewList rows={forecastOverview(report)} />
      </Section>
      <PastRuns history={report.history} />
      <JobAssumptions assumptions={report.assumptions.filter((each) => each.kind !== "setting")} />
      <Findings title={HEADINGS.notes} findings={report.diagnostics} />
      <KeyAssumptions assumptions={report.assumptions.filter((each) => each.kind === "setting")} />
    </>
  );
}
