import { type Diagnostic, type Fault, InputError } from "@plancast/diagnostics";
import type { Instruction } from "../plan.js";
import type { InferenceInput, InstructionType } from "../registry.js";
import { cells } from "../sizes.js";
import { isMatrix } from "../values.js";
import { positionOf } from "./check.js";
import type { Frame } from "./context.js";

/** Has each type check its inputs. A fault is an error where the job surely meets it, and a warning elsewhere. */
export class Objections {
  /** How many of the branches around the current instruction might go the other way. */
  openBranches = 0;
  /** The call in the main program that led to the current instruction. */
  outerCall: Instruction | undefined;
  readonly #file: string | undefined;

  constructor(file: string | undefined) {
    this.#file = file;
  }

  raise(
    type: InstructionType,
    input: InferenceInput<unknown>,
    instruction: Instruction,
    { file, functionName }: Frame,
  ): Diagnostic | undefined {
    if (!type.check || input.inputs.some(({ kind, basis }) => kind !== "scalar" && basis !== "exact")) return undefined;
    const objection = type.check(input);
    if (!objection) return undefined;
    const fault = { code: "dimension-mismatch", ...objection, ...positionOf(instruction, file ?? this.#file) };
    if (fault.line === undefined) fault.message = `in ${type.name}: ${fault.message}`;
    if (this.openBranches > 0) {
      // A `stop` in a branch is the script's own guard, and a single cell its way to say that an argument is absent.
      return type.hasEffect || input.inputs.some((value) => isMatrix(value) && cells(value) <= 1)
        ? undefined
        : { ...fault, severity: "warning", message: `if this branch is taken, ${fault.message}` };
    }
    const call: Fault[] =
      functionName === undefined || !this.outerCall?.lines
        ? []
        : [{ code: "failing-call", message: `this call leads there`, ...positionOf(this.outerCall, this.#file) }];
    throw new InputError([fault, ...call]);
  }
}
