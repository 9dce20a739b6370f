import { createResourceTypes } from "@plancast/resources";
import { parseWorkload } from "@plancast/yarn";
import { expect, test } from "vitest";
import { frozenSamples } from "../../../vitest.helpers.js";

test("recurring jobs of version 1 give the applications that release 1.0.0 gave", () => {
  const { text } = frozenSamples.find(({ path }) => path.endsWith("1.0.0/jobs.every-key.yaml"));
  const types = createResourceTypes({ custom: [{ name: "yarn.io/gpu" }] });
  const applications = parseWorkload(text).applications(types);

  expect(applications.map(({ id, submittedMs }) => [id, submittedMs])).toEqual([
    ["report#1", 300_000],
    ["train#1", 848_010],
    ["report#2", 1_500_000],
    ["train#2", 2_083_048],
  ]);
  const [report, train] = JSON.parse(JSON.stringify(applications));
  expect(report).toMatchObject({ queue: "root.prod", user: "ann", groups: ["finance"], priority: 2 });
  expect(report.masterSize).toEqual([2048, 2, 0]);
  expect(report.work.phases).toEqual([
    [{ count: 12, durationMs: 45_000, size: [1536, 1, 0] }],
    [{ count: 1, durationMs: 120_000, size: [4096, 2, 0] }],
  ]);
  expect(train).toMatchObject({ user: "bo", label: "gpu" });
  expect(train.work).toMatchObject({ executorSize: [7168, 2, 1], slotsPerExecutor: 2, dynamic: { maxExecutors: 4 } });
  expect(train.work.profile.steps).toMatchObject([
    { seconds: expect.closeTo(14.063) },
    { tasks: 40, taskSeconds: expect.closeTo(21.094) },
  ]);
});
