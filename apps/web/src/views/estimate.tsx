import { axisX, dot, line, ruleY } from "@observablehq/plot";
import {
  clusterOverview,
  estimateHeadline,
  formatSeconds,
  HEADINGS,
  instructionTable,
  listFindings,
  listShortages,
  loggedRunOverview,
  pluralize,
  scriptLinesText,
  stageTable,
} from "@plancast/report";
import type { EstimateReport, LogEstimateReport } from "@plancast/sdk";
import { useContext } from "preact/hooks";
import { JobAssumptions } from "../parts/assumptions.js";
import { Headline, OverviewList, Section, Table } from "../parts/blocks.js";
import { Chart, largestOf, secondsAxis } from "../parts/chart.js";
import { Editing } from "../parts/editing.js";
import { asFindings, type Finding, Findings } from "../parts/findings.js";
import { Odds } from "./odds.js";
import { PastRuns } from "./past-runs.js";
import { ScriptListing } from "./script-listing.js";
import { StageTimeline } from "./stage-timeline.js";
import { TimeBars, TimeSplit } from "./time-split.js";

export function EstimateView({ report, script }: { report: EstimateReport; script?: string }) {
  const editing = useContext(Editing);
  if (report.endless) return <Headline lines={estimateHeadline(report)} isYes={false} />;
  const shortages = listShortages(report).map(
    ({ isCertain, message, fix, instruction }): Finding => ({
      severity: isCertain ? "error" : "warning",
      message,
      fix,
      file: instruction && scriptLinesText(instruction),
    }),
  );
  return (
    <>
      <Headline
        lines={[...(report.fits ? [] : ["Does not fit."]), ...estimateHeadline(report, editing?.optionStyle)]}
        isYes={report.ok}
      />
      <Findings title={report.fits ? HEADINGS.mayNotFit : "What does not fit"} findings={shortages} />
      <Unknown unknown={report.unknown} />
      <Odds gates={report.gates} />
      {report.kind === "event-log" && (
        <>
          <LogFindings findings={report.findings} />
          <StageTimeline report={report} />
        </>
      )}
      {report.kind === "plan" ? (
        <Section title={HEADINGS.timeSplit}>
          <TimeSplit report={report} />
          <TimeBars report={report} />
        </Section>
      ) : (
        report.kind === "event-log" && <Scaling report={report} />
      )}
      <PastRuns history={report.history} />
      <JobAssumptions assumptions={report.assumptions} />
      {report.kind === "plan" ? (
        <>
          {script && <ScriptListing script={script} report={report} />}
          <Section title={HEADINGS.instructions}>
            <Table label={HEADINGS.instructions} table={instructionTable(report)} />
          </Section>
        </>
      ) : (
        report.kind === "event-log" && (
          <>
            <Section title={HEADINGS.stages} when={report.stages.length > 0}>
              <Table label={HEADINGS.stages} table={stageTable(report)} />
            </Section>
            <Section title={HEADINGS.loggedRun}>
              <OverviewList rows={loggedRunOverview(report.application)} />
            </Section>
          </>
        )
      )}
      <Section title={HEADINGS.cluster}>
        <OverviewList rows={clusterOverview(report)} />
        <details hidden={report.cluster.derived.length === 0}>
          <summary>{pluralize(report.cluster.derived.length, "derived setting")}</summary>
          <OverviewList rows={report.cluster.derived.map(({ key, value, reason }) => [key, `${value}: ${reason}`])} />
        </details>
      </Section>
      <Findings title={HEADINGS.notes} findings={report.diagnostics} />
    </>
  );
}

export function LogFindings({ findings }: Pick<LogEstimateReport, "findings">) {
  return <Findings title={HEADINGS.findings} findings={asFindings(listFindings(findings), "info")} />;
}

export function Unknown({ unknown }: Pick<EstimateReport, "unknown">) {
  const findings = unknown.map(
    (each): Finding => ({ severity: "warning", message: each.reason, fix: each.fix, file: scriptLinesText(each) }),
  );
  return <Findings title={HEADINGS.unknown} findings={findings} />;
}

function Scaling({ report: { scaling, slots, floorSeconds } }: { report: LogEstimateReport }) {
  const title = (point: (typeof scaling)[number]) =>
    `${pluralize(point.slots, "slot")}${point.executors ? ` on ${pluralize(point.executors, "executor")}` : ""}: ${formatSeconds(point.seconds)}`;
  const at = { x: "slots", y: "seconds" };
  return (
    <Section
      title={HEADINGS.scaling}
      note="The large dot is this cluster. No number of executors beats the dashed line."
    >
      <Chart
        label={scaling.map(title).join("; ")}
        options={() => ({
          height: 280,
          marginBottom: 42,
          marginLeft: 56,
          x: { type: "log", inset: 12 },
          y: { ...secondsAxis(largestOf(scaling.map(({ seconds }) => seconds))), zero: true, nice: true },
          marks: [
            // A logarithmic axis would leave out the labels that are not round.
            axisX(
              scaling.map(({ slots }) => slots),
              { text: (count) => String(count), label: "Task slots", labelArrow: "none", labelAnchor: "center" },
            ),
            ruleY([floorSeconds], { stroke: "var(--muted)", strokeDasharray: "4 4" }),
            line(scaling, { ...at, stroke: "var(--accent)" }),
            dot(scaling, { ...at, r: 3.5, fill: "var(--accent)", title, tip: true }),
            dot(
              scaling.filter((point) => point.slots === slots),
              { ...at, r: 7, fill: "var(--orange)" },
            ),
          ],
        })}
      />
    </Section>
  );
}
