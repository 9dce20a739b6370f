import { readFileSync } from "node:fs";
import { parseCluster } from "@plancast/cluster";
import { parseMachineProfile } from "@plancast/cost-model";
import { parsePlan, stringifyPlan } from "@plancast/ir";
import { estimate } from "@plancast/sdk";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { frozenSamples, repositoryPath } from "../../../vitest.helpers.js";
import { QUESTIONS } from "../src/uploads/questions.js";

const cluster = { text: "{ driver: m5.xlarge, workers: 4, worker: m5.2xlarge }" };
const job = { text: 'X = read("X", rows=100000, cols=100)\nprint(sum(X))' };

/** For each format: the package with its schema, its reader, and a request that puts it to use. */
const FORMATS = {
  plan: ["ir", (text) => JSON.parse(stringifyPlan(parsePlan(text))), (job) => ({ job, cluster })],
  cluster: ["cluster", (text) => parseCluster(text).file, (cluster) => ({ job, cluster })],
  profile: ["cost-model", parseMachineProfile, (profile) => ({ job, cluster, profile })],
  ...Object.fromEntries(
    Object.entries(QUESTIONS).map(([name, { report }]) => [
      `${name}-report`,
      ["sdk", (text) => report.parse(JSON.parse(text))],
    ]),
  ),
};

// Recurring jobs have no JSON Schema, and yarn's tests read their sample.
const samples = frozenSamples.filter(({ format }) => format !== "jobs");

test("every format has a frozen sample", () => {
  expect(new Set(samples.map(({ format }) => format))).toEqual(new Set(Object.keys(FORMATS)));
});

test.each(samples)("$path opens whole, and conforms to the schema of its version", ({ format, text }) => {
  const [owner, read, use] = FORMATS[format];
  const stored = parse(text);
  const isMigrated = format === "profile" && stored.version === 1;
  // A migrated profile has the same keys with other figures, which cost-model's tests check.
  const outline = (profile) => ({
    ...profile,
    version: 0,
    machines: profile.machines.map(({ name }) => name),
    rates: Object.keys(profile.rates),
  });
  if (isMigrated) expect(outline(read(text))).toEqual(outline(stored));
  else expect(read(text)).toEqual(stored);
  if (use) expect(estimate(use({ text })).seconds).toBeGreaterThan(0);

  const schema = readFileSync(
    repositoryPath(`packages/${owner}/schemas/${format}.v${stored.version ?? 1}.json`),
    "utf8",
  );
  const conforms = new Ajv({ strict: false }).compile(JSON.parse(schema));
  conforms(stored);
  expect(conforms.errors).toBeNull();
  expect(conforms({ ...stored, version: 99 })).toBe(false);
});

test("a report's JSON Schema lets a later release's keys and reasons pass", () => {
  const { text } = frozenSamples.find(({ format }) => format === "simulate-report");
  const later = { ...JSON.parse(text.replaceAll('"reason":"heartbeat"', '"reason":"new"')), more: 1 };
  expect(JSON.stringify(later)).toContain('"reason":"new"');
  const schema = readFileSync(repositoryPath("packages/sdk/schemas/simulate-report.v1.json"), "utf8");
  expect(new Ajv({ strict: false }).validate(JSON.parse(schema), later)).toBe(true);
});
