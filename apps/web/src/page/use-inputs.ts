import { useRef, useState } from "preact/hooks";
import { type Inputs, losesAnything } from "./inputs.js";
import { saveInputs } from "./storage.js";

const MOST_UNDONE = 20;
const NOT_STORED = "The browser would not store this, so a reload would lose it";

/** A change that can be taken back. */
interface Replacement {
  readonly before: Inputs;
  readonly after: Inputs;
  readonly message: string;
  readonly isUndoing?: boolean;
}

export type InputStore = ReturnType<typeof useInputs>;

/** The inputs of all views, stored as they change. */
export function useInputs(stored: Inputs) {
  const [inputs, setInputs] = useState(stored);
  const [replacements, setReplacements] = useState<readonly Replacement[]>([]);
  const [notice, setNotice] = useState<string>();
  // Files are read in the background, so a change must apply to the latest inputs and not to those of its render.
  const latest = useRef(stored);
  const commit = (next: Inputs) => {
    saveInputs(latest.current, next).catch(() => setNotice(NOT_STORED));
    latest.current = next;
    setInputs(next);
  };
  const last = replacements.at(-1);
  return {
    inputs,
    notice,
    setNotice,
    /** What the last change that can be undone did. */
    undoable: last?.message,
    /** With a `message` that says what it does, a change that drops anything can be undone. */
    change(edit: (inputs: Inputs) => Inputs, message?: string) {
      const before = latest.current;
      const after = edit(before);
      commit(after);
      setNotice(undefined);
      if (message !== undefined && losesAnything(before, after))
        setReplacements((all) => [...all, { before, after, message }].slice(-MOST_UNDONE));
    },
    undo() {
      if (!last) return;
      const now = latest.current;
      const restored = {
        files: restore(now.files, last.before.files, last.after.files),
        values: restore(now.values, last.before.values, last.after.values),
        generation: now.generation + 1,
      };
      commit(restored);
      const losesTyping =
        !last.isUndoing &&
        (overwrites(now.files, last.after.files, restored.files) ||
          overwrites(now.values, last.after.values, restored.values));
      const undoing = {
        before: now,
        after: restored,
        message: "That also took back what you typed since",
        isUndoing: true,
      };
      setReplacements([...replacements.slice(0, -1), ...(losesTyping ? [undoing] : [])]);
      setNotice(undefined);
    },
  };
}

/** Puts back only the slots that a change touched, so that what was typed elsewhere since then stays. */
function restore<Value>(...[now, before, after]: [Slots<Value>, Slots<Value>, Slots<Value>]): Slots<Value> {
  const slots = Object.keys({ ...now, ...before });
  return Object.fromEntries(
    slots.flatMap((slot) => {
      const value = before[slot] === after[slot] ? now[slot] : before[slot];
      return value === undefined ? [] : [[slot, value]];
    }),
  );
}

/** Whether `next` replaces something that was typed after `earlier`. */
function overwrites<Value>(now: Slots<Value>, earlier: Slots<Value>, next: Slots<Value>): boolean {
  return Object.keys(now).some((slot) => now[slot] && now[slot] !== earlier[slot] && now[slot] !== next[slot]);
}

type Slots<Value> = Readonly<Record<string, Value>>;
