import { spawnSync } from "node:child_process";
import { PLANCAST_BIN } from "../repository.js";

/** Has the process tell its peak memory, in KiB, on a fourth descriptor as it exits. */
const PROBE =
  'data:text/javascript,import { writeSync } from "node:fs"; process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));';

/** Runs a whole `plancast` process. */
export function measureCommand(
  commandArguments: readonly string[],
  nodeOptions: readonly string[] = [],
): { ms: number; peakMB: number; output: string } {
  const command = [...nodeOptions, "--import", PROBE, PLANCAST_BIN, ...commandArguments];
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, command, {
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`plancast ended with ${status}: ${output[2]}`);
  return { ms, peakMB: (Number(String(output[3])) * 1024) / 1e6, output: String(output[1]) };
}
