import { HEADINGS, limitChangeTable } from "@plancast/report";
import type { QueuesReport } from "@plancast/sdk";
import { diagnosticLines } from "./diagnostics.js";
import { firstOf, section, table } from "./layout.js";

type Diff = NonNullable<QueuesReport["diff"]>;
type Change = Diff["changes"][number];

const SHOWN = 20;

export function diffSections({ diff, accepted, calculator }: QueuesReport, verbose: boolean): string[] {
  if (!diff) return [];
  const changeTable = (changes: readonly Change[]) => {
    const { alignment, rows } = limitChangeTable(changes, calculator);
    return table(alignment, rows);
  };
  const quote = (value: string | null) => (value === null ? "unset" : JSON.stringify(value));
  const keyLines = (keys: Readonly<Diff["keys"]>) =>
    keys.map(({ key, before, after }) => `  ${key}: ${quote(before)} -> ${quote(after)}`);
  const shown = verbose ? Infinity : SHOWN;
  return [
    ...section(HEADINGS.refresh, diagnosticLines(accepted ? (diff.refresh?.diagnostics ?? []) : [], verbose)),
    ...section(HEADINGS.changedKeys, firstOf(diff.keys, shown, keyLines)),
    ...section("Limits that fall", changeTable(diff.changes.filter(({ falls }) => falls))),
    ...section(
      "Limits that rise",
      firstOf(
        diff.changes.filter(({ falls }) => !falls),
        shown,
        changeTable,
      ),
    ),
  ];
}
