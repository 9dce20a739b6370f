import { useEffect, useState } from "preact/hooks";
import type { ViewName } from "../answer.js";
import { Masthead } from "../parts/masthead.js";
import { TITLES } from "../views/view.js";
import { type Inputs, NO_INPUTS } from "./inputs.js";
import { Question } from "./question.js";

const VIEWS = Object.keys(TITLES) as ViewName[];
const viewInAddress = () => VIEWS.find((view) => location.hash === `#${view}`) ?? "estimate";

export function App() {
  const [view, setView] = useState(viewInAddress);
  const [inputs, setInputs] = useState<Partial<Record<ViewName, Inputs>>>({});
  const [token, setToken] = useState("");
  useEffect(() => addEventListener("hashchange", () => setView(viewInAddress())), []);
  useEffect(() => {
    document.title = `${TITLES[view]} · Plancast`;
  }, [view]);
  return (
    <>
      <Masthead>
        <nav aria-label="Questions">
          {VIEWS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === view ? "page" : undefined}>
              {TITLES[name]}
            </a>
          ))}
        </nav>
      </Masthead>
      <Question
        key={view}
        {...{ view, token, setToken }}
        inputs={inputs[view] ?? NO_INPUTS}
        change={(next) => setInputs((all) => ({ ...all, [view]: next(all[view] ?? NO_INPUTS) }))}
      />
    </>
  );
}
