export type { CapacityCalculator, CapacityContext } from "./capacity/calculators.js";
export { toQuotas } from "./capacity/configured.js";
export { lintQueueTree } from "./checks/lint.js";
export {
  type Acl,
  type AutoCreation,
  type Capacity,
  DEFAULT_HADOOP_VERSION,
  DEFAULT_PARTITION,
  HADOOP_VERSIONS,
  type HadoopVersion,
  type MappingRule,
  type PartitionSpec,
  type QueueSpec,
  type Quota,
  type SchedulerConfig,
} from "./config.js";
export type { QueueDiagnostic, SettingRef } from "./diagnostics.js";
export { type SchedulerExtensions, withBuiltins } from "./extensions.js";
export {
  findRefreshRounding,
  listQueueFigures,
  listTemplateFigures,
  partitionsOf,
  type QueueFigures,
} from "./figures.js";
export { type ApplicationFit, type ApplicationRequest, type CountLimit, fitApplication } from "./fit.js";
export { compareLimits, type LimitChange } from "./limit-changes.js";
export {
  amLimit,
  applicationLimits,
  createUserLimit,
  growthLimit,
  type UserLimit,
  type UserLoad,
  userAmLimit,
  userLimitCap,
  userLimitRange,
} from "./limits.js";
export {
  type ApplicationState,
  type DominantFairnessOptions,
  dominantFairnessPolicy,
  type FairnessOptions,
  fairPolicy,
  fifoPolicy,
} from "./ordering/application-policies.js";
export { Ordering } from "./ordering/ordering.js";
export { compareRanks, type OrderingPolicy, type PolicyDefinition } from "./ordering/policy.js";
export { type QueueState, utilizationPolicy } from "./ordering/queue-policies.js";
export { groupNodes, type NodeGroup } from "./packing.js";
export { computePreemption, defaultPreemption, type PreemptionSettings, type QueueLoad } from "./preemption/amounts.js";
export {
  canAccess,
  findQueue,
  type Hierarchy,
  type PartitionTotals,
  type Queue,
  type QueueAllotment,
  type QueueTree,
  selfAndAncestors,
} from "./queue.js";
export { checkRefresh, inRefreshOrder } from "./refresh.js";
export { createLeaf } from "./submission/auto-creation.js";
export {
  type ApplicationCounts,
  placeSubmission,
  type Rejection,
  type SubmissionResult,
} from "./submission/place.js";
export type { Submission } from "./submission/submission.js";
export {
  findLostAccess,
  findMovedSubmissions,
  type LostAccess,
  type MovedSubmissions,
  type Submitter,
} from "./submission/submission-changes.js";
export { withLeaves } from "./submission/with-leaves.js";
export { createQueueTree, resizeQueueTree } from "./tree.js";
