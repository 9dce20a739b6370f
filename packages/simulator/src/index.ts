export {
  type ApplicationAccount,
  WAIT_REASONS,
  type Wait,
  type WaitCause,
  type WaitReason,
} from "./accounts/account.js";
export { meanUtilization, type UtilizationPeriod } from "./accounts/utilization.js";
export { type Forecast, type ForecastQuestion, forecastJob } from "./forecast/forecast-job.js";
export type { QueueOdds, RunFigures } from "./forecast/odds.js";
export { type QueueForecast, turnaroundSecondsOf } from "./forecast/queue-forecast.js";
export type { SparkApplication } from "./forecast/spark-application.js";
export { type ForecastTask, runForecastTask } from "./forecast/tasks.js";
export { type Background, listSubmissions, planTrials, type Trial, type TrialOptions } from "./forecast/trials.js";
export type { ContainerEvent, Observer, Snapshot } from "./observer.js";
export { type Arrival, generateArrivals, type Recurrence } from "./recurrence.js";
export { type Delay, explainDelays, OTHER_DELAYS } from "./results/delays.js";
export { groupAccounts, queueOf } from "./results/groups.js";
export { type Schedule, ScheduleRecorder, type WaitSpan } from "./results/schedule.js";
export {
  computeFairness,
  type Percentiles,
  percentile,
  type Summary,
  summarize,
} from "./results/summary.js";
export { Timeline, type TraceEvent } from "./results/timeline.js";
export {
  type AllocationSettings,
  type Application,
  defaultAllocation,
  type Scenario,
  type SimulatedNode,
  type SparkWork,
  type TaskGroup,
  type TaskWork,
} from "./scenario.js";
export { runScenario, type SimulationOutcome } from "./simulation.js";
export { findUnknownHosts } from "./unknown-hosts.js";
