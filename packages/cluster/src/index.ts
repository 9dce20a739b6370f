export { type Bill, bill, shareDollars } from "./bill.js";
export { type Catalog, createCatalog } from "./catalog.js";
export type {
  Billing,
  Cluster,
  Containers,
  DerivedSetting,
  DriverSide,
  Executors,
  Machine,
  MemoryBudgets,
  TaskSide,
  YarnResources,
} from "./cluster.js";
export { type ClusterFile, clusterFileSchema } from "./cluster-file.js";
export { type DriverChange, driverForHeap } from "./driver-for-heap.js";
export { ec2Catalog } from "./ec2-catalog.js";
export { heldResourceSeconds } from "./held-resources.js";
export {
  type ParseClusterOptions,
  parseCluster,
  type ResolveClusterOptions,
  resolveCluster,
} from "./resolve-cluster.js";
export { parseSparkDefaults, parseSparkSetting, type SparkSetting } from "./spark-conf.js";
export { type ContainerRequest, type SparkRequest, sparkRequest } from "./spark-request.js";
