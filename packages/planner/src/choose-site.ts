import { isMatrix, isSparse, type Placement, type Site, type SizedInstruction } from "@plancast/ir";
import type { ClusterForm, PlacementRule } from "./placement-rule.js";
import { bytesOf, fitsWith, type Input, ON_DRIVER } from "./rules/shared.js";
import { DECIDED_AT_RUN_TIME } from "./rules/storage.js";

const MAX_DRIVER_DIMENSION = 2 ** 31 - 1;

function touchesMatrix({ inputs, outputs }: Pick<Input, "inputs" | "outputs">): boolean {
  return inputs.some(isMatrix) || outputs.some(isMatrix);
}

export function fitsDriver(rule: PlacementRule | undefined, input: Input): boolean {
  const isTooLong = [...input.inputs, ...input.outputs].some(
    (value) => isMatrix(value) && Math.max(value.rows, value.cols) > MAX_DRIVER_DIMENSION,
  );
  return !isTooLong && (rule?.fitsDriver?.(input) ?? fitsWith(input));
}

/** For an instruction that has no placement yet. It stays on the driver all the same if it has no distributed form. */
export function chooseSite(rule: PlacementRule | undefined, input: Input): Site {
  if (!rule || input.mode === "singlenode" || !touchesMatrix(input)) return "driver";
  return input.mode === "spark" || !fitsDriver(rule, input) || rule.followsInput?.(input) ? "cluster" : "driver";
}

export interface Revision {
  /** SystemDS compiles the block again before it runs. */
  readonly isRecompiled: boolean;
  /** The factor by which the data has changed since the plan was placed. */
  readonly scale: number;
}

/** What becomes at run time of the placement that an instruction came with. */
export function revise(
  sized: SizedInstruction,
  given: Placement,
  rule: PlacementRule | undefined,
  input: Input,
  { isRecompiled, scale }: Revision,
): Placement {
  if (input.mode === "singlenode" || !touchesMatrix(input)) return given.site === "driver" ? given : ON_DRIVER;
  if (!rule) return given;
  const isDecidedAtRunTime = DECIDED_AT_RUN_TIME.has(sized.instruction.op);
  const isOpen = input.mode === "spark" ? isRecompiled && given.site === "cluster" : isRecompiled || isDecidedAtRunTime;
  const usual = isOpen ? recompiled(sized, given, rule, input) : given;
  return usual === given && scale !== 1 ? atScale(given, rule, input, scale) : usual;
}

/** SystemDS found room on the driver, so it takes more than a doubt about working memory to move the instruction. */
function outgrowsDriver(rule: PlacementRule, input: Input): boolean {
  return !fitsDriver(rule, input) && !input.limits.fitsDriver(bytesOf([...input.inputs, ...input.outputs]));
}

function recompiled(sized: SizedInstruction, given: Placement, rule: PlacementRule, input: Input): Placement {
  if (given.site === "driver") return (outgrowsDriver(rule, input) && onCluster(rule.onCluster(input))) || given;
  if (chooseSite(rule, input) === "driver") return ON_DRIVER;
  const form = DECIDED_AT_RUN_TIME.has(sized.instruction.op) ? undefined : rule.onCluster(input);
  // With the non-zeros counted a join may become a broadcast; where all was known from the start, the choice stands.
  const gainsBroadcast = !given.broadcast?.length && Boolean(form?.broadcast?.length);
  const wasUnsure = sized.inputs.some((value) => isMatrix(value) && (value.basis !== "exact" || isSparse(value)));
  return (gainsBroadcast && wasUnsure && onCluster(form)) || given;
}

/** More data never brings work to the driver, and less never sends any away. */
function atScale(given: Placement, rule: PlacementRule, input: Input, scale: number): Placement {
  if (scale < 1)
    return given.site === "cluster" && input.mode === "hybrid" && fitsDriver(rule, input) ? ON_DRIVER : given;
  const form = rule.onCluster(input);
  const isOutgrown =
    given.site === "driver"
      ? outgrowsDriver(rule, input)
      : Boolean(given.broadcast?.length) && !form?.broadcast?.length;
  return (isOutgrown && onCluster(form)) || given;
}

export function onCluster(form: ClusterForm | undefined): Placement | undefined {
  return form && { site: "cluster", ...form };
}
