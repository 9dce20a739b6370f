import { createContext } from "preact";
import { useContext } from "preact/hooks";

/** What the user has typed, by the request's field, or as `field:target` for one entry of a field. */
export type Values = Readonly<Record<string, string>>;

/** A view inside this may change the question. A self-contained report has none. */
export const Editing = createContext<{ values: Values; setValue(key: string, text: string): void } | undefined>(
  undefined,
);

/** An input for one value, which shows what holds while it is empty. */
export function ValueInput({ name, label, byDefault }: { name: string; label: string; byDefault: string }) {
  const editing = useContext(Editing);
  return (
    <input
      class="value"
      aria-label={label}
      placeholder={byDefault}
      value={editing?.values[name] ?? ""}
      onInput={({ currentTarget }) => editing?.setValue(name, currentTarget.value)}
    />
  );
}
