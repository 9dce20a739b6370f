// Replays seeded scenarios on the real CapacityScheduler, and compares every allocation and preemption with Plancast's.
import { answerCases, compareWithHadoop } from "./compare.js";
import { randomScenario } from "./random-scenario.js";

compareWithHadoop({
  test: "packages/yarn/test/hadoop-simulation.test.ts",
  fixtureOf: (version) => `packages/yarn/test/fixtures/hadoop-${version}-simulation.jsonl`,
  comparedCount: 500,
  recordedCount: 40,
  answer: (random, count, version) =>
    answerCases(
      "Replay",
      Array.from({ length: count }, (_, index) => randomScenario(random, index % 5 === 4)),
      version,
    ),
});
