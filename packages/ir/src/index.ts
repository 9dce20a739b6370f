export {
  buildPlan,
  type EmitOptions,
  type Input,
  type InputFile,
  type PlanBuilder,
  type Ref,
  type Variable,
} from "./builder.js";
export { Gauge } from "./gauge.js";
export { GENERIC_SUFFIX } from "./inference/calls.js";
export { type InferOptions, inferPlan } from "./inference/infer-plan.js";
export { type Overrides, overridesSchema } from "./inference/overrides.js";
export { type ScaledInput, sizesAtScale } from "./inference/scale.js";
export {
  type Assumption,
  allSizedBlocks,
  assumptionsOf,
  type SizedBasicBlock,
  type SizedBlock,
  type SizedBranch,
  type SizedCall,
  type SizedInstruction,
  type SizedLoop,
  type SizedPlan,
  sizedInstructionsOf,
} from "./inference/sized-plan.js";
export { type BuiltinOp, builtinInstructions, ops, type ParamsOf } from "./instructions/builtins.js";
export { imageWindow, lstmSizes } from "./instructions/neural.js";
export { einsumIndexes } from "./instructions/products.js";
export {
  type BinaryFunction,
  binaryFunctions,
  type UnaryFunction,
  unaryFunctions,
} from "./instructions/scalar-functions.js";
export { parsePlan, stringifyPlan } from "./json/plan-json.js";
export { planJsonSchema } from "./json/schema.js";
export { literal, referencedNames } from "./operand.js";
export * from "./plan.js";
export * from "./registry.js";
export { type RewriteOptions, rewritePlan } from "./rewrites/rewrite-plan.js";
export * from "./sizes.js";
export { allBlocks, allInstructions, expressionsOf } from "./traverse.js";
export {
  asLiteral,
  asMatrix,
  asNumber,
  type Basis,
  isMatrix,
  type ListValue,
  type MatrixValue,
  type ScalarValue,
  type Value,
} from "./values.js";
