import type { CostRule } from "@plancast/cost-model";
import { closestName, InputError, validate } from "@plancast/diagnostics";
import { builtinInstructions, createRegistry, type InstructionRegistry, type InstructionType } from "@plancast/ir";
import type { PlacementRule } from "@plancast/planner";
import type { Extensions as SchedulerExtensions } from "@plancast/scheduler";
import type { DmlFunction, OpcodeDefinition } from "@plancast/systemds";
import * as z from "zod";

export const PLUGIN_API_VERSION = 1;

/** What a plugin's module exports by default. */
export interface Plugin extends SchedulerExtensions {
  readonly name: string;
  readonly apiVersion: typeof PLUGIN_API_VERSION;
  readonly instructions?: readonly InstructionType[];
  /** One for a built-in type replaces that type's rule. */
  readonly costRules?: readonly CostRule[];
  readonly placementRules?: readonly PlacementRule[];
  readonly opcodes?: readonly OpcodeDefinition[];
  /** What DML scripts may call. */
  readonly functions?: readonly DmlFunction[];
}

const method = z.custom((value) => typeof value === "function", "give a function");
const paramsSchema = z.custom((value) => typeof Object(value).safeParse === "function", "give a zod schema");
const listOf = (shape: z.ZodRawShape) => z.array(z.looseObject(shape)).optional();

const pluginSchema = z.strictObject({
  name: z.string().min(1),
  apiVersion: z.literal(PLUGIN_API_VERSION, `this release loads plugins of API version ${PLUGIN_API_VERSION}`),
  instructions: listOf({ name: z.string().min(1), params: paramsSchema, infer: method }),
  costRules: listOf({ op: z.string(), work: method, dataflow: method.optional() }),
  placementRules: listOf({
    op: z.string(),
    onCluster: method,
    fitsDriver: method.optional(),
    plannedResult: method.optional(),
    followsInput: method.optional(),
    lower: method.optional(),
    lift: method.optional(),
  }),
  opcodes: listOf({ opcode: z.string(), op: z.string(), read: method.optional() }),
  functions: listOf({ name: z.string().min(1), parameters: z.array(z.string()), compile: method }),
  applicationPolicies: listOf({ name: z.string().min(1), create: method }),
  queuePolicies: listOf({ name: z.string().min(1), create: method }),
  capacityCalculators: listOf({
    name: z.string().min(1),
    suffix: z.string().regex(/^[a-z]+$/i, "give letters"),
    guarantees: method,
    ceiling: method.optional(),
  }),
});

/** Takes what `import()` gave: a module that exports a plugin by default, or exports its parts by name. */
export function checkPlugin(module: unknown, file?: string): Plugin {
  const exported: { default?: unknown } = Object(module);
  const plugin = exported.default ?? { ...exported };
  validate(pluginSchema, plugin, () => ({ file }));
  return plugin as Plugin;
}

export interface Extensions extends Required<Pick<Plugin, "costRules" | "placementRules" | "opcodes" | "functions">> {
  readonly registry: InstructionRegistry;
}

/** Joins plugins in order, so that a later one's rule wins. A rule for a misspelt type would do nothing in silence. */
export function joinPlugins(plugins: readonly Plugin[] = []): Extensions {
  const registry = createRegistry([
    ...builtinInstructions,
    ...plugins.flatMap(({ instructions = [] }) => instructions),
  ]);
  for (const { name, costRules = [], placementRules = [], opcodes = [] } of plugins) {
    const stray = [...costRules, ...placementRules, ...opcodes].find(({ op }) => !registry.has(op));
    if (!stray) continue;
    const likely = closestName(stray.op, [...registry.keys()]);
    throw new InputError({
      code: "unknown-instruction-type",
      message: `the plugin ${name} refers to the instruction type "${stray.op}", which nothing defines`,
      fix: likely ? `did you mean "${likely}"?` : "define it under `instructions`, or load the plugin that does",
    });
  }
  return {
    registry,
    costRules: plugins.flatMap(({ costRules = [] }) => costRules),
    placementRules: plugins.flatMap(({ placementRules = [] }) => placementRules),
    functions: plugins.flatMap(({ functions = [] }) => functions),
    opcodes: plugins.toReversed().flatMap(({ opcodes = [] }) => opcodes),
  };
}

export function schedulerExtensionsOf(plugins: readonly Plugin[]): SchedulerExtensions {
  return {
    applicationPolicies: plugins.flatMap(({ applicationPolicies = [] }) => applicationPolicies),
    queuePolicies: plugins.flatMap(({ queuePolicies = [] }) => queuePolicies),
    capacityCalculators: plugins.flatMap(({ capacityCalculators = [] }) => capacityCalculators),
  };
}
