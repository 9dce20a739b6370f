import {
  changesOverview,
  formatDollars,
  formatSeconds,
  HEADINGS,
  launchOverview,
  optimizeHeadline,
  runnerUpTitle,
  sensitivityOverview,
} from "@plancast/report";
import type { OptimizeReport } from "@plancast/sdk";
import { JobAssumptions } from "../parts/assumptions.js";
import { Headline, OverviewList, Section, Table } from "../parts/blocks.js";
import { useFlagWording } from "../parts/editing.js";
import { Findings } from "../parts/findings.js";
import { LogFindings, Unknown } from "./estimate.js";
import { Frontier, LaunchFiles } from "./frontier.js";
import type { Choice } from "./frontier-chart.js";
import { Odds } from "./odds.js";
import { PastRuns } from "./past-runs.js";

const figures = ({ seconds, dollars }: Choice) => [formatSeconds(seconds), formatDollars(dollars)];

export function OptimizeView({ report }: { report: OptimizeReport }) {
  const { nearest, runnersUp, sensitivity, launch } = report;
  const inOwnTerms = useFlagWording();
  return (
    <>
      <Headline lines={optimizeHeadline(report)} isYes={report.ok} />
      <Section title="Nearest" when={nearest.length > 0}>
        <Table
          label="Nearest"
          table={{
            alignment: "lrrl",
            head: ["cluster", "time", "cost", "qualifies with"],
            rows: nearest.map((each) => [each.label, ...figures(each), inOwnTerms(each.flags)]),
          }}
        />
      </Section>
      <Unknown unknown={report.unknown} />
      <Frontier report={report} />
      <Odds gates={report.gates} />
      <Section title={HEADINGS.changes} when={report.asLogged !== undefined}>
        <OverviewList rows={changesOverview(report)} />
      </Section>
      <LogFindings findings={report.findings} />
      <Section title={HEADINGS.runnersUp} when={runnersUp.length > 0}>
        <Table
          label={HEADINGS.runnersUp}
          table={{
            alignment: "lrrl",
            head: ["cluster", "time", "cost", "why it loses"],
            rows: runnersUp.map((each) => [runnerUpTitle(each), ...figures(each), each.reason]),
          }}
        />
      </Section>
      <Section title={HEADINGS.sensitivity} when={sensitivity.length > 0}>
        <OverviewList rows={sensitivityOverview(report)} />
      </Section>
      <PastRuns history={report.history} />
      <JobAssumptions assumptions={report.assumptions} />
      {launch && (
        <Section title="Launching the best">
          <OverviewList rows={launchOverview(report)} />
          <LaunchFiles launch={launch} />
        </Section>
      )}
      <Findings title={HEADINGS.notes} findings={report.diagnostics} />
    </>
  );
}
