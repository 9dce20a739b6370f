export type { ClusterView, CostInput, CostRule, Dataflow, InputUse } from "./cost-rule.js";
export { type CostOptions, type Estimate, estimatePlan, type InstructionCost } from "./estimate-plan.js";
export type { Unknown } from "./execution/executor.js";
export type { Counters } from "./execution/ledger.js";
export type { Shortfall } from "./fit.js";
export { defaultRates, type Rates } from "./rates.js";
export { builtinCostRules } from "./rules/builtins.js";
export { SPLIT_BYTES } from "./stores.js";
export { COMPONENTS, type Component, type FileWork, type Split, type Work } from "./work.js";
