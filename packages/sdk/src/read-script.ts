import type { Source } from "@plancast/diagnostics";
import { type Diagnostic, InputError, isInputError, type ReadReference } from "@plancast/diagnostics";
import { allSizedBlocks, inferPlan, type Overrides, type Plan, sizedInstructionsOf } from "@plancast/ir";
import { parseDml, type ScriptLibrary } from "@plancast/systemds";
import * as z from "zod";
import type { Extensions } from "./plugins/join.js";
import type { Plugin } from "./plugins/plugin.js";

const argumentSchema = z.union([z.string(), z.number(), z.boolean()]);

export const scriptShape = {
  nvargs: z.record(z.string(), argumentSchema).optional().describe("The values of a script's $name arguments"),
  args: z.array(argumentSchema).optional().describe("The values of its $1, $2 and so on"),
};

export type ScriptRequest = z.infer<z.ZodObject<typeof scriptShape>> & Overrides;

/** What a question about a job takes beside its request: the parts that JSON cannot hold. */
export interface JobOptions {
  readonly plugins?: readonly Plugin[];
  /** Finds a file that another names, such as a script's `.mtd` files and what it sources. Without it, none is. */
  readonly readReference?: ReadReference;
  /** The scripts that come with SystemDS, such as `lm`. `scriptsInJar` gives them. */
  readonly library?: ScriptLibrary;
}

export function readScript(
  { text, file }: Source,
  request: ScriptRequest,
  { functions, registry }: Extensions,
  { readReference, library }: JobOptions,
): { plan: Plan; diagnostics: Diagnostic[] } {
  const { nvargs, args, size } = request;
  const { plan, diagnostics, withSourceLine } = parseDml(text, {
    file,
    nvargs,
    args,
    size,
    readReference,
    library,
    functions,
  });
  try {
    return { plan, diagnostics: [...checkSizes(plan, file, request, registry).map(withSourceLine), ...diagnostics] };
  } catch (error) {
    throw isInputError(error) ? new InputError(error.diagnostics.map(withSourceLine)) : error;
  }
}

/** For a plan that no compiler has seen. Throws at what would surely fail, and gives what might. */
export function checkSizes(
  plan: Plan,
  file: string | undefined,
  { iterations, odds, size, sparsity }: Overrides,
  registry: Extensions["registry"],
): Diagnostic[] {
  const { body } = inferPlan(plan, {
    registry,
    file,
    checksSizes: true,
    overrides: { iterations, odds, size, sparsity },
  });
  const warnings = [...allSizedBlocks(body)].flatMap(sizedInstructionsOf).flatMap(({ warning }) => warning ?? []);
  return [...new Map(warnings.map((each) => [JSON.stringify([each.file, each.line, each.column]), each])).values()];
}
