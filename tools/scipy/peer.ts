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

export function readAndGroup(path: string, blockSize: number): ScipyRun {
  installPackages(PEER_FOLDER, [`scipy==${SCIPY_VERSION}`]);
  const script = fileURLToPath(new URL("read_and_group.py", import.meta.url));
  const env = { ...process.env, PYTHONPATH: PEER_FOLDER, OPENBLAS_NUM_THREADS: "1" };
  return JSON.parse(execFileSync("python3", [script, path, String(blockSize)], { env, encoding: "utf8" }));
}
