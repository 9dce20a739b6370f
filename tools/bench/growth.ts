/** Shows, for every kind of input, that ten times as much of it costs about ten times the time and the memory. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";
import { measureCommand } from "./command.js";
import { describeMachine, median, verdict } from "./shared.js";

const ROUNDS = 3;
/** Sorting, and larger heaps, add a little to each item. */
const TOLERATED_RATIO = 15;
/** Less than this is noise, and is rounded up so that it cannot make a ratio. */
const FLOOR = { ms: 50, peakMB: 10 };

const list = <Item>(count: number, make: (at: number) => Item) => Array.from({ length: count }, (_, at) => make(at));
const lines = (count: number, make: (at: number) => string) => list(count, make).join("\n");
const keys = (settings: readonly string[]) => settings.map((each) => `yarn.scheduler.capacity.${each}`).join("\n");
const leaves = (count: number) =>
  keys([`root.queues=${list(count, (at) => `q${at}`)}`, ...list(count, (at) => `root.q${at}.capacity=1w`)]);
const script = (count: number, make: (at: number) => string) =>
  `X = rand(rows=1000000, cols=500)\n${lines(count, make)}\nprint(sum(X))`;
const event = (name: string, fields: object) => JSON.stringify({ Event: `SparkListener${name}`, ...fields });

function eventLog(tasks: number, tasksPerStage: number): string {
  const task = (at: number) =>
    event("TaskEnd", {
      "Stage ID": Math.floor(at / tasksPerStage),
      "Task Info": { "Executor ID": "1", "Launch Time": 100 * at, "Finish Time": 100 * at + 90 },
      "Task Metrics": { "Executor Run Time": 90 },
    });
  const executor = event("ExecutorAdded", { "Executor ID": "1", Timestamp: 0, "Executor Info": { "Total Cores": 1 } });
  return [
    event("ApplicationStart", { Timestamp: 0 }),
    executor,
    lines(tasks, task),
    event("ApplicationEnd", { Timestamp: 100 * tasks }),
  ].join("\n");
}

function trace(count: number, gapMs: number, users: number): string {
  const tasks = [{ count: 10, "container.duration.ms": 20_000, "container.type": "map" }];
  return lines(count, (at) =>
    JSON.stringify({
      "job.start.ms": at * gapMs,
      "job.queue.name": `q${at % 4}`,
      "job.user": `u${at % users}`,
      "job.tasks": tasks,
    }),
  );
}

function planJson(count: number): string {
  const read = {
    op: "read",
    inputs: [],
    outputs: [{ name: "v0", rows: 1e6, cols: 500 }],
    params: { path: "X", format: "binary" },
  };
  const step = (at: number) => ({
    op: "binary",
    inputs: [{ ref: `v${at}` }, { ref: "v0" }],
    outputs: [{ name: `v${at + 1}` }],
    params: { fn: at % 2 ? "+" : "/" },
  });
  const write = {
    op: "write",
    inputs: [{ ref: `v${count}` }, { literal: "out" }],
    outputs: [],
    params: { format: "binary" },
  };
  return JSON.stringify({
    format: "plancast-plan",
    version: 1,
    body: [{ kind: "basic", instructions: [read, ...list(count, step), write] }],
  });
}

const RUN = readFileSync(join(REPOSITORY_ROOT, "examples/runs/l2svm.singlenode.0.txt"), "utf8");
const AS_JOB = "estimate f --cluster cluster";
const SHARED = "--queues queues --node-group 20:memory=64Gi,vcores=16";
const machine = (at: number) =>
  `m${at},${4 << (at % 4)},${(16 << (at % 4)) * (1 + (at % 3))},${(0.2 * (1 << (at % 4)) + (at % 97) / 200).toFixed(3)}`;

/** For each kind: a count at the high end of real use, and for any count the command and the text of its file `f`. */
const KINDS: Record<string, readonly [usual: number, make: (count: number) => readonly [string, string]]> = {
  "Statements of a script": [2000, (n) => [AS_JOB, script(n, (at) => `X = exp(X) / sum(X + ${at})`)]],
  "Loops of a script": [300, (n) => [AS_JOB, script(n, (at) => `for (i in 1:5) { X = X * i + ${at} }`)]],
  "Functions of a script": [
    300,
    (n) => [
      AS_JOB,
      script(
        n,
        (at) => `f${at} = function(Matrix[Double] A) return (Matrix[Double] B) { B = exp(A) + ${at} }\nX = f${at}(X)`,
      ),
    ],
  ],
  "Instructions of plan JSON": [5000, (n) => [AS_JOB, planJson(n)]],
  "Statements of a script, in a search": [
    50,
    (n) => ["optimize f --max-workers 20", script(n, (at) => `X = exp(X) / sum(X + ${at})`)],
  ],
  "Machines of a catalog": [
    100,
    (n) => ["optimize job --catalog f", `name,vcores,memoryGiB,pricePerHour\n${lines(n, machine)}`],
  ],
  "Tasks of an event log": [50_000, (n) => [AS_JOB, eventLog(n, 500)]],
  "Stages of an event log": [2000, (n) => [AS_JOB, eventLog(4 * n, 4)]],
  "Runs of a calibration": [20, (n) => [`calibrate --cluster cluster${" f".repeat(n)}`, RUN]],
  Queues: [2000, (n) => ["queues f --node-group 20:memory=64Gi,vcores=16 --json", leaves(n)]],
  "Nodes of a topology": [
    2000,
    (n) => [
      "simulate trace --queues queues --nodes f",
      JSON.stringify({ rack: "r", nodes: list(n, (at) => ({ node: `n${at}` })) }),
    ],
  ],
  "Applications, one after another": [2000, (n) => [`simulate f ${SHARED}`, trace(n, 2000, 20)]],
  // From about 500 at once the AM limit binds, and its fixes are simulated. Both sizes must be past that to be compared.
  "Applications, all waiting at once": [1000, (n) => [`simulate f ${SHARED}`, trace(n, 0, 20)]],
  "Users, all waiting at once": [1000, (n) => [`simulate f ${SHARED}`, trace(n, 0, n)]],
  "Runs of a forecast": [
    20,
    (n) => [`forecast job --cluster cluster ${SHARED} --queue q0 --background trace --at any --runs ${n}`, ""],
  ],
  "Cells of an ijv file": [
    500_000,
    (n) => ["reblock f", lines(n, (at) => `${1 + ((at * 7919) % 100_003)} ${1 + Math.floor(at / 1000)} 1.5`)],
  ],
  "Columns of a CSV file": [
    5000,
    (n) => ["reblock f --format csv", lines(100, () => list(n, (at) => (3 * at) % 7).join())],
  ],
};

const scratch = mkdtempSync(join(tmpdir(), "plancast-growth-"));
process.chdir(scratch);
const others = {
  // The longest plan writes tens of terabytes of shuffle files on each worker, and a job that does not fit exits with 1.
  cluster: "{ driver: m5.xlarge, workers: 4, worker: { name: m5.2xlarge, diskGiB: 100000 } }",
  job: script(1, () => "X = t(X) %*% X"),
  queues: leaves(4),
  trace: trace(200, 2000, 20),
};
for (const [name, text] of Object.entries(others)) writeFileSync(name, text);

function measure([commandLine, text]: readonly [string, string]) {
  writeFileSync("f", text);
  const runs = list(ROUNDS, () => measureCommand(commandLine.split(" ")));
  return { ms: median(runs.map(({ ms }) => ms)), peakMB: median(runs.map(({ peakMB }) => peakMB)) };
}

console.log(
  `${describeMachine()}; medians of ${ROUNDS} whole processes. A ratio leaves out what the least input costs`,
);
const named = Object.entries(KINDS).filter(([kind]) => kind.includes(process.argv[2] ?? ""));
const rows = named.map(([kind, [count, make]]) => {
  const least = measure(make(4));
  const usual = measure(make(count));
  const tenfold = measure(make(10 * count));
  const ratio = (key: keyof typeof FLOOR) =>
    Number(
      (Math.max(FLOOR[key], tenfold[key] - least[key]) / Math.max(FLOOR[key], usual[key] - least[key])).toFixed(1),
    );
  return {
    kind,
    count,
    ms: Math.round(usual.ms),
    tenfoldMs: Math.round(tenfold.ms),
    time: ratio("ms"),
    tenfoldMB: Math.round(tenfold.peakMB),
    memory: ratio("peakMB"),
  };
});
rmSync(scratch, { recursive: true });
console.table(rows);
verdict(
  `no ratio above ${TOLERATED_RATIO}`,
  rows.every(({ time, memory }) => Math.max(time, memory) <= TOLERATED_RATIO),
);
