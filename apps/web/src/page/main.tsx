/** The entry point of the page. */
import { render } from "preact";
import { App } from "./app.js";

// A file that is dropped beside its field would otherwise replace the page, and all that was typed.
for (const type of ["dragover", "drop"] as const)
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());

render(<App />, document.body.appendChild(document.createElement("div")));
