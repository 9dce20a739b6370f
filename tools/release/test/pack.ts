import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../../repository.js";
import { publishedPackages } from "../workspace.js";

/** Packs every package into a folder outside the checkout, which also holds the projects that install them. */
export default function pack({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "plancast-consumers-"));
  const command = ["pnpm", "--recursive", ...publishedPackages().map(({ name }) => `--filter=${name}`), "pack"];
  execFileSync("npx", [...command, "--pack-destination", scratch], { cwd: REPOSITORY_ROOT });
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true });
}
