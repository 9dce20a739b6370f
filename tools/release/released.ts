import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";
import type { Surface } from "./surface.js";

/** What the last release promised. Only the release command writes it. */
export interface Released {
  readonly packages: Readonly<Record<string, { readonly digest: string; readonly names: readonly string[] }>>;
  /** The digests of the frozen samples, by their paths. */
  readonly samples: Readonly<Record<string, string>>;
}

export type Bump = "patch" | "minor" | "major";

const RECORD = join(REPOSITORY_ROOT, "tools/release/released.json");
const SAMPLES = "packages/sdk/test/frozen";

const digestOf = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 16);

export function readReleased(): Released {
  return existsSync(RECORD) ? JSON.parse(readFileSync(RECORD, "utf8")) : { packages: {}, samples: {} };
}

export function writeReleased(released: Released): void {
  writeFileSync(RECORD, `${JSON.stringify(released, undefined, 1)}\n`);
}

/** What a release would promise now. */
export function promisesOf(surfaces: ReadonlyMap<string, Surface>): Released {
  const packages = [...surfaces].map(([name, { files, names }]) => [
    name,
    { digest: digestOf(JSON.stringify(files)), names },
  ]);
  const samples = readdirSync(join(REPOSITORY_ROOT, SAMPLES)).flatMap((release) =>
    readdirSync(join(REPOSITORY_ROOT, SAMPLES, release)).map((name) => `${SAMPLES}/${release}/${name}`),
  );
  return {
    packages: Object.fromEntries(packages),
    samples: Object.fromEntries(
      samples.map((path) => [path, digestOf(readFileSync(join(REPOSITORY_ROOT, path), "utf8"))]),
    ),
  };
}

/** `bumps` are those that the pending changesets ask for. */
export function breachesOf(
  released: Released,
  current: Released,
  bumps: readonly { name: string; type: Bump }[],
): string[] {
  const unannounced = Object.entries(current.packages)
    .filter(([name, { digest }]) => digest !== released.packages[name]?.digest)
    .filter(([name]) => !bumps.some((bump) => bump.name === name && bump.type !== "patch"))
    .map(
      ([name]) =>
        `The API of ${name} has changed since its release. If it only adds, describe that with \`npx changeset\`, as minor.`,
    );
  const removed = Object.entries(released.packages).flatMap(([name, { names }]) =>
    names
      .filter((each) => !current.packages[name]?.names.includes(each))
      .map((each) => `${name} was released with ${each}, which must stay.`),
  );
  const thawed = Object.entries(released.samples)
    .filter(([path, digest]) => current.samples[path] !== digest)
    .map(([path]) => `${path} is frozen. Restore it, and migrate it in its reader.`);
  return [...unannounced, ...removed, ...thawed];
}
