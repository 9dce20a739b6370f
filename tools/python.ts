import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runSetupStep } from "./java.js";

/** Has pip install into a folder of its own, unless that has been done. */
export function installPackages(folder: string, pipArguments: readonly string[]): void {
  const stamp = join(folder, "installed.stamp");
  if (existsSync(stamp)) return;
  runSetupStep("python3", ["-m", "pip", "install", "--quiet", "--upgrade", "--target", folder, ...pipArguments]);
  writeFileSync(stamp, "");
}
