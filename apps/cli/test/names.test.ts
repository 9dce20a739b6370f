import { readFileSync } from "node:fs";
import { asFlags, OPTION_NAMES } from "@plancast/report";
import { describeQuestions } from "@plancast/sdk";
import { Command } from "commander";
import { expect, test } from "vitest";
import { publishedPackages } from "../../../tools/release/workspace.js";

const reportOf = (folder) => readFileSync(`${folder}/${folder.split(/[/\\]/).at(-1)}.api.md`, "utf8");
const camelCase = (flag) => flag.replace(/^no-/, "").replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** What only a command has: it reads and writes files, and prints. */
const OF_COMMANDS = [
  "json",
  "verbose",
  "html",
  "out",
  "force",
  "kit",
  "write",
  "writeJobs",
  "writeUpdate",
  "writeMtd",
  "plugin",
  "systemds",
];
/** A command's argument, and what only the server or its page needs. */
const OF_REQUESTS = ["files", "schedule", "launchFiles"];
const ARGUMENTS = {
  queues: "queues",
  simulate: "trace",
  tune: "trace",
  reblock: "matrix",
  calibrate: "runs",
  compare: "run",
};

const questions = describeQuestions().questions.filter(({ name }) => name !== "calibration-kit");

async function flagsOf(name) {
  const program = new Command();
  (await import(`../src/commands/${name}.ts`)).addCommand(program);
  return program.commands[0].options.map(({ long }) => long);
}

test.each(questions)("the flags of $name are the fields of its request", async ({ name, request }) => {
  const ofCommand = (await flagsOf(name))
    .map((flag) => camelCase(flag.slice(2)))
    .filter((key) => !OF_COMMANDS.includes(key));
  const ofRequest = Object.keys(request.properties).filter((key) => !OF_REQUESTS.includes(key));
  expect(new Set([ARGUMENTS[name] ?? "job", ...ofCommand])).toEqual(new Set(ofRequest));
});

/** Options of the sdk's functions that are not fields of a request, but that messages name. */
const SDK_OPTIONS = {
  estimate: ["library"],
  optimize: ["library"],
  forecast: ["library"],
  compare: ["library"],
  reblock: ["writeMtd", "writeOutput"],
};

test("the names that are shown as flags are exactly the fields of the requests", () => {
  const fields = describeQuestions().questions.flatMap(({ request }) => Object.keys(request.properties));
  const named = [...fields, ...Object.values(SDK_OPTIONS).flat()];
  expect(OPTION_NAMES).toEqual(new Set(named));
});

test.each(questions)("each flag that a message of $name can show exists", async ({ name, request }) => {
  const hasNoFlag = (key) => key === (ARGUMENTS[name] ?? "job") || OF_REQUESTS.includes(key);
  const shown = [...Object.keys(request.properties), ...(SDK_OPTIONS[name] ?? [])]
    .filter((key) => !hasNoFlag(key))
    // `emptyBlocks` is on by default, so it is only ever turned off.
    .map((key) => asFlags({ name: key, values: [], isOn: key !== "emptyBlocks" }))
    // The command also takes SystemDS's spelling of -args and -nvargs.
    .map((flag) => flag.replace(/^-(?=\w)/, "--"));
  expect(await flagsOf(name)).toEqual(expect.arrayContaining(shown));
});

test("no two packages declare an export of the same name", () => {
  const names = publishedPackages().flatMap(({ folder }) => [
    ...new Set(
      [...reportOf(folder).matchAll(/^export (?:class|const|function|interface|type) (\w+)/gm)].map(([, name]) => name),
    ),
  ]);
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
