export { type Bill, bill, billedSecondsOf, dollarsPerSecond, shareDollars, type Terms } from "./bill.js";
export { type Catalog, createCatalog } from "./catalogs/catalog.js";
export { ec2Catalog } from "./catalogs/ec2-catalog.js";
export { type ParseCatalogOptions, parseCatalog } from "./catalogs/parse-catalog.js";
export { discounted, inRegion } from "./catalogs/prices.js";
export { familyAndSize, type Selection, selectMachines } from "./catalogs/select.js";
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
export { heldResourceSeconds } from "./held-resources.js";
export { type Launch, launchOf } from "./launch-files.js";
export { Market, type MarketOptions } from "./market.js";
export { type OptimizerOptions, parseOptimizerOptions } from "./optimizer-options.js";
export { type DocumentKind, readDocument } from "./read-document.js";
export { withWorkers } from "./resize.js";
export {
  type ParseClusterOptions,
  parseCluster,
  type ResolveClusterOptions,
  resolveCluster,
} from "./resolve-cluster.js";
export { parseSparkDefaults, parseSparkSetting, type SparkSetting } from "./spark-conf.js";
export { type ContainerRequest, type SparkRequest, sparkRequest } from "./spark-request.js";
