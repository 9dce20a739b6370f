import type { ViewName } from "../answer.js";
import { FindingList } from "../parts/findings.js";
import { edits, proposed, slotOf } from "./fields.js";
import { lostEntriesOf } from "./follow-lines.js";
import { FORMS } from "./forms.js";
import { type Inputs, isFilled } from "./inputs.js";

/** Says what the user has stated, and might take to be part of this answer, but is not. */
export function LeftOut({ view, inputs: { files, values } }: { view: ViewName; inputs: Inputs }) {
  const findings = FORMS[view].values.flatMap((field) =>
    lostEntriesOf(values[slotOf(field)]).map((entry) => ({
      message: `${entry} is left out, since its line is no longer in the script`,
      fix: `state it again, or remove it from “${field.label}”`,
    })),
  );
  const hasChange = edits.some((field) => values[slotOf(field)]?.trim()) || files[slotOf(proposed)]?.some(isFilled);
  if (hasChange && (view === "tune" || view === "forecast"))
    findings.push({
      message: "this answer is for the configuration as it was given, without your change to the queues",
      fix: "save the edited configuration in plancast queues, and drop it on “Configuration”",
    });
  if (findings.length === 0) return null;
  return (
    <div class="card">
      <FindingList findings={findings.map((finding) => ({ ...finding, severity: "warning" }))} />
    </div>
  );
}
