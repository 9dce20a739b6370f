import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { codeBlocksOf, manualPages, repositoryPath } from "../../../vitest.helpers.js";

const textOf = (page) => readFileSync(repositoryPath(page), "utf8");
const examples = manualPages.flatMap((page) =>
  codeBlocksOf(page).flatMap(({ language, file, code }, index) =>
    language === "js" && !file ? { page, index, code } : [],
  ),
);

test.each(examples)("example $index of $page runs", ({ code }) => {
  const folderOf = (name) => `${existsSync(repositoryPath(`packages/${name}`)) ? "packages" : "apps"}/${name}`;
  const built = (_, name) => `"${pathToFileURL(repositoryPath(`${folderOf(name)}/dist/index.js`))}"`;
  const input = code.replace(/"@plancast\/([a-z-]+)"/g, built);
  const options = { input, cwd: repositoryPath("."), encoding: "utf8" };
  const output = execFileSync(process.execPath, ["--input-type=module"], options);
  expect(output).not.toMatch(/undefined|NaN/);
});

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(manualPages)("the links of %s lead somewhere", (page) => {
  const broken = [...textOf(page).matchAll(/\]\(([^)#:]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path === "" ? page : join(dirname(page), path);
    return !existsSync(repositoryPath(target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
