import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { PLANCAST_BIN } from "../repository.js";

/** Has the process tell its peak memory, in KiB, on a fourth descriptor as it exits. */
const PROBE =
  'data:text/javascript,import { writeSync } from "node:fs"; process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));';

/** Runs a whole `plancast` process. On one thread, V8 also compiles and collects garbage on that thread. */
export function measureCommand(
  commandArguments: readonly string[],
  { threads }: { readonly threads?: number } = {},
): { ms: number; peakMB: number; output: string } {
  const nodeOptions = threads === 1 ? ["--single-threaded"] : [];
  const command = [...nodeOptions, "--import", PROBE, PLANCAST_BIN, ...commandArguments];
  const start = performance.now();
  // A process inherits the peak memory of the one that forks it, so a small shell does that.
  const { status, output } = spawnSync("sh", ["-c", '"$@"; exit', "sh", process.execPath, ...command], {
    maxBuffer: 2 ** 30,
    env: { ...process.env, PLANCAST_THREADS: threads?.toString() },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`plancast ended with ${status}: ${output[2]}`);
  return { ms, peakMB: (Number(String(output[3])) * 1024) / 1e6, output: String(output[1]) };
}

/** Starts `plancast serve` on a free port of loopback. It ends with this process, if not before. */
export async function startServer(flags: readonly string[] = []): Promise<{ server: ChildProcess; url: string }> {
  const server = spawn(process.execPath, [PLANCAST_BIN, "serve", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.once("exit", () => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  return { server, url };
}

/** Asks one question of a new server, with its default limits. */
export async function measureRequest(
  question: string,
  request: unknown,
): Promise<{ ms: number; status: number; output: string }> {
  const { server, url } = await startServer();
  try {
    const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request) };
    const start = performance.now();
    const reply = await fetch(`${url}/v1/${question}`, options);
    const output = await reply.text();
    return { ms: performance.now() - start, status: reply.status, output };
  } finally {
    server.kill();
  }
}
