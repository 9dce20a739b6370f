export type { Goal } from "./goal.js";
export type { PlanJob } from "./plan-job.js";
export { type Choice, type SearchOptions, searchClusters } from "./search-clusters.js";
