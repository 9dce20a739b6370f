import { resolveCluster } from "@plancast/cluster";
import { forecastJob, listSubmissions, planTrials } from "@plancast/simulator";
import { expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { buildScenario, nodes, queue, stage } from "./builders.js";

const scenario = buildScenario({ queues: [queue("small", 25), queue("large", 75)] }, nodes(2, 16, 8), []);
const background = (seed) => ({ startMs: 1000, endMs: 101_000, seed, applications: () => [] });

test("a forecast makes one run, unless the background or the time of submission varies", () => {
  expect(planTrials({ runs: 5 }, undefined)).toEqual([{ submittedMs: 0 }]);
  expect(planTrials({ runs: 5, atMs: 500 }, background())).toEqual([{ submittedMs: 1500 }]);
  expect(planTrials({ runs: 3, atMs: 0 }, background(7)).map(({ seed }) => seed)).toEqual([7, 8, 9]);
  const quarters = planTrials({ runs: 8 }, background(7)).map(({ submittedMs }) =>
    Math.floor((submittedMs - 1000) / 25_000),
  );
  expect(new Set(quarters)).toEqual(new Set([0, 1, 2, 3]));
});

test("every leaf is tried unless a queue is named, within a limit on the runs", () => {
  const queuesFor = (request) => listSubmissions(request, scenario.tree).map(({ queue }) => queue);
  expect(queuesFor({})).toEqual(["root.small", "root.large"]);
  expect(queuesFor({ queue: "small" })).toEqual(["small"]);
  const question = {
    scenario,
    submissions: listSubmissions({}, scenario.tree),
    trials: Array(2501).fill({ submittedMs: 0 }),
  };
  expect(faultOf(() => forecastJob(question)).code).toBe("too-many-runs");
  expect(faultOf(() => queuesFor({ groups: ["data"] })).fix).toBe("add `user: NAME`");
});

test("the queue that meets the deadline comes first, and the other names the limit that delays the job", () => {
  const spark = { "spark.executor.instances": 4, "spark.executor.cores": 1, "spark.executor.memory": "3g" };
  const [best, other] = forecastJob({
    scenario,
    cluster: resolveCluster({ driver: "m5.xlarge", workers: 2, worker: "m5.2xlarge", spark }),
    jobProfile: { steps: [stage(12, 100)] },
    seconds: 300,
    isOnOwnWorkers: false,
    submissions: listSubmissions({}, scenario.tree),
    trials: planTrials({}, undefined),
    maxSeconds: 310,
  }).queueForecasts;
  expect(best).toMatchObject({ median: { queue: "root.large", peakExecutors: 4 }, shareInTime: 1 });
  expect(other).toMatchObject({ median: { queue: "root.small", peakExecutors: 2 }, shareInTime: 0 });
  expect(other.clusterDelays[0]).toMatchObject({ reason: "user-limit", setting: "user-limit-factor" });
  expect(300 + other.delays.reduce((sum, { ms }) => sum + ms / 1000, 0)).toBeCloseTo(other.seconds, 4);
});
