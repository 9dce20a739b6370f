import { readFileSync } from "node:fs";
import { createResourceTypes, parseResourceProfiles, parseVector } from "@plancast/resources";
import { calibrate, estimate, forecast, optimize, queues, reblock, simulate } from "@plancast/sdk";
import { exampleText, frozenSamples, repositoryPath } from "../../../vitest.helpers.js";

const frozen = (name) => frozenSamples.find(({ path }) => path.endsWith(name)).text;
const json = (...documents) => documents.map((each) => JSON.stringify(each, undefined, 1)).join("\n");

const job = { text: 'X = read("X", rows=100000, cols=100)\nprint(sum(X))' };
const cluster = { text: "{ driver: m5.xlarge, workers: 2, worker: m5.2xlarge }" };
const market = { job, maxWorkers: 2, bestOnly: true };
const nodeGroup = ["2:memory=16Gi,vcores=8"];
const SETTINGS = Object.entries({
  "root.queues": "a,b",
  "root.a.capacity": "60",
  "root.a.ordering-policy": "fair",
  "root.a.user-limit-factor": "2",
  "root.a.acl_submit_applications": "ann,bo eng",
  "root.b.capacity": "40",
  "root.b.maximum-capacity": `\${yarn.scheduler.capacity.root.a.capacity}`,
  "root.b.accessible-node-labels": "gpu",
  "root.b.accessible-node-labels.gpu.capacity": "100",
  "queue-mappings": "u:ann:a,g:eng:%primary_group",
}).map(([key, value]) => [`yarn.scheduler.capacity.${key}`, value]);
const lines = (separator) => SETTINGS.map((pair) => pair.join(separator)).join("\n");
const shared = { queues: [{ text: lines("=") }], nodeGroup };
const _trace = {
  text: "duration: 1h\njobs: [{ name: j, queue: a, users: ann, every: 1h, tasks: [{ count: 2, duration: 5s }] }]",
};
const withReference = (file) => ({ readReference: () => file });
const edited =
  (...keys) =>
  (file) =>
    queues({ ...shared, user: "ann", set: [...keys.slice(1), `${keys[0]}=${file.text}`] });

const asJob = (job) => estimate({ job, cluster });
const asQueues = (file) => queues({ queues: [file], nodeGroup, user: "ann" });
const asNodes = (nodes) => queues({ queues: shared.queues, nodes });
const asTrace = (trace) => simulate({ ...shared, trace });
const asMatrix = (matrix) => reblock({ matrix, blockSize: 2 });
const asCatalog = (catalog) => optimize({ ...market, catalog });

/** Every form of text that is read: a sound sample, and a question that reads it. */
export const TEXT_INPUTS = {
  "a script": [exampleText("plans/control-flow/script.dml").replace(/read\(.*/g, "rand(rows=1000, cols=10)"), asJob],
  "a printed plan": [exampleText("plans/control-flow/small.runtime.txt"), asJob],
  "plan JSON": [frozen("plan.unplaced.json"), asJob],
  "placed plan JSON": [frozen("plan.placed.json"), asJob],
  "an event log": [readFileSync(repositoryPath("packages/spark/test/fixtures/spark-3"), "utf8"), asJob],
  "a run's statistics": [exampleText("runs/mm-cpmm.singlenode.0.txt"), (run) => calibrate({ runs: [run], cluster })],
  "a script's .mtd": [
    json({ data_type: "matrix", rows: 1000, cols: 10, nnz: 500, format: "csv", header: true }),
    (file) => estimate({ job: { text: 'print(sum(read("X")))' }, cluster }, withReference(file)),
  ],
  "a cluster file": [frozen("cluster.every-key.yaml"), (cluster) => estimate({ job, cluster })],
  "a profile": [frozen("1.0.0/profile.two-cores.json"), (profile) => estimate({ job, cluster, profile })],
  "spark-defaults.conf": [
    "# sizes\nspark.executor.memory 4g\nspark.executor.cores=2\nspark.driver.memory: \\\n  2048m\nspark.memory.fraction 0.5",
    (sparkDefaults) => estimate({ job, cluster, sparkDefaults }),
  ],
  "a Spark setting": ["spark.executor.memory=4g", ({ text }) => estimate({ job, cluster, conf: [text] })],
  "a catalog in CSV": [exampleText("catalogs/mixed.csv"), asCatalog],
  "a catalog in YAML": [exampleText("catalogs/data-centre.yaml"), asCatalog],
  "regional prices": [
    "Region,Fee Ratio,EBS Price\nus-east-1,0.25,0.08\neu-west-1,0.22,0.088\n",
    (regionalPrices) => optimize({ ...market, families: ["m5"], region: "eu-west-1", regionalPrices }),
  ],
  "options.properties": [
    "OPTIMIZATION_FUNCTION=price\nMAX_TIME=3600\nCPU_QUOTA=64\nINSTANCE_FAMILIES=m5,c5\nMIN_EXECUTORS=0\n",
    (options) => optimize({ ...market, options }),
  ],
  "a configuration in XML": [exampleText("yarn/conf/capacity-scheduler.xml"), asQueues],
  "a configuration as key=value": [lines("="), asQueues],
  "a configuration in YAML": [lines(": "), asQueues],
  "a configuration in JSON": [json({ property: SETTINGS.map(([name, value]) => ({ name, value })) }), asQueues],
  "a capacity vector": ["[memory=50%,vcores=2w]", edited("root.a.capacity", "legacy-queue-mode.enabled=false")],
  "mapping rules in JSON": [
    JSON.stringify({
      rules: [{ type: "user", matches: "*", policy: "custom", customPlacement: "root.a", fallbackResult: "skip" }],
    }),
    edited("mapping-rule-json", "mapping-rule-format=json"),
  ],
  "an added queue": ["root.ml=15", ({ text }) => queues({ ...shared, add: [text] })],
  "a node group": ["3:memory=64Gi,vcores=16,label=gpu", ({ text }) => queues({ ...shared, nodeGroup: [text] })],
  "a /nodes reply": [
    json({
      nodes: {
        node: [
          { id: "h:1", rack: "/r", state: "RUNNING", nodeLabels: ["gpu"], totalResource: { memory: 8192, vCores: 4 } },
        ],
      },
    }),
    asNodes,
  ],
  "a /scheduler reply": [
    json({
      scheduler: {
        schedulerInfo: {
          type: "capacityScheduler",
          queueName: "root",
          resources: {},
          capacities: {
            queueCapacitiesByPartition: [
              {
                partitionName: "",
                effectiveMaxResource: { memory: 8192, vCores: 4 },
                effectiveMinResource: { memory: 8192, vCores: 4 },
              },
            ],
          },
        },
      },
    }),
    asNodes,
  ],
  "an SLS topology": [exampleText("yarn/nodes.json"), asNodes],
  "an SLS trace": [
    json({
      "am.type": "mapreduce",
      "job.start.ms": 0,
      "job.queue.name": "a",
      "job.user": "ann",
      "job.tasks": [
        {
          count: 2,
          "container.host": "/r/h",
          "container.start.ms": 10,
          "container.end.ms": 9000,
          "container.type": "map",
        },
      ],
    }),
    asTrace,
  ],
  "an /apps reply": [
    json({
      apps: {
        app: [
          {
            id: "a_1",
            user: "ann",
            queue: "a",
            state: "FINISHED",
            startedTime: 1000,
            finishedTime: 61000,
            elapsedTime: 60000,
            memorySeconds: 300000,
            vcoreSeconds: 200,
          },
        ],
      },
    }),
    asTrace,
  ],
  "recurring jobs": [
    `duration: 30m\njobs:\n  - { name: j, queue: a, users: [ann, bo], perHour: 6, spread: 0.3, tasks: [{ count: 3, duration: 45s, memory: 2g }] }\n  - { name: s, queue: b, every: 20m, spark: { executors: 2, memory: 2g, driver: 5s, stages: [{ tasks: 9, duration: 20s }] } }`,
    asTrace,
  ],
  "a time": ["1h30m", ({ text }) => forecast({ job, cluster, queues: shared.queues, queue: "a", at: text })],
  "Matrix Market": [
    "%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 3\n1 1 1.5\n3 2 -2e3\n3 3 4\n",
    asMatrix,
  ],
  ijv: ["1 1 1.5\n3 2 -2e3\n4 4 7\n", asMatrix],
  CSV: ['"a","b",c\n1,2.5,0\n3,,NaN\n0,1,2\n', asMatrix],
  LIBSVM: ["1 1:0.5 3:2\n-1 2:1e-3\n", asMatrix],
  "a matrix's .mtd": [json({ rows: 1000, cols: 10, nnz: 500, format: "text" }), (mtd) => reblock({ mtd })],
  "a resource vector": ["<memory:4096, vCores:2>", ({ text }) => parseVector(createResourceTypes(), text)],
  "resource profiles": [
    json({ small: { "memory-mb": 1024, vcores: 1 }, default: { "memory-mb": "2Gi", vcores: 2 } }),
    ({ text, file }) => parseResourceProfiles(createResourceTypes(), text, { file }),
  ],
};
