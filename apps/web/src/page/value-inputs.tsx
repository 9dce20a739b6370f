import { useContext } from "preact/hooks";
import { Editing } from "../parts/editing.js";
import { slotOf, type ValueField } from "./fields.js";

export function ValueInputs({ fields }: { fields: readonly ValueField[] }) {
  return (
    <div class="values">
      {fields.map((field) => (
        <Input key={field.key} field={field} />
      ))}
    </div>
  );
}

function Input({ field }: { field: ValueField }) {
  const { label, hint, kind, choices } = field;
  const slot = slotOf(field);
  const id = `field-${slot}`;
  const editing = useContext(Editing);
  const value = editing?.values[slot] ?? "";
  const onInput = (event: { currentTarget: { value: string } }) => editing?.setValue(slot, event.currentTarget.value);
  if (kind === "check")
    return (
      <label class="check wide">
        <input
          id={id}
          type="checkbox"
          checked={value !== ""}
          onChange={() => editing?.setValue(slot, value ? "" : "true")}
        />
        {label}
      </label>
    );
  const isMultiline = kind === "lines" || kind === "entries" || kind === "pairs";
  return (
    <div class={isMultiline ? "field wide" : "field"}>
      <label for={id}>{label}</label>
      {choices ? (
        <select {...{ id, value, onInput }}>
          <option value="">default</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : isMultiline ? (
        <textarea
          {...{ id, value, onInput }}
          rows={Math.min(8, Math.max(kind === "entries" ? 1 : 2, value.split("\n").length))}
          placeholder={hint}
          spellcheck={false}
        />
      ) : (
        <input {...{ id, value, onInput }} placeholder={hint} spellcheck={false} autocomplete="off" />
      )}
    </div>
  );
}
