// What the tests of the page share: a server, and ways to give files.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { afterAll } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";
import { plancast } from "../../cli/test/run.js";
import { serve } from "../../server/test/serve.js";
import { fieldOf, hasBrowser, headlineOf, open, useBrowser } from "./browser.js";

export const PLAN = "examples/plans/linreg-cg/small.runtime.txt";
export const CLUSTER = "examples/clusters/small.json";
export const CONFIGURATION = ["capacity-scheduler.xml", "yarn-site.xml"].map((name) => `examples/yarn/conf/${name}`);
export const NODES = "examples/yarn/nodes.json";
export const JOBS = "examples/yarn/jobs.yaml";
export const SHARED = `--queues examples/yarn/conf --nodes ${NODES}`;

export const firstLinesOf = (commandLine) => plancast(commandLine).stdout.split("\n\n")[0];
export const reportOf = (commandLine) => JSON.parse(plancast(`${commandLine} --json`).stdout);
export const fileOf = (name, text) => ({ name, mimeType: "", buffer: Buffer.from(text) });

/** Starts a server and a browser for the tests of one file. */
export async function usePage() {
  // Hooks do not run in a file whose tests are all skipped, so nothing would stop the server.
  const server = hasBrowser ? await serve() : undefined;
  afterAll(() => server?.stop());
  useBrowser();
  return {
    server,
    /** The first file is required, and is given last, so that the page asks its question only once. */
    async openWith(view, files = {}, values = {}) {
      const page = await open(`${server.url}/#${view}`);
      for (const [label, text] of Object.entries(values)) await fill(page, label, text);
      for (const [label, paths] of Object.entries(files).reverse()) await give(page, label, paths);
      return page;
    },
    async openExample({ view, title }) {
      const page = await open(`${server.url}/#${view}`);
      await page.getByRole("button", { name: title }).click();
      await headlineOf(page);
      return page;
    },
  };
}

export const showMore = (page) => page.locator("form details").evaluate((details) => details.setAttribute("open", ""));

export async function fill(page, label, text) {
  const input = page.getByLabel(label, { exact: true });
  await input.waitFor({ state: "attached" });
  if (!(await input.isVisible())) await showMore(page);
  await input.fill(text);
}

export async function give(page, label, paths) {
  const given = [paths].flat().map((path) => (typeof path === "string" ? repositoryPath(path) : path));
  await page.locator("form").waitFor();
  if ((await fieldOf(page, label).count()) === 0) await showMore(page);
  await fieldOf(page, label).locator("input[type=file]").setInputFiles(given);
  await fieldOf(page, label)
    .getByText(given.at(-1).name ?? basename(given.at(-1)), { exact: true })
    .waitFor();
}

/** Drops files on an element, and waits until the last of them stands in a field. */
export async function drop(page, target, ...paths) {
  const files = paths.map((path) =>
    typeof path === "string" ? { name: basename(path), buffer: readFileSync(repositoryPath(path)) } : path,
  );
  const dataTransfer = await page.evaluateHandle(
    (encoded) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of encoded)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], name));
      return transfer;
    },
    files.map(({ name, buffer }) => [name, buffer.toString("base64")]),
  );
  await target.dispatchEvent("drop", { dataTransfer });
  await page.locator(".name").getByText(files.at(-1).name, { exact: true }).waitFor();
}

/** Clicks a button that saves a file, and gives the file's path. */
export async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return download.path();
}

export const goTo = async (page, title) => {
  await page.getByRole("link", { name: title, exact: true }).click();
  await page.locator("nav [aria-current]", { hasText: title }).waitFor();
};
