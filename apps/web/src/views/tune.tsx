import { HEADINGS, tuningHeadline, tuningTables } from "@plancast/report";
import type { TuneReport } from "@plancast/sdk";
import { useContext } from "preact/hooks";
import { KeyAssumptions } from "../parts/assumptions.js";
import { Headline, Section, Table } from "../parts/blocks.js";
import { Editing } from "../parts/editing.js";
import { Findings } from "../parts/findings.js";
import { PairedTimes, type TimePair } from "./paired-times.js";

const inSeconds = (beforeMs: number | null, afterMs: number | null): TimePair["seconds"] => [
  beforeMs === null ? null : beforeMs / 1000,
  afterMs === null ? null : afterMs / 1000,
];
const BEFORE_AFTER = { names: ["before", "after"], missing: "never" } as const;

export function TuneView({ report }: { report: TuneReport }) {
  const editing = useContext(Editing);
  const { edits, goals } = tuningTables(report);
  const set = report.edits.map(({ key, value }) => `${key}=${value}`).join("\n");
  const review = (view: "queues" | "simulate") => () =>
    editing?.openIn(
      view,
      { values: { set, add: "", from: "", convert: "" }, files: { diff: [] } },
      "The tuned edits replaced any others",
    );
  const shiftMs = ({ beforeMs, afterMs }: TuneReport["queues"][number]) =>
    beforeMs === afterMs ? 0 : Math.abs((afterMs ?? Number.MAX_VALUE) - (beforeMs ?? Number.MAX_VALUE));
  return (
    <>
      <Headline lines={tuningHeadline(report)} isYes={report.ok} />
      <Section title="Edits" when={edits.rows.length > 0}>
        <Table label="Edits" table={edits} />
        {editing && (
          <div class="buttons">
            <button type="button" onClick={review("queues")}>
              Review them in Queues
            </button>
            <button type="button" onClick={review("simulate")}>
              Simulate them
            </button>
          </div>
        )}
      </Section>
      <Section title="Goals, before and after">
        <PairedTimes
          {...BEFORE_AFTER}
          pairs={report.goals.map(({ beforeMs, valueMs, limitMs }, row) => ({
            label: goals.rows[row]?.[0] ?? "",
            seconds: inSeconds(beforeMs, valueMs),
            limitSeconds: limitMs / 1000,
          }))}
        />
        <Table label="Goals" table={goals} />
      </Section>
      <Section title="Turnaround in each queue" note="As the 95th percentile. The queues that change most come first.">
        <PairedTimes
          {...BEFORE_AFTER}
          pairs={report.queues
            .toSorted((a, b) => shiftMs(b) - shiftMs(a))
            .map(({ path, beforeMs, afterMs }) => ({ label: path, seconds: inSeconds(beforeMs, afterMs) }))}
        />
      </Section>
      <Findings title={HEADINGS.notes} findings={report.diagnostics} />
      <KeyAssumptions assumptions={report.assumptions} />
    </>
  );
}
