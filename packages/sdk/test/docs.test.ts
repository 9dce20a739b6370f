import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";

const pages = [
  "README.md",
  ...readdirSync(repositoryPath("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
  ...readdirSync(repositoryPath("packages")).map((name) => `packages/${name}/README.md`),
  "apps/server/README.md",
  "apps/web/README.md",
];
const textOf = (page) => readFileSync(repositoryPath(page), "utf8");
const examples = pages.flatMap((page) =>
  [...textOf(page).matchAll(/^```js\n(.*?)^```/gms)].map(([, code], index) => ({ page, index, code })),
);

test.each(examples)("example $index of $page runs", ({ code }) => {
  const folderOf = (name) => `${existsSync(repositoryPath(`packages/${name}`)) ? "packages" : "apps"}/${name}`;
  const built = (_, name) => `"${pathToFileURL(repositoryPath(`${folderOf(name)}/dist/index.js`))}"`;
  const input = code.replace(/"@plancast\/([a-z-]+)"/g, built);
  const options = { input, cwd: repositoryPath("."), encoding: "utf8" };
  const output = execFileSync(process.execPath, ["--input-type=module"], options);
  expect(output).not.toMatch(/undefined|NaN/);
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  const targets = [...textOf(page).matchAll(/\]\(([^)#:]+)[)#]/g)].map(([, target]) => join(dirname(page), target));
  expect(targets.filter((target) => !existsSync(repositoryPath(target)))).toEqual([]);
});
