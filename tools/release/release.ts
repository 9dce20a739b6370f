// Tests what is committed, applies the changesets, checks the packed packages, and publishes them.
// Usage: npm run release [-- --publish | --version]
// With neither it is a dry run in a temporary clone, which changes nothing here or in the registry.
// --version writes the versions and changelogs here, and neither commits nor publishes them.
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { REPOSITORY_ROOT } from "../repository.js";
import { pendingBumps } from "./changesets.js";
import { publishedPackages } from "./workspace.js";

const CLI = "@plancast/cli";
const { publish, version } = parseArgs({
  options: { publish: { type: "boolean" }, version: { type: "boolean" } },
}).values;

function release(cwd: string): void {
  const run = (command: string) => {
    if (spawnSync(command, { cwd, shell: true, stdio: "inherit" }).status !== 0)
      throw new Error(`The release stopped at: ${command}`);
  };
  // The compiler leaves behind what it made of files that are gone, and the cache would bring that back.
  for (const { folder } of publishedPackages(cwd)) rmSync(join(folder, "dist"), { recursive: true, force: true });
  rmSync(join(cwd, ".turbo"), { recursive: true, force: true });
  run("npm test");
  const bumps = pendingBumps();
  run("npm run -s api -- --record");
  if (bumps.length > 0) {
    // The command bundles the other packages, so changesets does not see that it depends on them.
    if (!bumps.some(({ name }) => name === CLI))
      writeFileSync(
        join(cwd, ".changeset/bundle.md"),
        `---\n"${CLI}": patch\n---\n\nBundles this release's packages.\n`,
      );
    run("npx changeset version");
    takeVersionOfCommand(cwd);
  }
  if (version) return;
  run("npm run -s consumers");
  if (!publish) {
    run("npx pnpm publish --recursive --dry-run --force --no-git-checks");
    return;
  }
  if (bumps.length > 0) run('git add --all && git commit --quiet --message "Release"');
  run("npx changeset publish");
}

/** The root package is the command as it is installed from a git URL. */
function takeVersionOfCommand(root: string): void {
  const path = join(root, "package.json");
  const version = publishedPackages(root).find(({ name }) => name === CLI)?.version;
  writeFileSync(path, `${JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), version }, undefined, 2)}\n`);
}

function rehearse(): void {
  const clone = mkdtempSync(join(tmpdir(), "plancast-release-"));
  try {
    execFileSync("git", ["clone", "--quiet", REPOSITORY_ROOT, clone]);
    release(clone);
    for (const { name, version } of publishedPackages(clone)) console.log(`${name} ${version}`);
    console.log("Nothing was published. `npm run release -- --publish` does that.");
  } finally {
    rmSync(clone, { recursive: true });
  }
}

try {
  if (execSync("git status --porcelain", { cwd: REPOSITORY_ROOT }).length > 0)
    throw new Error("A release is made from what is committed. Commit or stash your changes first.");
  if (publish || version) release(REPOSITORY_ROOT);
  else rehearse();
} catch (error) {
  console.error(Object(error).message);
  process.exitCode = 1;
}
