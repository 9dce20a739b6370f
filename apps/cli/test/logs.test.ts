import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { folderReportSchema } from "@plancast/report";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";
import { folderWith, plancast } from "./run.js";

const bytesOf = (path) => readFileSync(repositoryPath(path));
const TEXT = bytesOf("packages/spark/test/fixtures/spark-4").toString();
const CUT = TEXT.indexOf("\n", TEXT.length / 2) + 1;

test("an event log needs no other input", async () => {
  const { status, stdout, stderr } = plancast("estimate examples/spark/sql-aggregate.two-cores.gz --scale 100");
  expect([status, stderr]).toEqual([0, ""]);
  await expect(stdout).toMatchFileSnapshot("golden/event-log-alone.txt");
});

test("the parts of a log of Databricks are one log", () => {
  const folder = folderWith({
    "eventlog-2024-06-15--15-00.gz": gzipSync(TEXT.slice(0, CUT)),
    eventlog: TEXT.slice(CUT),
  });
  expect(plancast(`estimate ${folder} --json`).stdout).toBe(plancast("estimate - --json", TEXT).stdout);
});

test("a folder of logs gives one table, in which a bad log does not stop the rest", async () => {
  const folder = folderWith({
    "a.gz": bytesOf("examples/spark/word-count.two-cores.gz"),
    "b.gz": bytesOf("examples/spark/sql-aggregate.triple.gz"),
    broken: `${TEXT.slice(0, CUT)}no event\n${TEXT.slice(CUT)}`,
    "eventlog_v2_c/events_1_c": TEXT.slice(0, CUT),
    "eventlog_v2_c/events_2_c": TEXT.slice(CUT),
    "notes.txt": "to do",
  });
  const { status, stdout } = plancast(`estimate ${folder} --scale 100`);
  expect(status).toBe(0);
  await expect(stdout.replace(basename(folder), "logs")).toMatchFileSnapshot("golden/folder.txt");
  const gated = plancast(`estimate ${folder} --scale 100 --max-seconds 1h --json`);
  const { applications, unreadable } = folderReportSchema.parse(JSON.parse(gated.stdout));
  expect([gated.status, applications[0].file, unreadable.map(({ file }) => file)]).toEqual([
    1,
    "b.gz",
    ["broken", "notes.txt"],
  ]);
});

test("a history may be a folder, in which another job's log is named", async () => {
  const folder = folderWith(
    Object.fromEntries(
      ["sql-sort.one-core.gz", "sql-sort.triple.gz", "word-count.triple.gz"].map((name) => [
        name,
        bytesOf(`examples/spark/${name}`),
      ]),
    ),
  );
  const { status, stdout, stderr } = plancast(
    `estimate examples/spark/sql-sort.two-cores.gz --scale 3 --max-seconds 45 --history ${folder}`,
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/word-count.triple.gz: warning: .* another job/)]);
  await expect(stdout.replaceAll(folder, "logs").replace(/ {2,}/g, "  ")).toMatchFileSnapshot("golden/history.txt");
});

test("a table of runs is a job, and a slow run after it is a regression", async () => {
  const header = "Runs (nightly)\nworker,workers,seconds,failed\n";
  const folder = folderWith({ "runs.csv": `${header}m5.xlarge,2,,true\nm5.xlarge,4,2100,\nm5.xlarge,8,1100,\n` });
  const { status, stdout } = plancast(`optimize ${folder}/runs.csv --max-seconds 15m --max-workers 20`);
  expect(status).toBe(0);
  await expect(stdout.replaceAll(folder, ".")).toMatchFileSnapshot("golden/table.txt");
  const statusAfter = (seconds) => plancast(`compare - --history ${folder}`, `${header}m5.xlarge,8,${seconds},`).status;
  expect([1150, 2000].map(statusAfter)).toEqual([0, 1]);
});
