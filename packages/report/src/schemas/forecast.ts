import * as z from "zod";
import { commonShape } from "./estimate.js";
import { keyAssumptionSchema, queueDiagnosticSchema, vectorSchema } from "./shared.js";
import { utilizationSchema } from "./simulate.js";
import { explainedCauseShape, problemSchema, scheduleSchema, triedFixSchema } from "./waits.js";

const amount = z.number().nonnegative();
const delay = z.strictObject({ ...explainedCauseShape, seconds: z.number() });

/** The figures are those of the median run, except for `p90Seconds` and `odds`. */
const queueForecastShape = {
  queue: z.string().nullable(),
  state: z.enum(["finished", "rejected", "stuck"]),
  problem: problemSchema.optional().describe("Why it does not finish"),
  seconds: amount.nullable().describe("From submission to finish. Null if it never does"),
  waitSeconds: amount.nullable().describe("The part of `seconds` that is due to waiting and to lost work"),
  dollars: amount.nullable().describe("Its containers' share of the workers"),
  binding: delay.optional().describe("The limit that delays it most"),
  p90Seconds: amount.nullable(),
  odds: amount
    .optional()
    .describe("The probability of finishing within `maxSeconds`, over the runs and the job's own range"),
};

/** Checks a report of `forecast`, from this or an earlier release. */
export const forecastReportSchema = z.strictObject({
  version: z.literal(1),
  ok: z.boolean().describe("The job fits and finishes, and every gate is met"),
  fits: z.boolean().describe("It fits in memory and on disk. If not, the times are as if it did"),
  endless: commonShape.endless,
  approximate: z.boolean().describe("The background had no containers, so they were made up from its totals"),
  ...queueForecastShape,
  range: commonShape.range
    .nullable()
    .describe(
      "Meant to hold 9 real runs in 10, over the runs and the job's own range. Null if more than 1 in 20 never finishes",
    ),
  user: z.string().optional(),
  estimatedSeconds: amount.describe(
    "The job's time with all its executors from the start. Adding the delays gives `seconds`",
  ),
  triedFixes: z
    .array(triedFixSchema)
    .optional()
    .describe("The fixes for the main delays. The time is the turnaround in the median run"),
  delays: z.array(delay).describe("The largest first"),
  submittedMs: amount.describe("On the background's clock"),
  startedMs: amount.nullable(),
  finishedMs: amount.nullable(),
  executors: z.strictObject({
    wanted: amount,
    granted: amount.describe("The most executors that the job held at once"),
  }),
  preemptions: amount,
  resourceSeconds: vectorSchema,
  runs: z.array(z.strictObject({ seed: amount.optional(), submittedMs: amount, seconds: amount.nullable() })),
  queues: z.array(z.strictObject(queueForecastShape)).describe("The queues that were tried, the best first"),
  schedule: scheduleSchema
    .extend({ startMs: amount, utilization: utilizationSchema })
    .optional()
    .describe("Of the median run, from the job's submission to its finish"),
  gates: commonShape.gates,
  history: commonShape.history,
  inputs: commonShape.inputs,
  unknown: commonShape.unknown,
  assumptions: z.array(z.union([commonShape.assumptions.element, keyAssumptionSchema])),
  cluster: commonShape.cluster,
  diagnostics: z.array(queueDiagnosticSchema),
});

/** When a job finishes in a queue, what it costs, and what delays it. */
export type ForecastReport = z.infer<typeof forecastReportSchema>;
