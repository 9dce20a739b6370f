import type { Diagnostic } from "@plancast/sdk";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ViewName } from "../answer.js";
import { slotOf } from "./fields.js";
import { FileInput, type OpenFile } from "./file-input.js";
import { FORMS } from "./forms.js";
import { fieldsOf } from "./labels.js";
import type { InputStore } from "./use-inputs.js";
import { ValueInputs } from "./value-inputs.js";

interface Props {
  readonly view: ViewName;
  readonly store: InputStore;
  readonly faults: readonly Diagnostic[];
  readonly open: OpenFile | undefined;
  setOpen(open: OpenFile | undefined): void;
}

export function InputForm({ view, ...shared }: Props) {
  const { files, values } = FORMS[view];
  const { inputs } = shared.store;
  const rareInUse = fieldsOf(view).filter(
    (field) => field.isRare && (inputs.files[slotOf(field)]?.length || inputs.values[slotOf(field)]),
  );
  // Nothing is sent from a field that the user has not seen, so "More" opens when one comes into use.
  const more = useRef<HTMLDetailsElement>(null);
  const seen = useRef<readonly string[]>([]);
  useLayoutEffect(() => {
    const slots = rareInUse.map(slotOf);
    if (more.current && slots.some((slot) => !seen.current.includes(slot))) more.current.open = true;
    seen.current = slots;
  });
  const fields = (isRare: boolean) => {
    const ofValues = <ValueInputs fields={values.filter((field) => Boolean(field.isRare) === isRare)} />;
    const ofFiles = files
      .filter((field) => Boolean(field.isRare) === isRare)
      .map((field) => <FileInput key={field.key} field={field} {...shared} />);
    return isRare ? [ofValues, ofFiles] : [ofFiles, ofValues];
  };
  return (
    <form id="inputs" class="card" aria-label="Inputs" onSubmit={(event) => event.preventDefault()}>
      {fields(false)}
      <details ref={more}>
        <summary>More{rareInUse.length > 0 && ` (in use: ${rareInUse.map(({ label }) => label).join("; ")})`}</summary>
        {fields(true)}
      </details>
    </form>
  );
}

/** Shows a field, even one under "More", and gives it the focus. */
export function revealField(slot: string): void {
  const element = document.getElementById(`field-${slot}`);
  const more = element?.closest("details");
  if (more) more.open = true;
  (element?.querySelector<HTMLElement>(".chooser") ?? element)?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "center" });
}
