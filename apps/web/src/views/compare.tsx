import { compareHeadline, correctionOverview, formatSeconds, HEADINGS, missTable } from "@plancast/report";
import type { CompareReport } from "@plancast/sdk";
import { JobAssumptions } from "../parts/assumptions.js";
import { Headline, OverviewList, Section, Table } from "../parts/blocks.js";
import { useFlagWording } from "../parts/editing.js";
import { Findings } from "../parts/findings.js";
import { Unknown } from "./estimate.js";
import { PairedTimes } from "./paired-times.js";
import { PastRuns } from "./past-runs.js";

export function CompareView({ report }: { report: CompareReport }) {
  const {
    estimatedSeconds,
    actualSeconds,
    hasFailed,
    slowestSeconds,
    parts,
    corrections,
    correctedSeconds = 0,
  } = report;
  const inOwnTerms = useFlagWording();
  return (
    <>
      <Headline lines={compareHeadline(report)} isYes={report.ok ?? report.withinRange} />
      <Unknown unknown={report.unknown} />
      <Section title="Predicted against actual" note={parts.length > 0 ? "The largest miss comes first." : undefined}>
        <PairedTimes
          names={["predicted", "actual"]}
          missing={hasFailed ? "failed" : "not listed"}
          pairs={[
            {
              label: "the whole run",
              seconds: [estimatedSeconds, hasFailed ? null : actualSeconds],
              limitSeconds: slowestSeconds,
            },
            ...parts.map((part) => ({
              // A narrow chart cuts a label at its start, so a stage's number goes last.
              label: part.name.replace(/^(stage \d+): (.*)/s, "$2 · $1"),
              seconds: [part.estimatedSeconds, part.actualSeconds] as const,
            })),
          ]}
        />
        {parts.length > 0 && <Table label="Predicted against actual" table={missTable(report)} limit={6} />}
      </Section>
      <Section
        title="Guesses that the run contradicts"
        note={`With these values the estimate is ${formatSeconds(correctedSeconds)}.`}
        when={corrections.length > 0}
      >
        <OverviewList rows={correctionOverview(report).map(([flag, text]) => [inOwnTerms(flag), text])} />
      </Section>
      <PastRuns history={report.history} />
      <JobAssumptions assumptions={report.assumptions} />
      <Findings title={HEADINGS.notes} findings={report.diagnostics} />
    </>
  );
}
