import type { Cluster } from "./cluster.js";
import type { ClusterFile } from "./cluster-file.js";
import { resolveCluster } from "./resolve-cluster.js";

const INSTANCES_KEY = "spark.executor.instances";

/** The cluster's file with another number of workers. If it states its executors, each worker keeps as many. */
export function withWorkers({ file, workers: given }: Cluster, workers: number): ClusterFile {
  const { worker, spark, ...rest } = file;
  const { [INSTANCES_KEY]: instances, ...settings } = spark ?? {};
  const withSettings = (added: Record<string, number>): ClusterFile => ({
    ...rest,
    workers,
    ...(workers > 0 && { worker }),
    ...(Object.keys({ ...settings, ...added }).length > 0 && { spark: { ...settings, ...added } }),
  });
  if (instances === undefined || workers === 0) return withSettings({});
  const asked = withSettings({ [INSTANCES_KEY]: Math.ceil(Number(instances) / Math.max(1, given)) * workers });
  return withSettings({ [INSTANCES_KEY]: resolveCluster(asked).executors.count });
}
