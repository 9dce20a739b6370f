import type { FileFormat, Operand, Params, Placement, ValueKind } from "@plancast/ir";

/** SystemDS's names for the driver and the cluster. */
export type Backend = "CP" | "SPARK";

/** One instruction of a plan, cut into its parts. */
export interface InstructionText {
  /** The operands that are printed with their types, outputs left out. */
  readonly inputs: readonly Operand[];
  /** The bare words, in order: flags, thread counts, and constants printed without a type. */
  readonly flags: readonly string[];
  /** The `key=value` parameters, for an opcode that is `named`. */
  readonly named: ReadonlyMap<string, string>;
  /** The format of the file that the first input stands for, if it does. */
  readonly inputFormat?: FileFormat;
  /** A word that is a constant or else a variable. Undefined stays undefined. */
  operand(word: string | undefined): Operand | undefined;
  /** A word that may also be a string. It is a variable only if one of that name is set. */
  operandOrText(word: string | undefined): Operand | undefined;
}

/** What an opcode's `read` makes of an instruction's text. */
export interface Reading extends Pick<Placement, "broadcast"> {
  /** One that is undefined makes the line malformed. */
  readonly inputs?: readonly (Operand | undefined)[];
  readonly params?: Params;
}

/** How one SystemDS opcode reads as an instruction. The same entry spells that instruction again. */
export interface OpcodeDefinition {
  readonly opcode: string;
  /** The instruction type. */
  readonly op: string;
  /** Both when absent. */
  readonly backend?: Backend;
  /** Parameters that the opcode itself implies. */
  readonly params?: Params;
  /** The physical operator that the opcode stands for on the cluster. */
  readonly method?: string;
  /** For an opcode with two meanings, the number of typed inputs that selects this one. */
  readonly inputCount?: number;
  /** Its parameters are printed as `key=value`. */
  readonly named?: boolean;
  /** How many of the typed operands, counted from the end, are outputs. One when absent. */
  readonly outputs?: number;
  /** Instead, the kinds of results that are printed as bare names after the inputs. */
  readonly bareOutputs?: readonly ValueKind[];
  /** The plan declares a wrong size for the result, which is therefore inferred. So it is for all bare outputs. */
  readonly misdeclared?: boolean;
  /** Needed only where the inputs are not simply the typed operands, or flags matter. */
  read?(text: InstructionText): Reading;
}
