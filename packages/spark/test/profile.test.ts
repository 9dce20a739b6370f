import { readFileSync } from "node:fs";
import { jobProfileOf, parseEventLog, summarizeStages } from "@plancast/spark";
import { profileSeconds } from "@plancast/workload";
import { expect, test } from "vitest";
import { exampleNames, faultOf, repositoryPath } from "../../../vitest.helpers.js";
import { replaySeconds } from "../src/profile.js";
import { logText, read } from "./builders.js";

const recorded = (name) => read({ log: readFileSync(repositoryPath(`examples/spark/${name}`)) }, 1e6);
const secondsOf = ({ startMs, endMs }) => (endMs - startMs) / 1000;
const reading = (records, bytes = 0) => ({ "Input Metrics": { "Records Read": records, "Bytes Read": bytes } });

test.each(exampleNames("spark"))("%s on its own executors is within a tenth of its duration", (name) => {
  const log = recorded(name);
  expect(Math.abs(replaySeconds(log, jobProfileOf(log)) / secondsOf(log) - 1)).toBeLessThan(0.1);
});

test.each([
  ["one-core", 1, 1],
  ["triple", 2, 3],
])("the %s runs are predicted from the two-core ones within a quarter at the median", (run, slots, scale) => {
  const errors = exampleNames("spark")
    .filter((name) => name.includes(run))
    .map((name) => {
      const predicted = profileSeconds(
        jobProfileOf(recorded(name.replace(run, "two-cores")), { scale, slotsPerMachine: slots }),
        slots,
      );
      return Math.abs(predicted / secondsOf(recorded(name)) - 1);
    });
  expect(errors.length).toBeGreaterThanOrEqual(5);
  expect(errors.sort((a, b) => a - b)[errors.length >> 1]).toBeLessThan(0.25);
});

test("a skewed stage sets the floor, beside the driver's own time", () => {
  const tasks = [
    [0, 2000, 12_000, { ...reading(1000), "Disk Bytes Spilled": 500 }],
    [0, 2000, 3000, reading(100)],
    [0, 3000, 4000, reading(100)],
    [1, 13_000, 14_000],
  ];
  const log = parseEventLog(logText({ endMs: 15_000, tasks }));
  const profile = jobProfileOf(log);
  expect([1, 2, Infinity].map((slots) => profileSeconds(profile, slots))).toEqual([17, 15, 15]);
  expect(summarizeStages(log, profile, 2)[0]).toMatchObject({
    skew: 10,
    recordSkew: 10,
    totals: { spilledBytes: 500 },
  });
});

test("more data makes more splits of a large file, and longer tasks elsewhere", () => {
  const inTurn = (stage, metrics) =>
    [0, 1].map((n) => [stage, 2000 * stage + 1000 * n, 2000 * stage + 1000 * (n + 1), metrics]);
  const log = parseEventLog(
    logText({ cores: 1, endMs: 4000, tasks: [...inTurn(0, reading(9, 2 ** 27)), ...inTurn(1, reading(9))] }),
  );
  expect(
    summarizeStages(log, jobProfileOf(log, { scale: 3 }), 1).map(({ tasks, longestTaskSeconds }) => [
      tasks,
      longestTaskSeconds,
    ]),
  ).toEqual([
    [6, 1],
    [2, 3],
  ]);
  expect(faultOf(() => jobProfileOf(log, { scale: 1e7 })).code).toBe("scale-too-large");
});

test.each([
  ["waited for a core", 8, 16],
  ["waited for I/O", 2, 18],
  ["has no CPU time logged", 0, 20],
])(
  "alone on its machine, a task that %s gains no more than a neighbour could have cost it",
  (_, cpuSeconds, seconds) => {
    const task = [0, 0, 10_000, { "Executor CPU Time": 1e9 * cpuSeconds }];
    const log = parseEventLog(logText({ endMs: 10_000, tasks: [task, task] }));
    expect(profileSeconds(jobProfileOf(log, { slotsPerMachine: 1 }), 1)).toBeCloseTo(seconds);
    expect(profileSeconds(jobProfileOf(log, { slotsPerMachine: 2 }), 1)).toBe(20);
  },
);
