import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";

const onPath = (name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.PLANCAST_CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
const SKIPPED = "The browser tests were skipped: there is no Chromium on PATH or in PLANCAST_CHROMIUM.";
if (!executablePath) process.stderr.write(`${SKIPPED}\n`);

const browser =
  executablePath && (await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));
afterAll(() => browser?.close());

export const hasBrowser = Boolean(browser);
export const browserTest = test.skipIf(!browser);

/** A page that fails its test by any error of its own, any dialog, or any request that goes elsewhere. */
export async function open(url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(30_000);
  const mishaps = [];
  page.on("pageerror", (error) => mishaps.push(error.stack));
  page.on("dialog", (dialog) => mishaps.push(dialog.message()) && dialog.dismiss());
  page.on(
    "console",
    (line) => line.type() === "error" && !/status of 4\d\d/.test(line.text()) && mishaps.push(line.text()),
  );
  const own = url.startsWith("file:") ? url : new URL(url).origin;
  page.on("request", (request) => request.url().includes(own) || mishaps.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(mishaps).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Waits for the answer to the latest change, and gives its first lines. */
export async function headlineOf(page) {
  await page.locator('[aria-busy="false"] .headline, .report .headline').waitFor();
  return (await page.locator(".headline p").allTextContents()).join("\n");
}

export const sectionOf = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
export const fieldOf = (page, label) => page.getByRole("group", { name: new RegExp(`^${label}( optional)?$`) });

/** What axe finds against WCAG 2.1 AA, and a page that is wider than its window. */
export async function flawsOf(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] })");
  const isTooWide = await page.evaluate("document.documentElement.scrollWidth > innerWidth");
  return [...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(isTooWide ? ["too wide"] : [])];
}
