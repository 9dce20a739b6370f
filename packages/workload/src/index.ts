export {
  type DriverStep,
  type JobProfile,
  type MeasuredStage,
  type MeasuredStep,
  type StageStep,
  type Step,
  stretchProfile,
  waves,
} from "./job-profile.js";
export { JobRun, profileSeconds } from "./job-run.js";
export type { MeasuredLatencies, MeasuredOpcode, MeasuredRun } from "./measured-run.js";
export { type Scaling, scalingOf } from "./scaling.js";
