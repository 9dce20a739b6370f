import type { Literal, Operand, Params, ValueKind } from "@plancast/ir";

/** A value in a script, with what is known of it before any size is. */
export interface DmlValue {
  readonly operand: Operand;
  /** Absent where it depends on a branch. */
  readonly kind?: ValueKind;
  readonly constant?: Literal;
  /** Of `[a, b]`. */
  readonly items?: readonly DmlValue[];
}

/** A value of the script, or a constant. */
export type DmlInput = DmlValue | Literal;

/** One call in a script, and the means to turn it into instructions. */
export interface DmlCall {
  /** In the order of the call. */
  readonly values: readonly DmlValue[];
  readonly names: readonly (string | undefined)[];
  /** An argument that must be given. */
  get(parameter: string): DmlValue;
  find(parameter: string): DmlValue | undefined;
  /** The constant that an argument holds. One that is computed as the job runs is an error. */
  constant(parameter: string): Literal | undefined;
  /** Which of some words an argument is. The first stands in for one that is absent or computed as the job runs. */
  choice<const Word extends string>(parameter: string, words: readonly [Word, ...Word[]]): Word;
  /** Adds an instruction whose result is of this kind, by default a matrix. */
  emit(op: string, inputs: readonly DmlInput[], params?: Params, kind?: ValueKind): DmlValue;
  emitMany(op: string, inputs: readonly DmlInput[], params: Params, kinds: readonly ValueKind[]): DmlValue[];
  refuse(message: string, fix: string): never;
}

/** A function that scripts can call, and that becomes instructions. */
export interface DmlFunction {
  readonly name: string;
  /** Arguments bind to these by name or in order. A last `...` takes any others. */
  readonly parameters: readonly string[];
  /** An argument's name is not looked at, as with most of SystemDS's own functions. */
  readonly ignoresNames?: boolean;
  compile(call: DmlCall): DmlValue | readonly DmlValue[];
}
