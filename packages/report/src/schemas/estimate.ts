import { EXECUTION_MODES } from "@plancast/ir";
import { FINDING_KINDS, MACHINE_BASES, PLATFORMS } from "@plancast/spark";
import { COMPONENTS } from "@plancast/workload";
import * as z from "zod";
import { historySchema } from "./history.js";
import { diagnosticSchema } from "./shared.js";

const amount = z.number().nonnegative();
const split = z.record(z.enum(COMPONENTS), amount).describe("Seconds, by what they are spent on");
const counts = z.record(z.string(), amount);

const instruction = {
  opcode: z.string().describe("In SystemDS's spelling, such as `SPARK mapmm`"),
  lines: z.tuple([z.int(), z.int()]).optional().describe("First and last line in the script"),
  function: z.string().optional(),
  planLine: z.int().optional().describe("The line of the plan's text"),
};

const rangeSchema = z
  .strictObject({ lowSeconds: amount, highSeconds: amount, lowDollars: amount, highDollars: amount })
  .describe("Meant to hold 9 real runs in 10: from the profile's residuals and the assumptions");

const diskSchema = z.strictObject({
  where: z.enum(["driver", "worker"]),
  fileBytes: amount.describe("One machine's share of the inputs and outputs, with their replicas"),
  shuffleBytes: amount,
  spilledBytes: amount,
  evictedBytes: amount,
  neededBytes: amount.describe("The sum of the four amounts above"),
  availableBytes: amount.optional().describe("90% of the machine's disks. Absent where their size is not known"),
  verdict: z
    .enum(["fits", "doubtful", "short", "unknown"])
    .describe("`doubtful`: too little room only by assumed sizes, or if no shuffle file is cleared in time"),
  fix: z.string().optional(),
});

export const commonShape = {
  version: z.literal(1),
  ok: z.boolean().describe("The job fits and ends, and every gate is met"),
  fits: z.boolean().describe("The job fits in memory and on disk"),
  disks: z.array(diskSchema).optional().describe("An entry for each kind of machine whose disks the job uses"),
  endless: z
    .array(z.strictObject({ line: z.int().optional(), function: z.string().optional(), message: z.string() }))
    .optional()
    .describe("Loops that the job reaches and can never leave. If there is one, `seconds` and `dollars` mean nothing"),
  seconds: amount.describe("Execution on a running cluster. If the job does not fit: as if it did"),
  dollars: amount.describe("Launch and execution"),
  range: rangeSchema,
  bill: z.strictObject({
    billing: z.string().describe("`none`, or a provider's tariff such as `emr` or `ec2`"),
    launchSeconds: amount,
    billedSeconds: amount,
    machineDollars: amount,
    serviceFeeDollars: amount,
    storageDollars: amount,
  }),
  resourceSeconds: counts.describe("What the job holds: `memory-mb` and `vcores`, each times seconds"),
  assumptions: z.array(
    z.strictObject({
      kind: z.enum([
        "mode",
        "iterations",
        "odds",
        "size",
        "sparsity",
        "scale",
        "replay",
        "rates",
        "disks",
        "blockSize",
        "loggedMachine",
        "inputBytes",
        "history",
        "nodes",
        "at",
        "masterMemory",
      ]),
      target: z
        .string()
        .optional()
        .describe("The key under which to override the value, in the request's field that `kind` names"),
      value: z.union([z.number(), z.string()]),
      message: z.string(),
      flag: z.string().optional().describe("The command-line arguments that would state this value"),
    }),
  ),
  unknown: z
    .array(z.strictObject({ ...instruction, reason: z.string(), fix: z.string() }))
    .describe("Instructions whose own work is missing from `seconds`"),
  gates: z.array(
    z.strictObject({
      name: z.enum(["maxSeconds", "maxDollars"]),
      limit: amount,
      verdict: z.enum(["met", "missed", "undecidable"]),
      probability: amount
        .optional()
        .describe("That a run keeps the limit. Absent for a budget whose prices are not known"),
      confidence: amount.optional().describe("The probability that the gate needs"),
      message: z.string(),
      quantiles: z
        .array(z.strictObject({ probability: amount, limit: amount }))
        .optional()
        .describe("The limits that a run keeps with rising probabilities, for a chart"),
    }),
  ),
  history: historySchema.optional(),
  inputs: z
    .array(z.strictObject({ path: z.string(), rows: amount, cols: amount }))
    .optional()
    .describe("The matrices that a script or a plan reads, at the sizes for which it was estimated"),
  opcodes: counts.describe("How often each opcode stands in the placed plan"),
  cluster: z.strictObject({
    driver: z.string(),
    driverHeapBytes: amount,
    workers: amount,
    worker: z.string().optional(),
    executors: z.strictObject({ count: amount, cores: amount, heapBytes: amount }).optional(),
    derived: z.array(z.strictObject({ key: z.string(), value: z.string(), reason: z.string() })),
  }),
  diagnostics: z.array(diagnosticSchema),
};

const planReportSchema = z.strictObject({
  kind: z.literal("plan"),
  ...commonShape,
  mode: z.enum(EXECUTION_MODES),
  bottleneck: z.enum(COMPONENTS),
  split,
  movementSeconds: z
    .strictObject({ eviction: amount, spill: amount, shuffle: amount })
    .optional()
    .describe("The parts of `seconds` in which the job only moves its own data"),
  cliffs: z
    .array(
      z.strictObject({
        where: z.enum(["driver", "executor"]),
        heapBytes: amount,
        seconds: amount.optional().describe("Absent if the job is likely to run out of memory with this heap"),
      }),
    )
    .optional()
    .describe("Heaps within 25% of the given ones at which the time jumps"),
  instructions: z
    .array(z.strictObject({ ...instruction, operands: z.string(), runs: amount, seconds: amount, split }))
    .describe("The costliest instructions, in falling order"),
  otherInstructionSeconds: amount,
  scriptLines: z
    .array(z.strictObject({ lines: instruction.lines, function: instruction.function, seconds: amount, split }))
    .describe("The time of all instructions by the lines that they come from, in the script's order"),
  startUpSeconds: amount.describe("Starting the runtime and Spark. With the instructions, it makes up `seconds`"),
  activity: z.strictObject({
    jobs: amount,
    stages: amount,
    tasks: amount,
    shuffleBytes: amount,
    broadcastBytes: amount,
    collectedBytes: amount,
    spilledBytes: amount,
    evictedBytes: amount,
  }),
  shortfalls: z.array(
    z.strictObject({
      ...instruction,
      operands: z.string(),
      where: z.enum(["driver", "executor"]),
      neededBytes: amount,
      operandBytes: amount.optional().describe("The part of `neededBytes` that the operands fill"),
      tasks: amount.optional().describe("The number of tasks, if the memory is for Spark's records of them"),
      availableBytes: amount,
      certain: z.boolean().describe("If false, this is a warning, and the job still counts as fitting"),
      fix: z.string(),
    }),
  ),
  executedOpcodes: counts.describe(
    "How often each opcode is expected to run, after hybrid mode has placed blocks again",
  ),
});

const traffic = { inputBytes: amount, shuffleBytes: amount, spilledBytes: amount, failedTasks: amount };

const stageName = {
  id: z.number(),
  name: z.string(),
  description: z.string().optional().describe("That of its SQL query or its job"),
  query: z.number().optional().describe("The ID of its SQL execution"),
};

export const findingSchema = z.strictObject({
  kind: z.enum(FINDING_KINDS),
  stage: z.strictObject(stageName).optional(),
  message: z.string(),
  fix: z.string(),
  settings: z
    .record(z.string(), z.string())
    .describe("The fix as Spark settings. Empty where only the job's code can make it"),
  savedSeconds: z.number().describe("Negative where the fix trades a little time for its saving"),
  savedCostShare: z.number().describe("The share of the cores and memory that the job holds over time"),
  savedDollars: z.number().optional().describe("That share of what the execution costs, if the price is known"),
});

const logReportSchema = z.strictObject({
  kind: z.literal("event-log"),
  ...commonShape,
  application: z
    .strictObject({
      name: z.string(),
      sparkVersion: z.string().optional(),
      complete: z.boolean().describe("The log holds the application's end"),
      outcome: z.enum(["succeeded", "failed", "incomplete"]).optional(),
      failure: z.string().optional().describe("The cause, if it failed"),
      missingTasks: amount.optional().describe("Tasks whose events the log lost"),
      seconds: amount,
      replayedSeconds: amount.optional().describe("The model's time for the executors that the run had"),
      slots: amount.describe("The most task slots that the run had at once"),
      jobs: amount,
      stages: amount,
      tasks: amount,
      ...traffic,
      garbageCollectionSeconds: amount,
      fetchWaitSeconds: amount,
      platform: z.enum(PLATFORMS).optional(),
      machine: z
        .strictObject({ name: z.string(), basis: z.enum(MACHINE_BASES) })
        .optional()
        .describe("What its tasks ran on, and how that is known"),
      executors: z.strictObject({ count: amount, cores: amount, heapBytes: amount }).optional(),
      executorSeconds: amount.optional().describe("The sum of the times for which it held each executor"),
      executorsOverTime: z
        .array(z.strictObject({ seconds: amount, executors: amount }))
        .optional()
        .describe("Each change, or 200 of them, by its time after the start"),
      stageTimes: z
        .array(z.strictObject({ ...stageName, tasks: amount, fromSeconds: amount, toSeconds: amount }))
        .optional()
        .describe("When the 200 longest stages ran, by their time after the start"),
      lostExecutors: z.array(z.strictObject({ id: z.string(), reason: z.string() })).optional(),
      speculativeTasks: amount.optional(),
      queries: amount.optional().describe("SQL executions"),
      peakTaskBytes: amount.optional().describe("The most of Spark's execution memory that one task held"),
      peakHeapBytes: amount.optional().describe("The fullest heap of an executor, garbage included"),
    })
    .describe("The logged run"),
  slots: amount,
  isPriced: z.boolean().optional().describe("False if the machines' price is not known. All dollars are then 0"),
  spilledBytes: amount.optional().describe("What the job is predicted to spill to disk on this cluster"),
  executorSeconds: amount.optional().describe("The sum of the times for which the job holds each executor"),
  shortage: z
    .strictObject({ where: z.enum(["driver", "executor"]), certain: z.boolean(), message: z.string(), fix: z.string() })
    .optional()
    .describe("A heap that is too small. If that is not certain, the job still counts as fitting"),
  findings: z.array(findingSchema).optional().describe("What a fix would save most on, first"),
  driverSeconds: amount.describe("The time in which only the driver works"),
  waits: z
    .strictObject({ forExecutorsSeconds: amount, idleSeconds: amount, triggerSeconds: amount })
    .optional()
    .describe(
      "The other times in which no stage runs: before the first executor, in an idle shell, and before a stream's triggers",
    ),
  floorSeconds: amount.describe("The least time with any number of executors"),
  taskSeconds: amount.describe("The sum over all tasks"),
  scaling: z.array(z.strictObject({ slots: amount, executors: amount.optional(), seconds: amount })),
  stages: z
    .array(
      z.strictObject({
        ...stageName,
        tasks: amount,
        seconds: amount.describe("The stage's time if it has all slots to itself"),
        taskSeconds: amount,
        medianTaskSeconds: amount,
        longestTaskSeconds: amount,
        skew: amount.describe("The longest task's time divided by the median task's"),
        recordSkew: amount.describe("The same ratio for the records that the tasks read"),
        ...traffic,
      }),
    )
    .describe("The longest stages, in falling order. Bytes are as logged, whatever the scale"),
});

const tableReportSchema = z.strictObject({
  kind: z.literal("runs"),
  ...commonShape,
  isPriced: z.boolean().describe("False if the machines' price is not known. All dollars are then 0"),
});

/** Checks a report of `estimate`, from this or an earlier release. */
export const estimateReportSchema = z.discriminatedUnion("kind", [
  planReportSchema,
  logReportSchema,
  tableReportSchema,
]);

/** The estimate of a script or a plan. */
export type PlanEstimateReport = z.infer<typeof planReportSchema>;
/** The estimate of a Spark event log. */
export type LogEstimateReport = z.infer<typeof logReportSchema>;
/** The estimate of a job that a table of its runs describes. */
export type TableEstimateReport = z.infer<typeof tableReportSchema>;
/** The time, the cost and their parts. `kind` says which sort of job it was. */
export type EstimateReport = PlanEstimateReport | LogEstimateReport | TableEstimateReport;
