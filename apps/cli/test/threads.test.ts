import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";
import { folderWith, plancast } from "./run.js";

function expectSameOnAnyThreads(command) {
  const [one, three] = ["1", "3"].map((count) => plancast(`${command} --json`, "", 100, { PLANCAST_THREADS: count }));
  expect(three.stdout).toBe(one.stdout);
  return JSON.parse(one.stdout);
}

test("a large matrix gives the same report and the same blocks on any number of threads", () => {
  const cells = 1_500_000;
  const lines = Array.from({ length: cells }, (_, at) => `${1 + (at % 3001)} ${1 + (at % 2999)} ${(at % 977) + 0.25}`);
  const folder = folderWith({
    "x.mtx": `%%MatrixMarket matrix coordinate real general\n3001 2999 ${cells}\n${lines.join("\n")}`,
  });
  const [one, three] = ["1", "3"].map((count) => {
    const command = `reblock ${folder}/x.mtx --mappers 7 --buffer 1e5 --out ${folder}/x.bin --force --json`;
    const { stdout } = plancast(command, "", 100, { PLANCAST_THREADS: count });
    return {
      stdout,
      digest: createHash("sha256")
        .update(readFileSync(`${folder}/x.bin`))
        .digest("hex"),
    };
  });
  expect(three).toEqual(one);
  expect(JSON.parse(one.stdout).nnz).toBe(cells);
});

test("the search for the best queue gives the same report on any number of threads", () => {
  const job = "examples/plans/linreg-cg/small.runtime.txt --cluster examples/clusters/small.json";
  const shared = "--queues examples/yarn/conf --nodes examples/yarn/nodes.json --background examples/yarn/jobs.yaml";
  expect(expectSameOnAnyThreads(`forecast ${job} ${shared} --runs 30`).queues.length).toBeGreaterThan(1);
});

test("a folder of logs gives the same report on any number of threads", () => {
  const log = readFileSync(repositoryPath("examples/spark/sql-join.triple.gz"));
  const folder = folderWith({
    ...Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`log${index}.gz`, log])),
    notes: "to do",
  });
  const { applications, unreadable } = expectSameOnAnyThreads(`estimate ${folder}`);
  expect([applications.length, unreadable.length]).toEqual([150, 1]);
});
