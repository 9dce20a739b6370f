import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import parse from "@changesets/parse";
import { REPOSITORY_ROOT } from "../repository.js";
import type { Bump } from "./released.js";

export const CHANGESET_FOLDER = join(REPOSITORY_ROOT, ".changeset");

/** What the changesets that are not yet released ask for. */
export function pendingBumps(): { name: string; type: Bump }[] {
  return readdirSync(CHANGESET_FOLDER)
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => parse(readFileSync(join(CHANGESET_FOLDER, name), "utf8")).releases)
    .flatMap(({ name, type }) => (type === "none" ? [] : { name, type }));
}
