import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";
import { PAST_LIMITS, SOUND_FILES } from "./past-limits.js";
import { folderWith } from "./run.js";

const rows = [
  ...readFileSync(repositoryPath("docs/limits.md"), "utf8").matchAll(/^\| (.+?) +\| (.+?) +\| (\d\S*) +\|$/gm),
].map(([, input, unit, limit]) => ({ name: `${input}: ${unit}`, limit: Number(limit.replaceAll(",", "")) }));

test("the table of limits has a case for each row but its last two", () => {
  expect(Object.keys(PAST_LIMITS)).toEqual(rows.slice(0, -2).map(({ name }) => name));
});

test.each(rows.slice(0, -2))(
  "$name, past $limit, is refused under a cap on memory and time",
  ({ name, limit }) => {
    const [commandLine, contents = "", others = {}] = PAST_LIMITS[name](limit + 1);
    const cwd = folderWith({ ...SOUND_FILES, f: contents, ...others });
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const command = [
      "--max-old-space-size=768",
      repositoryPath("apps/cli/bin/plancast.cjs"),
      ...commandLine.split(" "),
    ];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd, encoding: "utf8", timeout: 60_000 });
    expect(stderr).toMatch(
      new RegExp(`(?<![\\d.])${String(limit).replace("+", "\\+")}(?!\\d)[^]*fix: |fix: .*\\b${limit}\\b`),
    );
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr.length).toBeLessThan(2000);
  },
  120_000,
);
