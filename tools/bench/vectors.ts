// Times vector add, fits and dominant compare against Hadoop 3.4.1's, and fails when one takes over 1.25 times as long.
// Usage: npm run build && npx tsx tools/bench/vectors.ts. Needs Java 17 and Maven.

import { spawn } from "node:child_process";
import { cpus } from "node:os";
import { createInterface } from "node:readline";
import * as resources from "@plancast/resources";
import { javaArguments } from "../hadoop/peer.js";
import { seededRandom } from "../hadoop/random.js";
import { verdict } from "./shared.js";

type Vector = resources.Vector;
const { add, createResourceTypes, dominantCalculator, fitsIn } = resources;

const TYPE_COUNTS = [2, 8];
const VECTORS = 256;
const CALLS = 100_000;
const WARM_UP_ROUNDS = 60;
const TIMED_ROUNDS = 100;
const MAX_RATIO = 1.25;

interface Inputs {
  readonly types: resources.ResourceTypes;
  readonly cluster: Vector;
  readonly vectors: readonly Vector[];
}

/** Each loop mirrors one in TimeVectors.java, and returns a checksum of its results that must match Hadoop's. */
const OPERATIONS: Record<string, (inputs: Inputs) => number> = {
  add({ vectors }) {
    const mask = vectors.length - 1;
    const sums = [...vectors];
    for (let i = 0; i < CALLS; i++)
      sums[i & mask] = add(vectors[i & mask] as Vector, vectors[(i + 1) & mask] as Vector);
    return total(sums.map(total));
  },
  "add-in-place"({ types, vectors }) {
    const mask = vectors.length - 1;
    const sum = types.amount();
    for (let i = 0; i < CALLS; i++) add(sum, vectors[i & mask] as Vector, sum);
    return total(sum);
  },
  fits({ vectors }) {
    const mask = vectors.length - 1;
    let fitting = 0;
    for (let i = 0; i < CALLS; i++)
      if (fitsIn(vectors[i & mask] as Vector, vectors[(i + 1) & mask] as Vector)) fitting++;
    return fitting;
  },
  "dominant-compare"({ cluster, vectors }) {
    const mask = vectors.length - 1;
    let balance = 0;
    for (let i = 0; i < CALLS; i++) {
      balance += dominantCalculator.compare(cluster, vectors[i & mask] as Vector, vectors[(i + 1) & mask] as Vector);
    }
    return balance;
  },
};

function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** Vectors of every size, so that about half of the pairs fit and `fits` must read those to the end. */
function inputsFor(typeCount: number): Inputs {
  const random = seededRandom(typeCount);
  const custom = Array.from({ length: typeCount - 2 }, (_, index) => ({ name: `custom${index}` }));
  const types = createResourceTypes({ custom });
  const vectorOf = (quantity: (scale: number) => number) =>
    types.amount(Object.fromEntries(types.list.map(({ name }, i) => [name, quantity(i === 0 ? 1024 : 1)])));
  const vectors = Array.from({ length: VECTORS }, () => {
    const size = 1 + random.below(64);
    return vectorOf((scale) => scale * (size + random.below(4)));
  });
  return { types, cluster: vectorOf((scale) => scale * (900 + random.below(200))), vectors };
}

/** A scheduler also passes frozen constants, limits and its own arrays, for which V8 compiles more general code. */
function useEveryKindOfVector({ types, cluster }: Inputs): void {
  const ofSmallIntegers = JSON.parse(JSON.stringify(cluster)) as Vector;
  const kinds = [cluster, ofSmallIntegers, types.none, types.unbounded, types.minimumAllocation, types.limit()];
  for (let round = 0; round < 100; round++) {
    for (const a of kinds) {
      for (const b of kinds) {
        add(a, b);
        fitsIn(a, b);
        dominantCalculator.compare(cluster, a, b);
      }
    }
  }
}

/** The two sides take turns and each keeps its best round, so that other load on the machine favours neither. */
async function measure(inputs: Inputs) {
  const java = spawn("java", javaArguments("TimeVectors"), { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: java.stdout })[Symbol.asyncIterator]();
  java.stdin.write(`${[inputs.cluster, ...inputs.vectors].join(" ")}\n`);
  const rows = Object.entries(OPERATIONS).map(([name, run]) => ({ name, run, ourNs: Infinity, hadoopNs: Infinity }));
  try {
    for (let round = 0; round < WARM_UP_ROUNDS + TIMED_ROUNDS; round++) {
      for (const row of rows) {
        java.stdin.write(`${row.name} ${CALLS}\n`);
        const [hadoopNs = NaN, expected] = String((await replies.next()).value)
          .split(" ")
          .map(Number);
        const start = process.hrtime.bigint();
        const checksum = row.run(inputs);
        const ourNs = Number(process.hrtime.bigint() - start);
        if (checksum !== expected) throw new Error(`${row.name} gave ${checksum}, and Hadoop ${expected}`);
        if (round < WARM_UP_ROUNDS) continue;
        row.ourNs = Math.min(row.ourNs, ourNs / CALLS);
        row.hadoopNs = Math.min(row.hadoopNs, hadoopNs / CALLS);
      }
    }
  } finally {
    java.stdin.end();
  }
  return rows;
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; best of ${TIMED_ROUNDS} rounds`);
console.log("operation         types  Plancast ns  Hadoop ns  ratio");
const ratios: number[] = [];
for (const typeCount of TYPE_COUNTS) {
  const inputs = inputsFor(typeCount);
  useEveryKindOfVector(inputs);
  for (const { name, ourNs, hadoopNs } of await measure(inputs)) {
    const ratio = ourNs / hadoopNs;
    const figures = `${ourNs.toFixed(1).padStart(13)}${hadoopNs.toFixed(1).padStart(11)}${ratio.toFixed(2).padStart(7)}`;
    console.log(`${name.padEnd(18)}${String(typeCount).padStart(5)}${figures}`);
    ratios.push(ratio);
  }
}
verdict(
  `at most ${MAX_RATIO} times Hadoop's time`,
  ratios.every((ratio) => ratio <= MAX_RATIO),
);
