import { formatExcerpt } from "@plancast/diagnostics";
import type { Diagnostic } from "@plancast/sdk";
import { useContext } from "preact/hooks";
import { Section, useFirstOf } from "./blocks.js";
import { Editing, Sentence } from "./editing.js";

export type Finding = Omit<Diagnostic, "code">;

export function FindingList({ findings }: { findings: readonly Finding[] }) {
  const editing = useContext(Editing);
  const [shown, toggle] = useFirstOf(findings, 6);
  return (
    <>
      <ul class="findings">
        {shown.map(({ severity, message, fix, option, file = option, line, column, sourceLine }, position) => {
          const place = [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ");
          const open = file === undefined ? undefined : editing?.openerOfFile(file, line);
          return (
            <li key={position}>
              <span class={`badge ${severity}`}>{severity}</span>
              <div>
                {place && (
                  <p class="note">
                    {open ? (
                      <button type="button" class="link" onClick={open}>
                        {place}
                      </button>
                    ) : (
                      <Sentence text={place} />
                    )}
                  </p>
                )}
                <p>
                  <Sentence text={message} />
                </p>
                {sourceLine && <pre>{formatExcerpt({ sourceLine, column }).join("\n")}</pre>}
                {fix && (
                  <p class="note">
                    Fix: <Sentence text={fix} />
                  </p>
                )}
              </div>
            </li>
          );
        })}
      </ul>
      {toggle}
    </>
  );
}

export function Findings({ title, findings }: { title: string; findings: readonly Finding[] }) {
  return (
    <Section title={title} when={findings.length > 0}>
      <FindingList findings={findings} />
    </Section>
  );
}

/** Advice from a report, as findings of one severity. */
export const asFindings = (list: readonly Omit<Finding, "severity">[], severity: Finding["severity"]): Finding[] =>
  list.map((each) => ({ ...each, severity }));
