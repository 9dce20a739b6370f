/** The entry point of the page. */
import { render } from "preact";
import { App } from "./app.js";
import { loadInputs } from "./storage.js";

loadInputs().then((stored) =>
  render(<App stored={stored} />, document.body.appendChild(document.createElement("div"))),
);
