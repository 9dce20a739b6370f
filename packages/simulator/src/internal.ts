// For the other Plancast packages, which pin this one's exact version. It is no API, and may change in any release.
export { WAIT_REASONS } from "./accounts/account.js";
export { meanUtilization } from "./accounts/utilization.js";
export { arrivalsOf, type Recurrence } from "./recurrence.js";
export { type Delay, delaysOf, OTHER_DELAYS } from "./results/delays.js";
export { fairnessOf, percentile } from "./results/summary.js";
export { Timeline } from "./results/timeline.js";
