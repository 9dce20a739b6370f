import * as z from "zod";
import { keyAssumptionSchema, queueDiagnosticSchema, vectorSchema } from "./shared.js";
import {
  causeShape,
  explainedCauseShape,
  goalSchema,
  problemSchema,
  scheduleSchema,
  triedFixSchema,
  waitingSchema,
} from "./waits.js";

const amount = z.number().nonnegative();
const spread = z.strictObject({ median: amount, p95: amount }).optional();

const summaryShape = {
  applications: amount,
  finished: amount,
  rejected: amount,
  stuck: amount,
  startWaitMs: spread.describe(
    "From submission until the master runs. This field and the next three count only finished applications",
  ),
  waitMs: spread.describe("The time with any request unmet, before the start or after"),
  runMs: spread.describe("From start to finish"),
  turnaroundMs: spread.describe("From submission to finish"),
  preemptions: amount,
  resourceSeconds: vectorSchema.describe("Preempted use included"),
  preemptedResourceSeconds: vectorSchema,
  waits: z
    .array(z.strictObject({ ...explainedCauseShape, ms: amount }))
    .describe("The waits of the finished applications, the longest first"),
};

export const utilizationSchema = z
  .strictObject({ mean: vectorSchema, periodMs: amount, periods: z.array(vectorSchema) })
  .describe("Shares of the cluster from 0 to 1, from `startMs` on");

const runShape = {
  allocations: amount.describe("Containers granted, masters included"),
  startMs: amount,
  endMs: amount,
  total: z.strictObject(summaryShape),
  queues: z.array(z.strictObject({ path: z.string(), ...summaryShape })),
  users: z.array(z.strictObject({ user: z.string(), ...summaryShape })),
  fairness: z
    .strictObject({ queues: amount.optional(), users: amount.optional() })
    .describe("Jain's index of the share of time in which applications lack nothing. 1 is even"),
  utilization: utilizationSchema,
};

const traceEvent = z.looseObject({ name: z.string(), ph: z.string(), pid: z.number() });

/** Checks a report of `simulate`, from this or an earlier release. */
export const simulateReportSchema = z.strictObject({
  version: z.literal(1),
  ok: z.boolean().describe("Hadoop accepts the configuration. If not, nothing was simulated"),
  approximate: z.boolean().describe("The workload had no containers, so they were made up from its totals"),
  nodes: amount,
  seed: amount.optional(),
  ...runShape,
  applications: z.array(
    z.strictObject({
      id: z.string(),
      queue: z.string().describe("The leaf's path, or what was asked for if there is none"),
      user: z.string(),
      state: z.enum(["finished", "rejected", "stuck"]),
      submittedMs: amount,
      startedMs: amount.nullable(),
      finishedMs: amount.nullable(),
      waits: z.array(z.strictObject({ ...causeShape, phase: z.enum(["start", "running"]), ms: amount })),
      allocations: amount,
      preemptions: amount,
      resourceSeconds: vectorSchema,
      problem: problemSchema.optional(),
    }),
  ),
  waiting: z
    .array(waitingSchema)
    .optional()
    .describe("Of an /apps reply: who was waiting when it was taken, the longest first. The replay lacks these waits"),
  recordedWaits: z
    .array(
      z.strictObject({
        queue: z.string(),
        hourMs: amount,
        applications: amount,
        unstarted: amount,
        medianMs: amount,
        p95Ms: amount,
      }),
    )
    .optional()
    .describe("Of an /apps reply: the real waits to start, by queue and by the hour of submission since 1970"),
  triedFixes: z
    .array(triedFixSchema)
    .optional()
    .describe("The fixes for the main causes of waiting. The time is the mean waiting in `queue`"),
  goals: z.array(goalSchema).optional().describe("The request's goals, with what the run gave"),
  changedKeys: z
    .array(z.strictObject({ key: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
    .optional()
    .describe("What `diff`, `set` and `add` changed"),
  before: z.strictObject(runShape).optional().describe("The same workload without `diff`, `set` and `add`"),
  schedule: scheduleSchema.optional(),
  timeline: z
    .strictObject({ traceEvents: z.array(traceEvent) })
    .optional()
    .describe("In Chrome's trace format"),
  assumptions: z.array(keyAssumptionSchema),
  diagnostics: z.array(queueDiagnosticSchema),
});

/** Who waited, how long and for what, by application, queue and user. */
export type SimulateReport = z.infer<typeof simulateReportSchema>;
/** The figures of one simulation, before or after a change. */
export type SimulatedRun = NonNullable<SimulateReport["before"]>;
