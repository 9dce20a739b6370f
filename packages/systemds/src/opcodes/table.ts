import type { Instruction, Placement } from "@plancast/ir";
import { aggregateOpcodes } from "./aggregates.js";
import { controlOpcodes } from "./control.js";
import type { Backend, OpcodeDefinition } from "./definition.js";
import { elementwiseOpcodes } from "./elementwise.js";
import { frameOpcodes } from "./frames.js";
import { neuralOpcodes } from "./neural.js";
import { productOpcodes } from "./products.js";
import { rearrangeOpcodes } from "./rearrange.js";
import { sourceOpcodes } from "./sources.js";

const builtinOpcodes: readonly OpcodeDefinition[] = [
  ...sourceOpcodes,
  ...controlOpcodes,
  ...elementwiseOpcodes,
  ...aggregateOpcodes,
  ...productOpcodes,
  ...rearrangeOpcodes,
  ...frameOpcodes,
  ...neuralOpcodes,
];

/** Translates between SystemDS's opcodes and instructions, in both directions. */
export class OpcodeTable {
  readonly #byOpcode = new Map<string, OpcodeDefinition[]>();
  readonly #byOp = new Map<string, OpcodeDefinition[]>();

  /** Definitions given here take precedence over the built-in ones. */
  constructor(added: readonly OpcodeDefinition[] = []) {
    for (const definition of [...added, ...builtinOpcodes]) {
      this.#byOpcode.set(definition.opcode, [...(this.#byOpcode.get(definition.opcode) ?? []), definition]);
      this.#byOp.set(definition.op, [...(this.#byOp.get(definition.op) ?? []), definition]);
    }
  }

  /** Several, if the opcode's meaning depends on how many inputs it has. */
  meaningsOf(opcode: string): readonly OpcodeDefinition[] {
    return this.#byOpcode.get(opcode) ?? [];
  }

  /**
   * As a plan prints it, such as `SPARK mapmm`. A type that has no opcode goes by its own name. Undefined for what
   * is no instruction to SystemDS: declaring a file, or a reblock on the driver.
   */
  spell({ op, params = {} }: Instruction, placement: Placement | undefined): string | undefined {
    const backend: Backend = placement?.site === "cluster" ? "SPARK" : "CP";
    const definitions = this.#byOp.get(op);
    if (!definitions) return op === "read" ? undefined : `${params.backend ?? backend} ${params.opcode ?? op}`;
    const method = backend === "SPARK" ? placement?.method : undefined;
    let best: { opcode: string; score: number } | undefined;
    for (const definition of definitions) {
      const implied = Object.entries(definition.params ?? {});
      if ((definition.backend ?? backend) !== backend || implied.some(([key, value]) => params[key] !== value))
        continue;
      // A list is the one type whose spelling turns on whether a parameter is there at all.
      const suitsNames = op === "list" && Boolean(definition.named) === (params.names !== undefined);
      const score = implied.length + Number(suitsNames) + (definition.method === method ? 100 : 0);
      if (!best || score > best.score) best = { opcode: definition.opcode, score };
    }
    return best && `${backend} ${best.opcode}`;
  }
}
