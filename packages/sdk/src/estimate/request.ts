import { EXECUTION_MODES, overridesSchema } from "@plancast/ir/internal";
import * as z from "zod";
import type { WithProfile } from "../profile.js";
import type { WithJob } from "../read-job.js";
import { scriptShape } from "../read-script.js";
import { sourceSchema } from "../source.js";
import { sparkSettingsShape } from "../spark-settings.js";

/** The fields of a request that describe a job on a cluster, and its limits. */
export const jobShape = {
  job: sourceSchema.describe(
    "A DML script, the console of `systemds -explain runtime`, plan JSON, or a plain Spark event log",
  ),
  ...scriptShape,
  cluster: sourceSchema.describe("A cluster file"),
  profile: sourceSchema.optional().describe("What `calibrate` measured of the cluster's machines"),
  ...sparkSettingsShape,
  scale: z.number().positive().optional().describe("A factor on the job's data"),
  exec: z.enum(EXECUTION_MODES).optional().describe("The execution mode, where it is not the plan's own"),
  replan: z.boolean().optional().describe("Place the plan anew for this cluster, whichever it was compiled for"),
  ...overridesSchema.shape,
  maxSeconds: z.number().nonnegative().optional(),
  maxDollars: z.number().nonnegative().optional(),
};

/** What `estimate` accepts. */
export const estimateRequestSchema = z.strictObject({
  ...jobShape,
  top: z.int().nonnegative().default(10).describe("How many of the costliest instructions or stages to list"),
});

/** A job and a cluster. The other fields are the flags of `plancast estimate`. */
export type EstimateRequest = WithJob<z.input<typeof estimateRequestSchema>>;
export type ValidEstimateRequest = WithJob<z.output<typeof estimateRequestSchema>>;
/** What is left of a request once its files are read. */
export type TimingRequest = WithProfile<Omit<ValidEstimateRequest, "job" | "cluster">>;
