import { tuneReportSchema } from "@plancast/sdk";
import { expect, test } from "vitest";
import { folderWith, plancast } from "./run.js";

const folder = folderWith({
  jobs: "duration: 10m\njobs: [{ name: j, queue: a, every: 1m, tasks: [{ count: 6, duration: 100s, memory: 2g }] }]",
  old: ["queues=a", "a.capacity=100", "a.max-parallel-apps=1"]
    .map((line) => `yarn.scheduler.capacity.root.${line}\n`)
    .join(""),
});
const run = (command, queues, count, more = "") =>
  plancast(
    `${command} ${folder}/jobs --queues ${folder}/${queues} --node-group ${count}:memory=16Gi,vcores=16 --goal a:p95-wait=20s${more}`,
  );

test("tune writes a file on which simulate passes the goal that it failed before", () => {
  const before = run("simulate", "old", 2);
  expect([before.status, before.stdout]).toEqual([
    1,
    expect.stringMatching(/^Goal missed: the p95 waiting in root.a is /),
  ]);
  const { status, stdout } = run("tune", "old", 2, ` --write ${folder}/new`);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^The goal is met with 1 edit.*max-parallel-apps +1 +2\n/s),
  ]);
  expect(run("simulate", "new", 2).status).toBe(0);
});

test("tune exits with 1 if it needs nodes, and prices them", () => {
  const { status, stdout } = run("tune", "old", 1, " --node-price 0.5 --json");
  expect([status, tuneReportSchema.parse(JSON.parse(stdout)).nodes]).toMatchObject([
    1,
    { count: 1, added: 1, dollarsPerHour: 0.5 },
  ]);
});

const NIGHT = "apps/cli/test/night";

test("on a night that no setting can save, tune gives the node count that does, on several threads", () => {
  const ask = (command, more) =>
    plancast(
      `${command} ${NIGHT}/night.yaml --node-group 10:memory=56Gi,vcores=16 --goal root.prod.etl:p95-wait=5m ${more}`,
      "",
      50,
    );
  const { outcome, nodes } = JSON.parse(ask("tune", `--queues ${NIGHT}/current --write ${folder}/night --json`).stdout);
  const statusWith = (count) =>
    ask("simulate", `--queues ${folder}/night --node-group ${count}:memory=56Gi,vcores=16`).status;
  expect([outcome, statusWith(nodes.added), statusWith(nodes.added >> 1)]).toEqual(["nodes", 0, 1]);
}, 180_000);

test("the report does not depend on the number of threads", () => {
  const command = `tune examples/yarn/jobs.yaml --queues examples/yarn/conf --nodes examples/yarn/nodes.json --goal root.prod.reports:p95-wait=5m --json`;
  const [one, three] = ["1", "3"].map((count) => plancast(command, "", 100, { PLANCAST_THREADS: count }).stdout);
  expect([JSON.parse(one).simulations > 10, three]).toEqual([true, one]);
});
