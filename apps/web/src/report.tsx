/** The entry point of a self-contained report. */

import { HEADINGS, inputsText } from "@plancast/report";
import { render } from "preact";
import type { Answer } from "./answer.js";
import { AfterHeadline, Section } from "./parts/blocks.js";
import { Masthead } from "./parts/masthead.js";
import { TITLES, View } from "./views/view.js";

const answer: Answer = JSON.parse(document.getElementById("answer")?.textContent ?? "");
const title = [TITLES[answer.view], answer.subject].filter(Boolean).join(": ");
document.title = `${title} · Plancast`;

const inputs = inputsText(answer.report);
const asked = answer.asked && (
  <Section title={HEADINGS.asked}>
    <pre>{answer.asked.join(" ")}</pre>
    {inputs && <p>{inputs}</p>}
  </Section>
);

render(
  <>
    <Masthead />
    <main class="report">
      <h1>{title}</h1>
      <AfterHeadline.Provider value={asked}>
        <View answer={answer} />
      </AfterHeadline.Provider>
    </main>
  </>,
  document.body.appendChild(document.createElement("div")),
);
