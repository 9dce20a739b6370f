import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";
import { folderWith } from "./run.js";

const ON = "--cluster clusters/small.json";
const SHARED = "--queues yarn/conf --nodes yarn/nodes.json";
const SCRIPT = "plans/linreg-cg/script.dml";
const COMMANDS = [
  "--help",
  `estimate ${SCRIPT} ${ON}`,
  `estimate ${SCRIPT} ${ON} --json`,
  `optimize ${SCRIPT} --families m5 --max-workers 4`,
  "queues yarn/conf --nodes yarn/nodes.json",
  `simulate yarn/jobs.yaml ${SHARED} --json`,
  `forecast ${SCRIPT} ${ON} ${SHARED}`,
  "calibrate runs/l2svm.singlenode.0.txt --cluster clusters/two-cores.json",
  "compare runs/l2svm.singlenode.0.txt --cluster clusters/two-cores.json",
  "reblock matrices/band.mtx",
];

/** Its clock runs fast, so that it shows progress at once. */
function start(commandLine) {
  const clock = "data:text/javascript,let ms = 0; performance.now = () => (ms += 10000);";
  const words = ["--import", clock, repositoryPath("apps/cli/bin/plancast.cjs"), ...commandLine.split(" ")];
  return spawn(process.execPath, words, { cwd: repositoryPath("examples") });
}

test.each(COMMANDS)("%s ends quietly when nobody reads its report", async (commandLine) => {
  const child = start(commandLine);
  child.stdout.destroy();
  const [errors, ending] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect(errors).not.toMatch(/EPIPE|defect|\n\s+at /);
  expect(ending).toEqual([0, null]);
});

test.each([...COMMANDS, "estimate missing.dml --cluster none"])(
  "%s keeps its exit code when nobody reads its messages",
  async (commandLine) => {
    const child = start(commandLine);
    child.stderr.destroy();
    const [report, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    expect([code, report !== ""]).toEqual(commandLine.includes("missing") ? [2, false] : [0, true]);
  },
);

test.each([
  `optimize ${SCRIPT} --exhaustive --max-cores 64 --out FOLDER --html FOLDER/page.html`,
  `simulate FOLDER/jobs.yaml ${SHARED} --timeline FOLDER/timeline.json`,
  `forecast ${SCRIPT} ${ON} ${SHARED} --background yarn/jobs.yaml --runs 1000 --html FOLDER/page.html`,
])("Ctrl-C during %s leaves no stack trace and no file", async (commandLine) => {
  const jobs = "duration: 300d\njobs: [{ name: j, queue: adhoc, every: 10m, tasks: [{ count: 200, duration: 9s }] }]";
  const folder = folderWith({ "jobs.yaml": jobs });
  const child = start(commandLine.replaceAll("FOLDER", join(folder)));
  let errors = "";
  child.stderr.on("data", (chunk) => (errors += chunk));
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
  expect(errors).toMatch(/^(?:\w+: \d+%\n)+$/);
  expect(readdirSync(folder)).toEqual(["jobs.yaml"]);
});
