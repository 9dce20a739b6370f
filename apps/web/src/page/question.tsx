import { isDml } from "@plancast/systemds";
import { useMemo, useState } from "preact/hooks";
import type { Answer, ViewName } from "../answer.js";
import { AfterHeadline, DownloadButton } from "../parts/blocks.js";
import { Editing, type Editor, Sentence } from "../parts/editing.js";
import { View } from "../views/view.js";
import { CheapestCluster } from "./cheapest-cluster.js";
import { slotOf } from "./fields.js";
import type { OpenFile } from "./file-input.js";
import { FORMS } from "./forms.js";
import { InputForm, revealField } from "./input-form.js";
import { type Inputs, isFilled, withFiles, withFormReplaced, withValue } from "./inputs.js";
import { asLabelIn, fieldsOf } from "./labels.js";
import { LeftOut } from "./left-out.js";
import { RefusalCard } from "./refusal.js";
import { missingFrom, requestOf } from "./request.js";
import { SaveConfiguration } from "./save-configuration.js";
import type { InputStore } from "./use-inputs.js";
import { useReply } from "./use-reply.js";
import { useSteadyInput } from "./use-steady-input.js";

/** build.mjs makes these from examples.json. */
declare const EXAMPLES: readonly (Partial<Inputs> & { view: ViewName; title: string })[];

interface Props {
  readonly view: ViewName;
  readonly store: InputStore;
  readonly token: string;
  setToken(token: string): void;
}

/** The form of one question, beside its answer. */
export function Question({ view, store, token, setToken }: Props) {
  const { inputs, change } = store;
  const [attempt, setAttempt] = useState(0);
  const [open, setOpen] = useState<OpenFile>();
  const answerElement = useSteadyInput();
  const unfilled = missingFrom(view, inputs);
  const request = useMemo(() => (unfilled.length > 0 ? undefined : requestOf(view, inputs)), [view, inputs]);
  const { answer, json, isBusy, ...reply } = useReply({ view, request, generation: inputs.generation, token, attempt });
  // Whether a job needs a cluster depends on its kind, which the server tells.
  const needed = reply.refusal?.diagnostics.find(({ code, file }) => code === "missing-key" && file === undefined);
  const refusal = needed ? undefined : reply.refusal;
  const missing = needed
    ? fieldsOf(view)
        .map(({ label }) => label)
        .filter((label) => needed.fix?.includes(`“${label}”`))
    : unfilled;
  // Preact skips an element that has not changed, so typing does not redraw the charts.
  const shown = useMemo(() => answer && <View answer={{ ...answer, script: scriptOf(inputs) }} />, [answer]);
  const isCurrent = !isBusy && !reply.refusal;
  const start = (message: string, next?: Partial<Inputs>) => {
    change((last) => withFormReplaced(last, view, next), message);
    scrollTo(0, 0);
  };

  return (
    <Editing.Provider value={createEditor(view, store, setOpen)}>
      <main class={request ? "question asked" : "question"}>
        <h1>{FORMS[view].question}</h1>
        <div class="examples">
          <span class="note">Examples</span>
          {EXAMPLES.filter((example) => example.view === view).map(({ title, files, values }) => (
            <button
              key={title}
              type="button"
              onClick={() => start("An example replaced the inputs", { files, values })}
            >
              {title}
            </button>
          ))}
          <button type="button" class="quiet" onClick={() => start("The inputs were cleared")}>
            Clear
          </button>
        </div>
        <InputForm
          {...{ view, store, open, setOpen }}
          faults={refusal?.diagnostics ?? answer?.report.diagnostics ?? []}
        />
        <div ref={answerElement} class="answer" aria-busy={isBusy}>
          <p class="status" role="status">
            {isBusy && "Working…"}
          </p>
          {(needed || missing.length > 0) && (
            <p class="card empty">
              {needed ? (
                <Sentence text={`${needed.message}: ${needed.fix}.`} />
              ) : (
                "Drop your files anywhere on this page, or pick an example."
              )}
              {missing.length > 0 && <span class="note">Still needed: {missing.join(", ")}</span>}
            </p>
          )}
          {refusal && (
            <RefusalCard
              {...{ view, refusal, inputs, setToken }}
              isStale={Boolean(answer)}
              retry={() => setAttempt(attempt + 1)}
            />
          )}
          {answer && <LeftOut {...{ view, inputs }} />}
          {answer && !needed && (
            <div class={refusal ? "views stale" : "views"}>
              <AfterHeadline.Provider value={<FollowUp {...{ answer, inputs, token, isCurrent }} />}>
                {shown}
              </AfterHeadline.Provider>
              <div class="buttons">
                <DownloadButton
                  name={`${view}.json`}
                  label="the report as JSON"
                  text={() => JSON.stringify(json, undefined, 2)}
                />
              </div>
            </div>
          )}
        </div>
        {request && (
          <button
            type="button"
            class="quiet to-inputs"
            onClick={() => document.getElementById("inputs")?.scrollIntoView()}
          >
            Go to the inputs ↓
          </button>
        )}
      </main>
    </Editing.Provider>
  );
}

function scriptOf({ files }: Inputs): string | undefined {
  const job = files.job?.[0];
  return job?.text !== undefined && isDml(job.text, job.file) ? job.text : files.script?.[0]?.text;
}

function createEditor(view: ViewName, { inputs, change }: InputStore, setOpen: (open: OpenFile) => void): Editor {
  return {
    values: inputs.values,
    optionStyle: asLabelIn(view),
    slotOf: (key) => slotOf(fieldsOf(view).find((field) => field.key === key) ?? { key, label: "" }),
    setValue: (slot, text) => change((last) => withValue(last, slot, text)),
    openerOfField(label) {
      const field = fieldsOf(view).find((each) => each.label === label);
      return field && (() => revealField(slotOf(field)));
    },
    openerOfFile(file, line) {
      const slot = FORMS[view].files
        .map(slotOf)
        .find((slot) => inputs.files[slot]?.some((each) => each.file === file && each.text !== undefined));
      if (slot === undefined) return undefined;
      return () => {
        revealField(slot);
        setOpen({ slot, file, line });
      };
    },
    openIn(next, { files = {}, values }, message) {
      change(
        (last) =>
          Object.entries(files).reduce((all, [slot, given]) => withFiles(all, slot, given), {
            ...last,
            values: { ...last.values, ...values },
          }),
        message,
      );
      location.hash = next;
      scrollTo(0, 0);
    },
  };
}

/** What the page adds to an answer. `isCurrent` says that the answer is for these very inputs. */
function FollowUp({
  answer,
  inputs,
  token,
  isCurrent,
}: {
  answer: Answer;
  inputs: Inputs;
  token: string;
  isCurrent: boolean;
}) {
  const { queues = [], diff = [], files: included, cluster = [] } = inputs.files;
  if (answer.view === "estimate" && answer.report.kind !== "plan" && !cluster.some(isFilled))
    return <CheapestCluster {...{ inputs, token }} />;
  if (!isCurrent) return null;
  if (answer.view === "queues" && answer.report.accepted)
    return (
      <SaveConfiguration
        files={diff.some(isFilled) ? diff : queues}
        current={queues}
        edits={answer.report.edits}
        included={included}
      />
    );
  if (answer.view === "tune" && answer.report.outcome !== "unreachable")
    return <SaveConfiguration files={queues} current={queues} edits={answer.report.edits} included={included} />;
  return null;
}
