import * as z from "zod";
import { jobShape } from "../estimate/request.js";
import { field } from "../fields.js";
import type { WithJob } from "../jobs/logs-in-requests.js";
import type { JobOptions } from "../jobs/read-script.js";
import { sourceSchema } from "../source.js";

const { exec, replan, cluster, ...shared } = jobShape;
const names = z.array(z.string()).optional();

/** What `optimize` accepts. */
export const optimizeRequestSchema = z.strictObject({
  ...shared,
  cluster: sourceSchema.optional().describe("A cluster file, of which only the number of workers is then searched"),
  catalog: sourceSchema
    .optional()
    .describe("The machines to choose from, in CSV or YAML, in place of the built-in ones"),
  provider: z
    .string()
    .optional()
    .describe("Whose catalog to search: `aws`, `gcp`, `azure`, or a provider that a plugin adds"),
  spot: z.boolean().optional().describe("Take the catalog's spot prices"),
  discount: field.share.optional().describe("The share to take off every machine's price"),
  regionalPrices: sourceSchema.optional().describe("SystemDS's aws_regional_prices.csv"),
  region: z.string().optional().describe("The region of that table whose EMR fee and EBS price apply"),
  billing: z.string().toLowerCase().optional().describe("`none`, or a provider's tariff such as `emr` or `ec2`"),
  launchSeconds: field.seconds.optional(),
  options: sourceSchema.optional().describe("SystemDS's options.properties. The request's own fields come first"),
  objective: z.enum(["dollars", "seconds", "weighted"]).optional().describe("What is to be least"),
  timeWeight: field.share.optional().describe("w in w × seconds + (1 − w) × dollars"),
  minWorkers: field.count.optional(),
  maxWorkers: field.count.optional(),
  maxCores: field.positiveCount.optional().describe("A quota on the vcores of the driver and the workers together"),
  families: names,
  sizes: names,
  allGenerations: z.boolean().optional().describe("Also search the provider's previous generations"),
  exhaustive: z.boolean().optional().describe("Plan for every cluster, with no cache and no bound"),
  bestOnly: z.boolean().optional().describe("Leave out the frontier, the runners-up and the sensitivity"),
  launchFiles: z.boolean().optional().describe("Adds its launch files to every point of the frontier"),
});

/** A job. The other fields are the flags of `plancast optimize`. */
export type OptimizeRequest = WithJob<z.input<typeof optimizeRequestSchema>>;
export type ValidOptimizeRequest = WithJob<z.output<typeof optimizeRequestSchema>>;

/** What `optimize` takes beside its request. */
export interface OptimizeOptions extends JobOptions {
  readonly onProgress?: (share: number) => void;
}
