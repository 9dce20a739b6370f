import { parseEventLog } from "@plancast/spark";
import { expect, test } from "vitest";
import { latenciesOf } from "../src/latencies.js";
import { logText } from "./builders.js";

/** Jobs of two stages, with 30 ms before each job and 10 ms between its stages. A task has 4 ms of overhead. */
function logOf(jobs) {
  const tasks = Array.from({ length: 2 * jobs }, (_, stage) => {
    const launchMs = 1000 + 240 * (stage >> 1) + 110 * (stage % 2);
    return [stage, launchMs, launchMs + 100, { "Executor Run Time": 96 }];
  });
  const parents = tasks.map(([id]) =>
    JSON.stringify({
      Event: "SparkListenerStageSubmitted",
      "Stage Info": { "Stage ID": id, "Parent IDs": id % 2 ? [id - 1] : [] },
    }),
  );
  return `${logText({ endMs: 9000, tasks })}${parents.join("\n")}\n`;
}

test("the pauses within a job are told from those between jobs", () => {
  expect(latenciesOf(parseEventLog(logOf(8)))).toMatchObject({
    betweenJobsSeconds: 0.03,
    betweenStagesSeconds: 0.01,
    taskSeconds: 0.004,
  });
});

test("a few pauses are not a measurement", () => {
  expect(latenciesOf(parseEventLog(logOf(2)))).toMatchObject({ betweenJobsSeconds: undefined, taskSeconds: undefined });
});

test("local mode shows Spark's start, and a cluster the wait for its executors", () => {
  const local = latenciesOf(parseEventLog(logOf(1).replaceAll('"Executor ID":"1"', '"Executor ID":"driver"')));
  expect([local.startSeconds, local.executorStartSeconds]).toEqual([1.004, undefined]);
  const remote = latenciesOf(parseEventLog(logOf(1).replace('"1","Timestamp":0', '"1","Timestamp":900')));
  expect([remote.startSeconds, remote.executorStartSeconds]).toEqual([undefined, 0.9]);
});
