import { orTyped, typed } from "@plancast/resources";
import * as z from "zod";
import { field } from "../fields.js";
import { goalsSchema, simulationShape } from "../simulate/setup.js";
import { sourceSchema } from "../source.js";

const { join, fail, schedule, ...clusterShape } = simulationShape;

/** What `tune` accepts. */
export const tuneRequestSchema = z.strictObject({
  trace: sourceSchema.describe("An SLS trace, an /apps reply, or recurring jobs in YAML"),
  ...clusterShape,
  goal: goalsSchema,
  tolerance: orTyped(z.number().min(0).max(100), typed.share)
    .optional()
    .describe("The fraction by which the p95 turnaround of a queue without a goal may grow. By default 0.1"),
  pin: z.array(z.string()).optional().describe("Keys, or paths of queues, that must not change"),
  nodePrice: field.dollars.optional().describe("Dollars an hour for one node. By default a cluster file's"),
});

/** A workload, a configuration, its nodes and some goals. The fields are the flags of `plancast tune`. */
export type TuneRequest = z.input<typeof tuneRequestSchema>;
export type ValidTuneRequest = z.output<typeof tuneRequestSchema>;
