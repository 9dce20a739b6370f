import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, expect, inject, test } from "vitest";
import { codeBlocksOf, manualPages } from "../../../vitest.helpers.js";
import { inRepository, project, run, TARBALLS } from "./project.js";

const installed = project("for-docs");
beforeAll(() => run(installed, "npm", "install", "--no-audit", TARBALLS["@plancast/cli"]) && undefined);

function runInFolder(name, files, script) {
  const folder = project(name, {}, files);
  symlinkSync(inRepository("examples"), join(folder, "examples"));
  const path = [join(installed, "node_modules/.bin"), process.env.PATH].join(delimiter);
  // The trap ends what a page has started in the background.
  const prelude = `set -eo pipefail; trap 'kill $(jobs -p) 2> /dev/null || true' EXIT`;
  return run(folder, "env", `PATH=${path}`, `CLONE=${inject("scratch")}`, "bash", "-c", `${prelude}\n${script}`);
}

const pages = manualPages.map((page) => ({
  page,
  name: page.replace(/\W/g, "-").toLowerCase(),
  blocks: codeBlocksOf(page),
}));

test.each(pages.filter(({ blocks }) => blocks.some(({ language }) => language === "sh")))(
  "the commands of $page run",
  ({ name, blocks }) => {
    const files = Object.fromEntries(blocks.filter(({ file }) => file).map(({ file, code }) => [file, code]));
    const script = blocks.flatMap(({ language, code }) => (language === "sh" ? code : [])).join("");
    expect(runInFolder(name, files, script)).not.toMatch(/^$|undefined|NaN|Unknown/);
  },
);

const transcripts = pages.flatMap(({ blocks, ...page }) =>
  blocks.filter(({ code }) => code.startsWith("$ plancast")).map(({ code }, index) => ({ ...page, index, code })),
);

test.each(transcripts)("the output that $page shows is real", ({ name, index, code }) => {
  const [command, ...shown] = code.replace(/^\.\.\.\n/m, "").split("\n");
  expect(runInFolder(`${name}-output-${index}`, {}, command.slice(2))).toContain(shown.join("\n"));
});

test("the README's two commands are the example and the tests", () => {
  const { scripts } = JSON.parse(readFileSync(inRepository("package.json"), "utf8"));
  const [{ code: commands }, { code: transcript }] = codeBlocksOf("README.md");
  expect(commands.match(/^npm [\w ]*\w/gm)).toEqual(["npm run example", "npm test"]);
  expect(scripts.example).toContain(transcript.split("\n")[0].replace("$ plancast", ""));
});
