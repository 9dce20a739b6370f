import * as z from "zod";
import { keyAssumptionSchema, queueDiagnosticSchema, vectorSchema } from "./shared.js";
import { goalSchema } from "./waits.js";

const timeMs = z.number().nonnegative().nullable();

/** Checks a report of `tune`, from this or an earlier release. */
export const tuneReportSchema = z.strictObject({
  version: z.literal(1),
  ok: z.boolean().describe("The goals are met on the nodes as they are, also on the seeds of `confirmation`"),
  outcome: z
    .enum(["already", "edits", "nodes", "unreachable"])
    .describe("What meets the goals. With `unreachable`, the edits are those that came nearest"),
  edits: z.array(z.strictObject({ key: z.string(), before: z.string().nullable(), value: z.string() })),
  needs: z.enum(["refresh", "restart", "mutation-api"]).optional().describe("What applies the edits"),
  nodes: z.strictObject({
    count: z.number().describe("How many there are now"),
    added: z.number(),
    spare: z.number().optional().describe("If the goals are met already, the most that can go"),
    each: vectorSchema.optional().describe("The size of a node that is added or can go"),
    dollarsPerHour: z.number().optional().describe("The price of all the nodes that are added or can go"),
  }),
  hadoop: z.string().optional().describe("The release of Hadoop that was followed"),
  withoutNodes: z
    .array(goalSchema)
    .optional()
    .describe("If nodes are needed: the goals under the edits that came nearest without them"),
  goals: z.array(goalSchema.extend({ beforeMs: timeMs })),
  tolerance: z.number(),
  queues: z
    .array(z.strictObject({ path: z.string(), beforeMs: timeMs, afterMs: timeMs }))
    .describe("The p95 turnaround in each leaf. Null if an application that never finishes decides it"),
  confirmation: z
    .strictObject({
      seeds: z.array(z.number()),
      holds: z.boolean().describe("The goals and the tolerance hold over these seeds together"),
      goals: z.array(goalSchema),
    })
    .optional()
    .describe("Runs of recurring jobs on seeds that the answer was not chosen on"),
  simulations: z.number(),
  assumptions: z.array(keyAssumptionSchema),
  diagnostics: z.array(queueDiagnosticSchema),
});

/** The edits or nodes with which a workload meets its goals. */
export type TuneReport = z.infer<typeof tuneReportSchema>;
