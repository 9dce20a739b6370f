export { type DetectedMode, detectMode, modeFor } from "./detect-mode.js";
export { type LiftOptions, liftPlan, liftUnsizedBlocks } from "./lift-plan.js";
export type { Budgets, Limits } from "./limits.js";
export { type PlacedPlan, type PlaceOptions, placePlan } from "./place-plan.js";
export type {
  ClusterForm,
  Draft,
  Lowering,
  PlacementInput,
  PlacementRule,
  Source,
  Step,
  Surroundings,
  Term,
} from "./placement-rule.js";
