/** Times the search for the best of 54 queues under 300 applications, against one whole simulation for each run. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseCluster } from "@plancast/cluster";
import { forecastJob, listSubmissions, planTrials, runScenario } from "@plancast/simulator";
import { gatherNodes, loadScheduler, parseConfiguration, parseWorkload, simulatedCluster } from "@plancast/yarn";
import { DOMINANT, PREFIX } from "../hadoop/random-queues.js";
import { REPOSITORY_ROOT } from "../repository.js";
import { measureCommand, measureRequest } from "./command.js";
import { describeMachine, millisecondsOf, verdict } from "./shared.js";

const PARENTS = 6;
const LEAVES = 9;
const HOURS = 8;
const APPLICATIONS = 300;
const NODES = "46:memory=64Gi,vcores=16";
const LEAST_SPEED_UP = 10;
/** A forecast makes 20 runs in each queue. Separate simulations of all of them would take two minutes. */
const COMPARED_RUNS = 5;
const PLAN = join(REPOSITORY_ROOT, "examples/plans/linreg-cg/small.runtime.txt");
const CLUSTER = join(REPOSITORY_ROOT, "examples/clusters/small.json");

const names = (stem: string, count: number) => Array.from({ length: count }, (_, index) => stem + index);
const parents = names("root.p", PARENTS);
const leaves = parents.flatMap((parent, index) => names(`${parent}.p${index}q`, LEAVES));
const queues = [
  `resource-calculator=${DOMINANT}`,
  `root.queues=${names("p", PARENTS)}`,
  ...parents.flatMap((parent, index) => [`${parent}.capacity=1w`, `${parent}.queues=${names(`p${index}q`, LEAVES)}`]),
  ...leaves.flatMap((leaf, index) => [
    `${leaf}.capacity=${1 + (index % 3)}w`,
    `${leaf}.user-limit-factor=${4 + (index % 5)}`,
  ]),
].map((line) => PREFIX + line);
/** Half of the leaves run Spark jobs and half MapReduce jobs, which together use about two thirds of the cluster. */
const jobs = leaves.map((queue, index) => ({
  name: `job${index}`,
  queue,
  users: `user${index}`,
  perHour: APPLICATIONS / HOURS / leaves.length,
  spread: 0.5,
  ...(index % 2 === 0
    ? { spark: { executors: 10, memory: "12g", vcores: 4, stages: [{ tasks: 800, duration: "60s" }] } }
    : { tasks: [{ count: 500, duration: "90s", memory: "3g" }] }),
}));

const texts = { queues: queues.join("\n"), background: JSON.stringify({ duration: `${HOURS}h`, jobs }) };
console.log(describeMachine());

const loaded = loadScheduler(parseConfiguration([{ text: texts.queues }]), gatherNodes({ nodeGroup: [NODES] }));
const scenario = { ...simulatedCluster(loaded), tree: loaded.tree };
const background = parseWorkload(texts.background);
const submissions = listSubmissions({}, loaded.tree);
const trials = planTrials({ runs: COMPARED_RUNS }, background);
const search = () =>
  forecastJob({
    scenario,
    background,
    submissions,
    trials,
    cluster: parseCluster(readFileSync(CLUSTER, "utf8")),
    jobProfile: { steps: [{ kind: "stage", tasks: 160, taskSeconds: 36, times: 1 }] },
    seconds: 360,
    isOnOwnWorkers: false,
  });
const { application, queueForecasts } = search();
const sharedMs = millisecondsOf(search);
const separateFinishes: (number | undefined)[] = [];
const separateMs = millisecondsOf(() => {
  for (const { seed, submittedMs } of trials) {
    const others = background.applications(loaded.tree.config.types, seed);
    for (const submission of submissions) {
      const until = { ...submission, ...application.containers, id: "job", submittedMs };
      separateFinishes.push(
        runScenario({ ...scenario, applications: [...others, until], until }).accounts.at(-1)?.finishedMs,
      );
    }
  }
});
const sharedFinishes = queueForecasts.flatMap(({ runs }) => runs.map(({ finishedMs }) => finishedMs));
console.log(
  `${separateFinishes.length} runs: ${separateMs.toFixed(0)} ms apart, ${sharedMs.toFixed(0)} ms with a shared start`,
);
verdict("the job finishes at the same times", String(sharedFinishes.sort()) === String(separateFinishes.sort()));
const speedUp = separateMs / sharedMs;
verdict(`at least ${LEAST_SPEED_UP} times faster on one thread: ${speedUp.toFixed(1)}`, speedUp >= LEAST_SPEED_UP);

const folder = mkdtempSync(join(tmpdir(), "plancast-"));
const files = Object.entries(texts).flatMap(([name, text]) => {
  writeFileSync(join(folder, name), text);
  return [`--${name}`, join(folder, name)];
});
const [one, all] = [1, undefined].map((threads) =>
  measureCommand(["forecast", PLAN, "--cluster", CLUSTER, "--node-group", NODES, ...files, "--json"], { threads }),
);
rmSync(folder, { recursive: true });
console.log(
  `The whole command, 20 runs a queue: ${one?.ms.toFixed(0)} ms on one thread, ${all?.ms.toFixed(0)} ms on all`,
);
verdict("the answer is the same on any number of threads", one?.output === all?.output);

const served = await measureRequest("forecast", {
  job: { text: readFileSync(PLAN, "utf8") },
  cluster: { text: readFileSync(CLUSTER, "utf8") },
  queues: [{ text: texts.queues }],
  background: { text: texts.background },
  nodeGroup: [NODES],
});
console.log(`The server: status ${served.status} after ${served.ms.toFixed(0)} ms`);
verdict(
  "the server gives the same ranking within its time limit",
  served.status === 200 && isDeepStrictEqual(JSON.parse(served.output).queues, JSON.parse(one?.output ?? "").queues),
);
