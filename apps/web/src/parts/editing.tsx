import { type OptionStyle, showFlags } from "@plancast/report";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ViewName } from "../answer.js";
import { entryOf, withEntry } from "./entries.js";

/** What the user has typed, by the slot of its field. */
export type Values = Readonly<Record<string, string>>;

/** Values and typed files, by their slots. */
interface Carried {
  readonly values?: Values;
  readonly files?: Readonly<Record<string, readonly { readonly file: string; readonly text: string }[]>>;
}

export interface Editor {
  readonly values: Values;
  /** Names an option by its field in the form. */
  readonly optionStyle: OptionStyle;
  /** The slot of a field of the request. */
  slotOf(key: string): string;
  setValue(slot: string, text: string): void;
  /** Gives the function that opens the field with this label, if the form has one. */
  openerOfField(label: string): (() => void) | undefined;
  /** Gives the function that opens a file's editor, if the file has one. */
  openerOfFile(file: string, line?: number): (() => void) | undefined;
  /** Goes to another view with some inputs replaced. `change` says what was replaced, for undoing it. */
  openIn(view: ViewName, carried: Carried, change: string): void;
}

/** Lets a view change the question. A self-contained report has no form, and so no editor. */
export const Editing = createContext<Editor | undefined>(undefined);

/** Words a report's command-line arguments: by the form's labels in the page, and unchanged in a self-contained report. */
export function useFlagWording(): (flags: string) => string {
  const editing = useContext(Editing);
  return (flags) => (editing ? showFlags(flags, editing.optionStyle) : flags);
}

interface EntryProps {
  /** The key of a field of entries, and the name of one entry. */
  readonly field: string;
  readonly name: string;
  readonly label: string;
  readonly byDefault: string;
  onEdit?(): void;
}

/** An input for one entry of a field in the form. While it is empty, it shows the default. */
export function EntryInput({ field, name, label, byDefault, onEdit }: EntryProps) {
  const editing = useContext(Editing);
  const slot = editing?.slotOf(field) ?? field;
  const text = editing?.values[slot];
  return (
    <input
      class="value"
      aria-label={label}
      placeholder={byDefault}
      value={entryOf(text, name) ?? ""}
      onInput={({ currentTarget }) => {
        onEdit?.();
        editing?.setValue(slot, withEntry(text, name, currentTarget.value.replaceAll("=", "")));
      }}
    />
  );
}

/** A sentence in which each field that it names, as in “Deadline: 600”, is a button that opens the field. A command links to its view. */
export function Sentence({ text }: { text: string }) {
  const editing = useContext(Editing);
  return (
    <>
      {text
        .split(/(“[^“”]+”|\bplancast (?:estimate|optimize|compare|queues|simulate|tune|forecast)\b)/)
        .map((part, position) => {
          if (editing && position % 2 === 1 && part.startsWith("plancast ")) {
            const view = part.replace("plancast ", "");
            return (
              <a key={position} href={`#${view}`}>
                {view.replace(/^./, (letter) => letter.toUpperCase())}
              </a>
            );
          }
          const open = position % 2 === 1 && editing?.openerOfField(part.slice(1, -1).replace(/: .*/s, ""));
          return open ? (
            <button key={position} type="button" class="link" onClick={open}>
              {part}
            </button>
          ) : (
            part
          );
        })}
    </>
  );
}
