// Compares the resources package with Hadoop 3.4.1 on thousands of seeded questions.
import { askHadoop, compareWithHadoop } from "./compare.js";
import { questions } from "./questions.js";

compareWithHadoop({
  test: "packages/resources/test/hadoop.test.ts",
  fixtureOf: (version) => `packages/resources/test/fixtures/hadoop-${version}.txt`,
  comparedCount: 200,
  recordedCount: 4,
  answer: (random, rounds, version) => askHadoop("AnswerQuestions", questions(random, rounds), version),
});
