/** Installs scipy on first use, and runs its reader. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installPackages } from "../python.js";
import { REPOSITORY_ROOT } from "../repository.js";

const SCIPY_VERSION = "1.17.1";
const PEER_FOLDER = join(REPOSITORY_ROOT, ".peers", `scipy-${SCIPY_VERSION}`);

export interface ScipyRun {
  readonly version: string;
  /** Of `mmread` alone, and with the grouping. Python's start-up is in neither. */
  readonly readMs: number;
  readonly ms: number;
  readonly peakMB: number;
  readonly nnz: number;
  readonly nonEmptyBlocks: number;
  /** The values' bit patterns, added modulo 2^64. */
  readonly bitSum: string;
}

function runScript(words: readonly string[], env: NodeJS.ProcessEnv = {}): string {
  const script = fileURLToPath(new URL("read_and_group.py", import.meta.url));
  const options = { env: { ...process.env, PYTHONPATH: PEER_FOLDER, ...env }, encoding: "utf8" } as const;
  return execFileSync("python3", [script, ...words], options);
}

/** On one thread. */
export function readAndGroup(path: string, blockSize: number): ScipyRun {
  installPackages(PEER_FOLDER, [`scipy==${SCIPY_VERSION}`]);
  return JSON.parse(runScript([path, String(blockSize), "timed"], { OPENBLAS_NUM_THREADS: "1" }));
}

/** The time of the whole Python process, with its default threads. Call `readAndGroup` first. */
export function wholeProcessMs(path: string, blockSize: number): number {
  const startMs = performance.now();
  runScript([path, String(blockSize)]);
  return performance.now() - startMs;
}
