import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { REPOSITORY_ROOT } from "../repository.js";
import { javaArguments, peerDirectory } from "./peer.js";
import { type Random, seededRandom } from "./random.js";

interface Comparison {
  /** The test that holds Plancast to the answers, and the recorded sample that it reads by default. */
  readonly test: string;
  readonly fixture: string;
  readonly comparedCount: number;
  readonly recordedCount: number;
  /** The lines of the answers' file. */
  answer(random: Random, count: number): string[];
}

/** Has Hadoop answer seeded questions, and runs a package's own test on them. Takes `--seed`, `--count` and `--record`. */
export function compareWithHadoop({ test, fixture, comparedCount, recordedCount, answer }: Comparison): void {
  const options = { seed: { type: "string" }, count: { type: "string" }, record: { type: "boolean" } } as const;
  const { seed = 1, count = comparedCount, record } = parseArgs({ options }).values;
  const write = (file: string, count: number) => {
    const lines = answer(seededRandom(Number(seed)), count);
    writeFileSync(file, `${lines.join("\n")}\n`);
    console.log(`${lines.length} answers from Hadoop in ${file}`);
  };
  if (record) write(join(REPOSITORY_ROOT, fixture), recordedCount);
  const answers = join(peerDirectory, "answers.txt");
  write(answers, Number(count));
  const env = { ...process.env, HADOOP_ANSWERS: answers };
  process.exitCode =
    spawnSync("npx", ["vitest", "run", test], { cwd: REPOSITORY_ROOT, env, stdio: "inherit" }).status ?? 1;
}

/** One line out for each line in. */
export function askHadoop(mainClass: string, lines: readonly string[]): string[] {
  const options = { input: lines.join("\n"), maxBuffer: 2 ** 30, encoding: "utf8" } as const;
  return execFileSync("java", javaArguments(mainClass), options).trimEnd().split("\n");
}

/** Each case joined with Hadoop's answer to it. */
export function answerCases(mainClass: string, cases: readonly object[]): string[] {
  const answers = askHadoop(
    mainClass,
    cases.map((question) => JSON.stringify(question)),
  );
  return cases.map((question, index) => JSON.stringify({ ...question, hadoop: JSON.parse(answers[index] ?? "") }));
}
