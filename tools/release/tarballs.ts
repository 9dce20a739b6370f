import { execFileSync } from "node:child_process";
import { REPOSITORY_ROOT } from "../repository.js";
import { publishedPackages } from "./workspace.js";

/** Packs the built packages, as a release would publish them. */
export function packInto(folder: string): void {
  const filters = publishedPackages().map(({ name }) => `--filter=${name}`);
  const words = ["pnpm", "--recursive", ...filters, "pack", "--pack-destination", folder];
  execFileSync("npx", words, { cwd: REPOSITORY_ROOT, stdio: ["ignore", "pipe", "inherit"] });
}
