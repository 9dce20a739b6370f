import type { Overview, TextTable } from "@plancast/report";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Sentence } from "./editing.js";

/** What the page or a self-contained report puts right after the headline of any view. */
export const AfterHeadline = createContext<ComponentChildren>(undefined);

/** The answer in a sentence, and what qualifies it. */
export function Headline({ lines: [first = "", ...others], isYes }: { lines: readonly string[]; isYes: boolean }) {
  return (
    <>
      <div class={`card headline ${isYes ? "" : "no"}`} aria-live="polite">
        <p class="lead">
          <Sentence text={first} />
        </p>
        {others.map((line, position) => (
          <p key={position} class={line.startsWith(" ") ? "note" : undefined}>
            <Sentence text={line} />
          </p>
        ))}
      </div>
      {useContext(AfterHeadline)}
    </>
  );
}

interface SectionProps {
  readonly title: string;
  readonly note?: string;
  /** If false, the section is left out. */
  readonly when?: boolean;
  readonly children: ComponentChildren;
}

export function Section({ title, note, when = true, children }: SectionProps) {
  if (!when) return null;
  return (
    <section class="card">
      <h2>{title}</h2>
      {note && <p class="note">{note}</p>}
      {children}
    </section>
  );
}

/** The first few of a list, and a button for the rest if there are more. */
export function useFirstOf<Item>(items: readonly Item[], limit: number) {
  const [isWhole, setWhole] = useState(false);
  const isLong = items.length > limit + 1;
  const toggle = isLong && (
    <button type="button" class="quiet" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
      {isWhole ? "Show fewer" : `Show all ${items.length}`}
    </button>
  );
  return [isLong && !isWhole ? items.slice(0, limit) : items, toggle] as const;
}

/** Wide content in a box that scrolls sideways, by mouse or keyboard. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what has the focus
    <figure class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </figure>
  );
}

interface TableProps {
  readonly label: string;
  readonly table: Pick<TextTable, "alignment" | "head"> & { readonly rows: readonly (readonly ComponentChildren[])[] };
  readonly limit?: number;
}

export function Table({ label, table: { alignment, head, rows }, limit = 12 }: TableProps) {
  const [shown, toggle] = useFirstOf(rows, limit);
  const columns = [...head.keys()].filter((column) => rows.some((row) => row[column]));
  const classOf = (column: number) => (alignment[column] === "r" ? "number" : undefined);
  return (
    <>
      <Scroller label={label}>
        <table class="figures">
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column} scope="col" class={classOf(column)}>
                  {head[column]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, position) => (
              <tr key={position}>
                {columns.map((column) => (
                  <td key={column} class={classOf(column)} data-label={head[column] || undefined}>
                    {typeof row[column] === "string" ? <Sentence text={row[column]} /> : row[column]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {toggle}
    </>
  );
}

/** Labels and their texts, without the rows that have nothing to say. */
export function OverviewList({ rows }: { rows: Overview }) {
  return (
    <dl class="overview">
      {rows
        .filter(([, text]) => text)
        .map(([label, text]) => (
          <div key={label}>
            <dt>
              <Sentence text={label} />
            </dt>
            <dd>
              <Sentence text={text} />
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function download(name: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function DownloadButton({ name, text, label = name }: { name: string; text: () => string; label?: string }) {
  return (
    <button type="button" onClick={() => download(name, text())}>
      Save {label}
    </button>
  );
}
