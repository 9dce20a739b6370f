import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Diagnostic } from "@plancast/sdk";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  readonly label: string;
  readonly text: string;
  /** The diagnostics of this file. */
  readonly faults: readonly Diagnostic[];
  /** Where the cursor is to go. A new object moves it again. */
  readonly goal: { readonly line?: number };
  onChange(text: string): void;
}

/** Marks a change that came from outside, and is not the user's typing. */
const fromOutside = Annotation.define<boolean>();

const lineAt = (doc: Text, line: number) => doc.line(Math.max(1, Math.min(line, doc.lines)));

/** An editor with line numbers, in which the faults of the file are marked. */
export function Editor({ label, text, faults, goal, onChange }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const latest = useRef({ onChange, text });
  latest.current = { onChange, text };
  useLayoutEffect(() => {
    const view = new EditorView({
      parent: holder.current as HTMLDivElement,
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((each) => each.annotation(fromOutside))) return;
          // The editor's lines end in a line feed, whatever the file's do.
          const lineEnd = /\r\n?|\n/.exec(latest.current.text)?.[0] ?? "\n";
          latest.current.onChange(state.doc.sliceString(0, undefined, lineEnd));
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label]);
  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    if (view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: fromOutside.of(true) });
  }, [text, label]);
  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    const marks = faults.flatMap(({ line, column = 1, severity, message, fix }) => {
      if (line === undefined) return [];
      const { from, to } = lineAt(view.state.doc, line);
      return [
        { from: Math.min(from + column - 1, to), to, severity, message: fix ? `${message}. Fix: ${fix}` : message },
      ];
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [JSON.stringify(faults), label]);
  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    const line = goal.line ?? faults.find(({ severity }) => severity === "error")?.line;
    if (line !== undefined)
      view.dispatch({ selection: { anchor: lineAt(view.state.doc, line).from }, scrollIntoView: true });
    view.focus();
    holder.current?.scrollIntoView({ block: "nearest" });
  }, [goal]);
  return <div ref={holder} class="editor" />;
}
