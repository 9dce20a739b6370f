import { HEADINGS } from "@plancast/report";
import type { OptimizeReport } from "@plancast/sdk";
import { useContext, useEffect, useRef } from "preact/hooks";
import { OverviewList, Section, useFirstOf } from "./blocks.js";
import { Editing, EntryInput, Sentence, useFlagWording } from "./editing.js";
import { entryLinesOf, splitEntry } from "./entries.js";

type Assumption = OptimizeReport["assumptions"][number];

const NOUNS: Partial<Record<Assumption["kind"], string>> = {
  iterations: "Iterations at",
  odds: "Odds at",
  size: "Size of",
  sparsity: "Sparsity of",
};

const keyOf = ({ kind, target, message }: Assumption) => `${kind}:${target ?? message}`;

export function JobAssumptions({ assumptions }: { assumptions: readonly Assumption[] }) {
  const editing = useContext(Editing);
  const inOwnTerms = useFlagWording();
  const stated = (Object.keys(NOUNS) as Assumption["kind"][]).flatMap((kind) =>
    entryLinesOf(editing?.values[editing.slotOf(kind)]).map(
      (line): Assumption => ({ kind, target: splitEntry(line)[0], value: "", message: "" }),
    ),
  );
  // Once the user states a value, the report no longer lists the assumption. Its row must stay in place to be edited.
  const seen = useRef(new Map<string, Assumption>()).current;
  const lastEdited = useRef<string>();
  for (const assumption of assumptions) seen.set(keyOf(assumption), assumption);
  for (const assumption of stated) if (!seen.has(keyOf(assumption))) seen.set(keyOf(assumption), assumption);
  const current = new Set(assumptions.map(keyOf));
  const typed = new Set(stated.map(keyOf));
  useEffect(() => {
    lastEdited.current = undefined;
  }, [assumptions]);
  const rows = [...seen].filter(([key]) => current.has(key) || typed.has(key) || key === lastEdited.current);
  const [shown, toggle] = useFirstOf(rows, 8);
  const isScaled = Boolean(editing?.values[editing.slotOf("scale")]);
  const note = rows.some(([, { target }]) => target)
    ? "Type a value that you know better, and the answer follows."
    : undefined;
  return (
    <Section title="Assumptions" note={editing ? note : "Each with the flag that overrides it."} when={rows.length > 0}>
      <ul class="assumptions">
        {shown.map(([key, { kind, target, value, message, flag }]) => {
          if (!editing || !NOUNS[kind] || target === undefined)
            return (
              <li key={key}>
                <span>
                  <Sentence text={message} />
                </span>
                {flag &&
                  (editing ? (
                    <span class="field-name">
                      <Sentence text={inOwnTerms(flag)} />
                    </span>
                  ) : (
                    <code>{flag}</code>
                  ))}
              </li>
            );
          const label = `${NOUNS[kind]} ${/^\d/.test(target) ? "line " : ""}${target}${kind === "size" && isScaled ? " before the scale" : ""}`;
          const guess = typeof value === "number" && value < 1 ? Number(value.toPrecision(3)) : value;
          return (
            <li key={key}>
              <span>{current.has(key) ? message : `${label}: as you state it`}</span>
              <EntryInput
                field={kind}
                name={target}
                label={label}
                byDefault={String(guess)}
                onEdit={() => (lastEdited.current = key)}
              />
            </li>
          );
        })}
      </ul>
      {toggle}
    </Section>
  );
}

export function KeyAssumptions({
  assumptions,
}: {
  assumptions: readonly { key: string; value: string; message: string }[];
}) {
  return (
    <Section title={HEADINGS.schedulerAssumptions} when={assumptions.length > 0}>
      <OverviewList rows={assumptions.map(({ key, value, message }) => [`${key}=${value}`, message])} />
    </Section>
  );
}
