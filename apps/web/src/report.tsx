/** The entry point of a self-contained report. */
import { render } from "preact";
import type { Answer } from "./answer.js";
import { Masthead } from "./parts/masthead.js";
import { TITLES, View } from "./views/view.js";

const answer: Answer = JSON.parse(document.getElementById("answer")?.textContent ?? "");
const title = [TITLES[answer.view], answer.subject].filter(Boolean).join(": ");
document.title = `${title} · Plancast`;

render(
  <>
    <Masthead />
    <main class="report">
      <h1>{title}</h1>
      <View answer={answer} />
    </main>
  </>,
  document.body.appendChild(document.createElement("div")),
);
