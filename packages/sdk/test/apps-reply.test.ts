import { queues, simulate } from "@plancast/sdk";
import { expect, test } from "vitest";
import { exampleText, faultOf } from "../../../vitest.helpers.js";

const SHARED = {
  queues: [{ text: exampleText("yarn/slow-start/capacity-scheduler.xml") }],
  nodeGroup: ["10:memory=64Gi,vcores=16"],
};
const real = simulate({ ...SHARED, trace: { text: exampleText("yarn/slow-start/jobs.yaml") } });
const app = real.applications.map(({ id, user, queue, submittedMs, startedMs, finishedMs, resourceSeconds }) => ({
  ...{ id, user, queue, startedTime: submittedMs, launchTime: startedMs, finishedTime: finishedMs },
  memorySeconds: resourceSeconds["memory-mb"],
  vcoreSeconds: resourceSeconds.vcores,
}));
const replay = (app, fields) => simulate({ ...SHARED, trace: { text: JSON.stringify({ apps: { app } }) }, ...fields });
const noted = ({ diagnostics }, code) => diagnostics.filter((each) => each.code === code).map(({ message }) => message);

test("the cause of the waits comes with its key and its value", () => {
  expect(real.total.waits[0]).toMatchObject({
    key: expect.stringMatching(/analytics.maximum-am-resource-percent$/),
    value: "0.02",
  });
});

test("a replay says where it is far from the recorded waits, and comes near them given the masters' size", () => {
  expect(noted(replay(app), "replay-unlike-record")).toEqual([expect.stringContaining("root.analytics")]);
  const sized = replay(app, { masterMemory: "4g" });
  expect(noted(sized, "replay-unlike-record")).toEqual([]);
  expect(Math.abs(Math.log(sized.total.startWaitMs.p95 / real.total.startWaitMs.p95))).toBeLessThan(Math.log(1.5));
  for (const masterMemory of ["much", "0"])
    expect(faultOf(() => replay(app, { masterMemory })).file).toBe("--master-memory");
});

test("applications that never ran are counted by queue, with their wait", () => {
  const accepted = {
    ...app[0],
    queue: "root.analytics",
    launchTime: 0,
    finishedTime: 0,
    elapsedTime: 5_400_000,
    memorySeconds: 0,
  };
  expect(noted(replay([accepted, accepted]), "applications-left-out")).toEqual([
    expect.stringMatching(/^2 .* root.analytics .* 90 min$/),
  ]);
});

test("stopping a queue that is removed, as a refresh needs, is not taken for a stray key", () => {
  const keys = (...lines) => [{ text: lines.map((line) => `yarn.scheduler.capacity.root.${line}`).join("\n") }];
  const [before, diff] = [
    keys("queues=a,b", "a.capacity=50", "b.capacity=50"),
    keys("queues=a", "a.capacity=100", "b.state=STOPPED"),
  ];
  const report = queues({ ...SHARED, queues: before, diff });
  expect([report.diff.refresh.accepted, noted(report, "unlisted-queue")]).toEqual([true, []]);
});

test("an application that is all master gets no second container of that size", () => {
  const alone = { ...app[0], finishedTime: 3_600_000, memorySeconds: 8192 * 3600, vcoreSeconds: 3600 };
  const { resourceSeconds } = replay([alone], { masterMemory: "8g" }).total;
  // The least that the scheduler grants is 1 GiB.
  expect(resourceSeconds["memory-mb"] / 3600 / (8192 + 1024)).toBeCloseTo(1, 2);
});

test("the masters' size is refused for a workload that states its own", () => {
  const trace = { text: exampleText("yarn/slow-start/jobs.yaml") };
  expect(faultOf(() => simulate({ ...SHARED, trace, masterMemory: "8g" })).code).toBe("flag-does-not-apply");
});
