import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { ViewName } from "../answer.js";
import { Masthead } from "../parts/masthead.js";
import { TITLES } from "../views/view.js";
import type { Inputs } from "./inputs.js";
import { Question } from "./question.js";
import { readFile } from "./read-file.js";
import { chooseView, placeFiles } from "./route-files.js";
import { forgetAll, loadTheme, loadToken, saveTheme, saveToken } from "./storage.js";
import { type InputStore, useInputs } from "./use-inputs.js";

const VIEWS = Object.keys(TITLES) as ViewName[];
const viewInAddress = () => VIEWS.find((view) => location.hash === `#${view}`) ?? "estimate";

export function App({ stored }: { stored: Inputs }) {
  const [view, setView] = useState(viewInAddress);
  const [token, setToken] = useState(loadToken);
  const store = useInputs(stored);
  // These listeners come before the first paint, so that no drop or click on the visible page is lost.
  useLayoutEffect(() => {
    addEventListener("hashchange", () => setView(viewInAddress()));
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => takeDropped(event, store));
  }, []);
  useEffect(() => {
    document.title = `${TITLES[view]} · Plancast`;
  }, [view]);
  const keepToken = (given: string) => {
    saveToken(given);
    setToken(given);
  };
  return (
    <>
      <Masthead firstTheme={loadTheme()} onTheme={saveTheme}>
        <nav aria-label="Questions">
          {VIEWS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === view ? "page" : undefined}>
              {TITLES[name]}
            </a>
          ))}
        </nav>
      </Masthead>
      <Notice store={store} />
      <Question key={view} {...{ view, store, token }} setToken={keepToken} />
      <footer class="note">
        This browser keeps your files and values until you clear them.
        <button type="button" class="quiet" onClick={() => forgetAll().finally(() => location.reload())}>
          Forget everything
        </button>
      </footer>
    </>
  );
}

/** Takes files that were dropped on no field. The browser would open them in place of the page. */
async function takeDropped(event: DragEvent, { change, setNotice }: InputStore): Promise<void> {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length === 0) return;
  event.preventDefault();
  try {
    const files = await Promise.all(dropped.map(readFile));
    const view = chooseView(viewInAddress(), files);
    let message = "";
    change((last) => {
      const placed = placeFiles(last, view, files);
      message = placed.message;
      return placed.inputs;
    }, "Dropped files replaced some inputs");
    setNotice(message);
    location.hash = view;
  } catch (error) {
    setNotice((error as Error).message);
  }
}

function Notice({ store: { notice, undoable, undo } }: { store: InputStore }) {
  return (
    <div class="notice" aria-live="polite">
      {(notice ?? undoable) && <span>{[notice, undoable].filter(Boolean).join(". ")}.</span>}
      {undoable && (
        <button type="button" onClick={undo}>
          Undo
        </button>
      )}
    </div>
  );
}
