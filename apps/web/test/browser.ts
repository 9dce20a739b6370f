import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";

const onPath = (name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.PLANCAST_CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
const SKIPPED = "The browser tests were skipped: there is no Chromium on PATH or in PLANCAST_CHROMIUM.";
if (!executablePath) process.stderr.write(`${SKIPPED}\n`);

const require = createRequire(import.meta.url);
const AXE_SOURCE = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");
const VIEWPORT = { width: 1280, height: 900 };
const BROWSER_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  // No page lives long enough to repay the optimizing compilers, or a spare process that waits for the next page.
  "--js-flags=--no-turbofan --no-maglev",
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,BackForwardCache",
];

export const hasBrowser = Boolean(executablePath);
export const browserTest = test.skipIf(!hasBrowser);

let browser = null;
/** Tabs that earlier tests have finished with. A new tab starts a process, which takes longer than most tests. */
let idleTabs = {};

/** Keeps a browser open for the tests of one file. Files share this module, so each must ask for its own. */
export function useBrowser() {
  if (!hasBrowser) return;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: BROWSER_FLAGS });
    idleTabs = { "file:": [], "http:": [] };
    return () => browser.close();
  }, 60_000);
}

/** Loads a page that fails its test by any error of its own, any dialog, or any request that goes elsewhere. */
export async function open(url) {
  const { protocol, origin } = new URL(url);
  const page = idleTabs[protocol].pop() ?? (await browser.newPage({ viewport: VIEWPORT, colorScheme: "light" }));
  page.setDefaultTimeout(30_000);
  const mishaps = [];
  const own = protocol === "file:" ? url : origin;
  const listeners = Object.entries({
    pageerror: (error) => mishaps.push(error.stack),
    dialog: (dialog) => mishaps.push(dialog.message()) && dialog.dismiss(),
    console: (line) => line.type() === "error" && !/status of 4\d\d/.test(line.text()) && mishaps.push(line.text()),
    request: (request) => request.url().includes(own) || mishaps.push(request.url()),
  });
  for (const [event, listener] of listeners) page.on(event, listener);
  onTestFinished(async () => {
    await page.goto("about:blank");
    if (protocol !== "file:") {
      const session = await page.context().newCDPSession(page);
      await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
      await session.detach();
    }
    for (const [event, listener] of listeners) page.off(event, listener);
    if (page.viewportSize().width !== VIEWPORT.width) await page.setViewportSize(VIEWPORT);
    idleTabs[protocol].push(page);
    expect(mishaps).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Waits for the answer to the latest change, and gives its first lines. */
export function headlineOf(page) {
  // Playwright's own waiting polls only twice a second.
  return page.evaluate(async () => {
    while (!document.querySelector('[aria-busy="false"] .headline, .report .headline'))
      await new Promise((resolve) => setTimeout(resolve, 20));
    return Array.from(document.querySelectorAll(".headline p"), (line) => line.textContent).join("\n");
  });
}

export const sectionOf = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
export const fieldOf = (page, label) =>
  page.getByRole("group", { name: new RegExp(`^${label}( optional| for a .*| unless .*)?$`) });

/** What axe finds against WCAG 2.1 AA, and a page that is wider than its window. */
export async function flawsOf(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE_SOURCE);
  return page.evaluate(async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
    const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"] });
    const isTooWide = document.documentElement.scrollWidth > innerWidth;
    return [...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(isTooWide ? ["too wide"] : [])];
  });
}
