import type { CostRule } from "@plancast/cost-model";
import { InputError, isInputError } from "@plancast/diagnostics";
import { validate } from "@plancast/diagnostics/internal";
import type { Extent, Inferred, InstructionType } from "@plancast/ir";
import type { PlacementRule } from "@plancast/planner";
import * as z from "zod";
import { type Plugin, titleOf } from "./plugin.js";

const amount = z.number("give a finite number").nonnegative();
const extent = z.union([amount, z.strictObject({ assumed: amount, because: z.string() })]);
const use = z.union([z.enum(["scan", "join", "broadcast", "ignore"]), z.strictObject({ shuffledCopies: amount })]);

const matrixSchema = z.looseObject({ rows: extent, cols: extent, density: amount.max(1).optional() });
const dataflowSchema = z
  .strictObject({
    inputs: z.array(use.optional()),
    work: z.looseObject({}),
    tasks: amount,
    shuffleBytes: amount,
    shuffledRecords: amount,
    broadcastBytes: amount,
    extraScans: amount,
    extraReads: amount,
    keepsPartitioning: z.boolean(),
    resultOnDriver: z.boolean(),
    cache: z.enum(["lazy", "eager"]),
  } satisfies Record<keyof ReturnType<NonNullable<CostRule["dataflow"]>>, z.ZodType>)
  .partial();
const formSchema = z
  .strictObject({ method: z.string(), broadcast: z.array(z.int().nonnegative()), resultOnDriver: z.boolean() })
  .partial();

/**
 * The same plugin, with what its hooks return checked. A misspelt key or a NaN would otherwise change an estimate in
 * silence. Whatever goes wrong in a hook names the plugin and the hook.
 */
export function guarded(plugin: Plugin): Plugin {
  const within = <Result>(hook: string, op: string, call: () => Result): Result => {
    const subject = `\`${hook}\` of "${op}" in ${titleOf(plugin)}`;
    try {
      return call();
    } catch (error) {
      if (!isInputError(error)) throw new Error(`${subject} threw ${error}`, { cause: error });
      throw new InputError(error.diagnostics.map((each) => ({ ...each, message: `from ${subject}: ${each.message}` })));
    }
  };
  // A spread would lose the methods of a class.
  const extended = <Part extends object>(part: Part, hooks: Partial<Part>): Part => Object.setPrototypeOf(hooks, part);
  const type = (own: InstructionType) =>
    extended(own, { infer: (input) => within("infer", own.name, () => own.infer(input).map(soundResult)) });
  const cost = (own: CostRule) =>
    extended(own, {
      work: (input) => within("work", own.op, () => own.work(input)),
      dataflow: (input, cluster) =>
        within("dataflow", own.op, () => validate(dataflowSchema, own.dataflow?.(input, cluster) ?? {})),
    });
  const placement = (own: PlacementRule) =>
    extended(own, {
      onCluster: (input) => within("onCluster", own.op, () => soundForm(own.onCluster(input), input.inputs.length)),
    });
  return {
    ...plugin,
    instructions: plugin.instructions?.map(type),
    costRules: plugin.costRules?.map(cost),
    placementRules: plugin.placementRules?.map(placement),
  };
}

/** A share of some rows is rarely whole, so it is rounded. */
function soundResult(result: Inferred): Inferred {
  if (result.kind === "scalar" || result.kind === "list" || "nnz" in result) return result;
  const { rows, cols } = validate(matrixSchema, result);
  const whole = (length: Extent) =>
    typeof length === "number" ? Math.round(length) : { ...length, assumed: Math.round(length.assumed) };
  return { ...result, rows: whole(rows), cols: whole(cols) };
}

function soundForm(form: unknown, inputs: number): z.infer<typeof formSchema> | undefined {
  if (form === undefined) return undefined;
  const valid = validate(formSchema, form);
  const stray = valid.broadcast?.find((position) => position >= inputs);
  if (stray === undefined) return valid;
  throw new InputError({
    code: "invalid-value",
    message: `there is no input ${stray} to broadcast`,
    fix: "count the inputs from 0",
  });
}
