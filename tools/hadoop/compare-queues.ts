// Compares what Plancast and the real CapacityScheduler make of seeded random configurations.
import { answerCases, compareWithHadoop } from "./compare.js";
import { randomQueueCase } from "./random-queues.js";

const SHARE_WITH_GPUS = 0.3;

compareWithHadoop({
  test: "packages/yarn/test/hadoop.test.ts",
  fixtureOf: (version) => `packages/yarn/test/fixtures/hadoop-${version}.jsonl`,
  comparedCount: 3000,
  recordedCount: 120,
  // Hadoop keeps its resource types in static fields, so each set of them gets a JVM of its own.
  answer: (random, count, version) =>
    [false, true].flatMap((hasGpus) => {
      const length = Math.round(count * (hasGpus ? SHARE_WITH_GPUS : 1 - SHARE_WITH_GPUS));
      return answerCases(
        "LoadQueues",
        Array.from({ length }, () => randomQueueCase(random, hasGpus, version)),
        version,
      );
    }),
});
