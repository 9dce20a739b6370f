import type { ViewName } from "../answer.js";
import { FindingList } from "../parts/findings.js";
import { slotOf } from "./fields.js";
import { FORMS } from "./forms.js";
import type { Inputs } from "./inputs.js";
import type { Refusal } from "./use-reply.js";

interface Props {
  readonly view: ViewName;
  readonly refusal: Refusal;
  readonly inputs: Inputs;
  /** The answer to an earlier question is still shown. */
  readonly isStale: boolean;
  setToken(token: string): void;
  retry(): void;
}

export function RefusalCard({ view, refusal: { status, diagnostics }, inputs, isStale, setToken, retry }: Props) {
  if (status === 401) {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      setToken(String(new FormData(event.target as HTMLFormElement).get("token")).trim());
    };
    return (
      <form class="card refusal" aria-label="Token" onSubmit={submit}>
        <h2 role="alert">No answer: {diagnostics[0]?.message}</h2>
        <label class="field">
          <span>The server's token</span>
          <input name="token" type="password" autocomplete="off" />
        </label>
        <button type="submit">Use this token</button>
      </form>
    );
  }
  const given = FORMS[view].files.flatMap((field) => inputs.files[slotOf(field)] ?? []);
  const findings = diagnostics.map((diagnostic) => {
    const { file, line = 0 } = diagnostic;
    const [only, other] = given.filter((each) => each.file === file);
    const text = other ? undefined : only?.text?.split(/\r\n?|\n/)[line - 1];
    return { sourceLine: text, ...diagnostic };
  });
  return (
    <div class="card refusal" role="alert">
      <h2>{status === 422 ? "This input cannot be used" : "No answer"}</h2>
      <FindingList findings={findings} />
      {status >= 429 && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
      {isStale && <p class="note">Below is the answer from before this edit.</p>}
    </div>
  );
}
