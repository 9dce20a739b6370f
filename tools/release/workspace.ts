import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";

export interface Published {
  readonly name: string;
  readonly version: string;
  readonly folder: string;
  readonly exports?: Readonly<Record<string, unknown>>;
}

/** The packages and apps that a release publishes. */
export function publishedPackages(root = REPOSITORY_ROOT): Published[] {
  return ["packages", "apps"]
    .flatMap((parent) => readdirSync(join(root, parent)).map((name) => join(root, parent, name)))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }))
    .filter((manifest) => !manifest.private);
}
