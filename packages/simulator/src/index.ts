export type { Account, Wait, WaitCause, WaitReason } from "./accounts/account.js";
export type { Period } from "./accounts/utilization.js";
export type { ContainerEvent, Observer, Snapshot } from "./observer.js";
export { type Spread, type Summary, summarize } from "./results/summary.js";
export {
  type AllocationSettings,
  type Application,
  type DynamicAllocation,
  defaultAllocation,
  type Scenario,
  type SimulatedNode,
  type SparkWork,
  type TaskGroup,
  type TaskWork,
} from "./scenario.js";
export { type Outcome, runScenario } from "./simulation.js";
