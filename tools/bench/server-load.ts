// Loads `plancast serve` on loopback from 64 connections, and sets its throughput beside the same call in-process.
// Usage: npx tsx tools/bench/server-load.ts [--seconds 300]
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { estimate } from "@plancast/sdk";
import { acting, UNRULY_PLUGIN } from "../server/unruly.js";
import { startServer } from "./command.js";
import { describeMachine, median, verdict } from "./shared.js";

const CONNECTIONS = 64;
const ROUND_MS = 5000;
const { values } = parseArgs({ options: { seconds: { type: "string", default: "300" } } });

const source = (path: string) => ({ text: readFileSync(`examples/${path}`, "utf8") });
const QUICK = { job: source("plans/linreg-cg/small.runtime.txt"), cluster: source("clusters/small.json") };
const json = (value: unknown) => Buffer.from(JSON.stringify(value));

interface Kind {
  /** Of every 200 requests. */
  readonly weight: number;
  readonly body: Buffer;
  readonly question?: string;
  /** What it must get, unless the queue is full. 0 is no reply. */
  readonly status: number;
  readonly leavesAfterMs?: number;
}
const slow = { question: "optimize", body: json({ job: QUICK.job, maxCores: 256 }) };
const KINDS = {
  quick: { weight: 160, body: json(QUICK), status: 200 },
  slow: { weight: 8, ...slow, status: 200 },
  malformed: { weight: 10, body: json(QUICK).subarray(0, 500), status: 400 },
  "bad file": { weight: 10, body: json({ ...QUICK, cluster: { text: "driver: [" } }), status: 422 },
  oversized: { weight: 2, body: Buffer.alloc(33 * 2 ** 20, " "), status: 413 },
  abandoned: { weight: 8, body: json(acting("wait", { file: "" })), status: 0, leavesAfterMs: 2000 },
  "kills its worker": { weight: 1, body: json(acting("exit")), status: 500 },
  "outgrows memory": { weight: 1, body: json(acting("hoard objects")), status: 413 },
} satisfies Record<string, Kind>;

const flags = ["--max-waiting", "56", "--memory-limit", "128", "--plugin", UNRULY_PLUGIN];
const { server, url } = await startServer(flags);
const agent = new Agent({ keepAlive: true });

function send(path: string, { body, leavesAfterMs }: Partial<Kind> = {}): Promise<{ status: number; text: string }> {
  const signal = leavesAfterMs === undefined ? undefined : AbortSignal.timeout(leavesAfterMs);
  const options = { agent, signal, method: body ? "POST" : "GET", headers: { "content-type": "application/json" } };
  return new Promise((resolve) => {
    request(url + path, options, async (reply) => {
      const chunks = await reply.toArray().catch(() => []);
      resolve({ status: reply.statusCode ?? 0, text: Buffer.concat(chunks).toString() });
    })
      .on("error", () => resolve({ status: 0, text: "" }))
      .end(body);
  });
}

/** Repeats an action in several loops at once, and gives how often a second it said yes. */
async function repeat(loops: number, ms: number, action: () => Promise<unknown> | unknown): Promise<number> {
  let count = 0;
  const startMs = performance.now();
  const loop = async () => {
    while (performance.now() < startMs + ms) if (await action()) count++;
  };
  await Promise.all(Array.from({ length: loops }, loop));
  return (1000 * count) / (performance.now() - startMs);
}

console.log(describeMachine());
const post = async () => (await send("/v1/estimate", KINDS.quick)).status === 200;
const WAYS = {
  "sdk in-process, one thread": () => repeat(1, ROUND_MS, () => estimate(QUICK)),
  "HTTP, 1 connection": () => repeat(1, ROUND_MS, post),
  "HTTP, 32 connections": () => repeat(32, ROUND_MS, post),
};
const rates = new Map(Object.keys(WAYS).map((name) => [name, [] as number[]]));
for (let round = 0; round < 4; round++)
  for (const [name, measure] of Object.entries(WAYS)) rates.get(name)?.push(await measure());
// The first round warms the compiler up.
const [inProcess = 1, ...others] = [...rates.values()].map((all) => median(all.slice(1)));
const rows = [inProcess, ...others].map((rate) => ({
  "estimates a second": Math.round(rate),
  ratio: Number((rate / inProcess).toFixed(2)),
}));
console.table(Object.fromEntries([...rates.keys()].map((name, index) => [name, rows[index]])));

const deck = Object.entries<Kind>(KINDS).flatMap(([name, kind]) =>
  Array<[string, Kind]>(kind.weight).fill([name, kind]),
);
const expected = JSON.parse(JSON.stringify(estimate(QUICK)));
const tally: Record<string, Record<number, number>> = {};
const [healthMs, residentMB]: [number[], number[]] = [[], []];
let drawn = 0;
let wrong = 0;
const mixedMs = 1000 * Number(values.seconds);
await Promise.all([
  repeat(CONNECTIONS, mixedMs, async () => {
    // A step that shares no factor with the deck's size deals every card, well mixed.
    const [name, kind] = deck[(77 * drawn++) % deck.length] as [string, Kind];
    const { status, text } = await send(`/v1/${kind.question ?? "estimate"}`, kind);
    tally[name] = { ...tally[name], [status]: (tally[name]?.[status] ?? 0) + 1 };
    if (status === 429) await sleep(1000);
    else if (status !== kind.status || (name === "quick" && !isDeepStrictEqual(JSON.parse(text), expected))) wrong++;
  }),
  repeat(1, mixedMs, async () => {
    const startMs = performance.now();
    healthMs.push((await send("/healthz")).status === 200 ? performance.now() - startMs : Infinity);
    await sleep(50);
  }),
  repeat(1, mixedMs, async () => {
    residentMB.push(Number(/^process_resident_memory_bytes (\S+)/m.exec((await send("/metrics")).text)?.[1]) / 1e6);
    await sleep(500);
  }),
]);
console.table(tally);

const quarters = [0, 1, 2, 3].map((quarter) =>
  residentMB.slice((quarter * residentMB.length) / 4, ((quarter + 1) * residentMB.length) / 4),
);
const [, second = 0, , last = 0] = quarters.map(median);
const slowest = healthMs.toSorted((a, b) => b - a);
const p99 = slowest[Math.floor(slowest.length / 100)] ?? Infinity;
console.log(
  `Resident memory by quarter, as median (peak): ${quarters.map((all) => `${Math.round(median(all))} (${Math.round(Math.max(...all))})`).join(", ")} MB`,
);
verdict(`${drawn - wrong} of ${drawn} requests got their own right reply, or 429`, wrong === 0);
verdict(
  `memory in the last quarter is ${(last / second).toFixed(2)} times that in the second, at most 1.15`,
  last <= 1.15 * second,
);
verdict(
  `health took ${median(healthMs).toFixed(1)} ms at the median, ${p99.toFixed(0)} at p99 and ${slowest[0]?.toFixed(0)} at worst; p99 under 100`,
  p99 < 100,
);
agent.destroy();
server.kill();
verdict(
  "the server lived, and then shut down with 0",
  server.exitCode === null && (await once(server, "exit"))[0] === 0,
);
