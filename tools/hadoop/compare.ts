import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { REPOSITORY_ROOT } from "../repository.js";
import { javaArguments, LATEST_HADOOP, peerDirectoryOf } from "./peer.js";
import { type Random, seededRandom } from "./random.js";

interface Comparison {
  /** The test that holds Plancast to the answers, and the recorded sample that it reads by default. */
  readonly test: string;
  fixtureOf(version: string): string;
  readonly comparedCount: number;
  readonly recordedCount: number;
  /** The lines of the answers' file. */
  answer(random: Random, count: number, version: string): string[];
}

/** Has Hadoop answer seeded questions, and runs a package's own test on them. Takes `--hadoop`, `--seed`, `--count` and `--record`. */
export function compareWithHadoop({ test, fixtureOf, comparedCount, recordedCount, answer }: Comparison): void {
  const options = {
    hadoop: { type: "string" },
    seed: { type: "string" },
    count: { type: "string" },
    record: { type: "boolean" },
  } as const;
  const { hadoop = LATEST_HADOOP, seed = 1, count = comparedCount, record } = parseArgs({ options }).values;
  const write = (file: string, count: number) => {
    const lines = answer(seededRandom(Number(seed)), count, hadoop);
    writeFileSync(file, `${lines.join("\n")}\n`);
    console.log(`${lines.length} answers from Hadoop ${hadoop} in ${file}`);
  };
  if (record) write(join(REPOSITORY_ROOT, fixtureOf(hadoop)), recordedCount);
  const answers = join(peerDirectoryOf(hadoop), "answers.txt");
  write(answers, Number(count));
  const env = { ...process.env, HADOOP_ANSWERS: answers, HADOOP_VERSION: hadoop };
  process.exitCode =
    spawnSync("npx", ["vitest", "run", test], { cwd: REPOSITORY_ROOT, env, stdio: "inherit" }).status ?? 1;
}

/** One line out for each line in. */
export function askHadoop(mainClass: string, lines: readonly string[], version?: string): string[] {
  const options = { input: lines.join("\n"), maxBuffer: 2 ** 30, encoding: "utf8" } as const;
  return execFileSync("java", javaArguments(mainClass, version), options).trimEnd().split("\n");
}

/** Each case joined with Hadoop's answer to it. */
export function answerCases(mainClass: string, cases: readonly object[], version?: string): string[] {
  const answers = askHadoop(
    mainClass,
    cases.map((question) => JSON.stringify(question)),
    version,
  );
  return cases.map((question, index) => JSON.stringify({ ...question, hadoop: JSON.parse(answers[index] ?? "") }));
}
