import type { ReadReference, Source } from "@plancast/diagnostics";
import { loadScheduler, type NodeList, parseConfiguration, parseHadoopVersion } from "@plancast/yarn";
import * as z from "zod";
import type { Extensions } from "./plugins/join.js";
import type { Plugin } from "./plugins/plugin.js";
import { sourceSchema } from "./source.js";

/** What a question about queues takes beside its request. */
export interface SharedClusterOptions {
  readonly plugins?: readonly Plugin[];
  /** Finds an included XML file, or a file of mapping rules. Without it, none is followed. */
  readonly readReference?: ReadReference;
}

export const configSchema = z
  .array(sourceSchema)
  .min(1)
  .describe("The configuration's files. A later one replaces an earlier one's keys");

/** The fields of a request that describe the nodes and the release that they run. */
export const nodesShape = {
  hadoop: z.string().optional().describe("The release of Hadoop to follow, `3.3` or `3.4`. By default 3.4"),
  nodes: sourceSchema.optional().describe("An SLS topology, a /nodes or /scheduler reply, or a cluster file"),
  nodeGroup: z.array(z.string()).optional().describe("Further nodes, each group as `10:memory=64Gi,vcores=16`"),
  sharedLabel: z.array(z.string()).optional().describe("Labels that are not exclusive"),
};

/** Loads the request's configuration on some nodes, with what the plugins add. */
export function loadQueues(
  request: { queues: Source[]; hadoop?: string },
  nodes: NodeList,
  { scheduler }: Extensions,
  { readReference }: SharedClusterOptions,
) {
  const loadOptions = { ...scheduler, readReference, hadoopVersion: parseHadoopVersion(request.hadoop) };
  return { loaded: loadScheduler(parseConfiguration(request.queues, loadOptions), nodes, loadOptions), loadOptions };
}
