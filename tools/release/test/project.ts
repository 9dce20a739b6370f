import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, inject, onTestFinished } from "vitest";
import { REPOSITORY_ROOT } from "../../repository.js";
import { publishedPackages } from "../workspace.js";

export const PUBLISHED = publishedPackages().map((each) => ({
  ...each,
  tarball: join(inject("scratch"), "tarballs", `plancast-${basename(each.folder)}-${each.version}.tgz`),
}));
export const TARBALLS = Object.fromEntries(PUBLISHED.map(({ name, tarball }) => [name, `file:${tarball}`]));

export const inRepository = (path) => join(REPOSITORY_ROOT, path);
export const binary = (name) => inRepository(`node_modules/.bin/${name}`);

// What npm and vitest set for their children would lead a consumer back to the checkout.
const LEAKS = /^(?:npm_(?:package|lifecycle|config_local_prefix)|INIT_CWD|NODE_PATH|NODE_ENV)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEAKS.test(name)));

export function run(cwd, command, ...words) {
  const { status, stdout, stderr } = spawnSync(command, words, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  expect(status, `${command} ${words.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

export function project(name, manifest, files = {}) {
  const folder = join(inject("scratch"), name);
  mkdirSync(folder, { recursive: true });
  const texts = { "package.json": JSON.stringify({ name, type: "module", ...manifest }), ...files };
  for (const [file, text] of Object.entries(texts)) writeFileSync(join(folder, file), text);
  return folder;
}

/** With nothing hoisted, a package sees only the dependencies that it declares. The tarballs stand in for the registry. */
export function installStrictly(folder) {
  writeFileSync(join(folder, "pnpm-workspace.yaml"), JSON.stringify({ hoist: false, overrides: TARBALLS }));
  run(folder, binary("pnpm"), "install", "--prefer-offline", "--ignore-scripts");
}

/** Copies an example out of the workspace, with the ranges that its author would write, and builds it there. */
export function buildExample(name) {
  const source = inRepository(`examples/${name}`);
  const rangeOf = (key) => `^${PUBLISHED.find(({ name }) => name === key).version}`;
  const manifest = JSON.parse(readFileSync(join(source, "package.json"), "utf8"), (key, value) =>
    value === "workspace:^" ? rangeOf(key) : value,
  );
  const folder = project(name, manifest);
  for (const part of ["src", "tsconfig.json"]) cpSync(join(source, part), join(folder, part), { recursive: true });
  installStrictly(folder);
  run(folder, binary("tsc"));
  return folder;
}

/** Starts the server on a free loopback port until the test ends, and gives its URL. */
export async function serve(cwd, command, ...words) {
  const child = spawn(command, ["serve", "--port", "0", "--workers", "1", "--json", ...words], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exit = once(child, "exit");
  onTestFinished(() => child.kill() && exit);
  for await (const line of createInterface(child.stdout)) if (line.includes("http:")) return /http:[^"]+/.exec(line)[0];
  throw new Error("the server did not start");
}
