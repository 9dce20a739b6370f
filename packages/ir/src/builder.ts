import { ops } from "./instructions/builtins.js";
import type { BinaryFunction } from "./instructions/scalar-functions.js";
import { literal } from "./operand.js";
import type {
  Assignment,
  Block,
  ExecutionMode,
  Expression,
  Instruction,
  Lines,
  Literal,
  Operand,
  Output,
  Params,
  Placement,
  Plan,
  PlanFunction,
} from "./plan.js";
import type { InstructionType } from "./registry.js";
import type { FileFormat } from "./sizes.js";

/** A value of the plan under construction. */
export interface Ref {
  readonly ref: string;
}

/** A name that can be bound again, to carry a value round a loop or out of a branch. */
export interface Variable extends Ref {
  set(value: BuilderInput): void;
}

/** A value of the plan under construction, or a constant. */
export type BuilderInput = Ref | Literal;

/** What a builder may say of an instruction beside its inputs. */
export interface EmitOptions {
  readonly placement?: Placement;
  readonly lines?: Lines;
}

/** What is known of a file that a plan reads. */
export interface InputFile extends Omit<Output, "name"> {
  readonly format?: FileFormat;
  /** What overrides call it. The path serves too. */
  readonly name?: string;
}

/** Builds a plan by running `build`, which describes it step by step. */
export function buildPlan(
  build: (plan: PlanBuilder) => void,
  options: { mode?: ExecutionMode; plugins?: readonly string[] } = {},
): Plan {
  const builder = new Builder();
  const body = builder.blocksOf(() => build(builder));
  return { ...options, functions: builder.functions, body };
}

/** What `buildPlan` hands to its function, to describe instructions, loops, branches and functions. */
export type PlanBuilder = Omit<Builder, "blocksOf" | "functions">;

class Builder {
  readonly functions: PlanFunction[] = [];
  #blocks: Block[] = [];
  #instructions: Instruction[] = [];
  #names = 0;

  /** Adds an instruction of any type, built in (`ops.matmul`) or your own, and returns its result. */
  emit<P>(
    type: InstructionType<P>,
    inputs: readonly BuilderInput[],
    params: NoInfer<P>,
    options: EmitOptions = {},
  ): Ref {
    const name = this.#fresh();
    this.#add(type, inputs, params, [{ name }], options);
    return { ref: name };
  }

  /** Likewise, for an instruction with no result or with several. */
  emitMany<P>(
    type: InstructionType<P>,
    inputs: readonly BuilderInput[],
    params: NoInfer<P>,
    count: number,
    options: EmitOptions = {},
  ): Ref[] {
    const outputs = Array.from({ length: count }, () => ({ name: this.#fresh() }));
    this.#add(type, inputs, params, outputs, options);
    return outputs.map(({ name }) => ({ ref: name }));
  }

  read(path: string, { format = "binary", name, ...declared }: InputFile = {}): Ref {
    const output = { name: this.#fresh(), ...declared };
    this.#add(ops.read, [], { path, format, ...(name && { name }) }, [output], {});
    return { ref: output.name };
  }

  write(value: BuilderInput, path: string, format: FileFormat = "binary", options: EmitOptions = {}): void {
    this.emitMany(ops.write, [value, path], { format }, 0, options);
  }

  binary(left: BuilderInput, fn: BinaryFunction, right: BuilderInput, options?: EmitOptions): Ref {
    return this.emit(ops.binary, [left, right], { fn }, options);
  }

  variable(initial: BuilderInput, name = this.#fresh()): Variable {
    const set = (value: BuilderInput) => this.#closeBlock([{ name, value: operandOf(value) }]);
    set(initial);
    return { ref: name, set };
  }

  for(
    range: { from: BuilderInput; to: BuilderInput; step?: BuilderInput; parallel?: boolean; lines?: Lines },
    body: (counter: Ref) => void,
  ): void {
    const { from, to, step, ...rest } = range;
    const bound = (value: BuilderInput): Expression => ({ instructions: [], result: operandOf(value) });
    const variable = this.#fresh();
    const bounds = { from: bound(from), to: bound(to), ...(step !== undefined && { step: bound(step) }) };
    const blocks = this.blocksOf(() => body({ ref: variable }));
    this.#blocks.push({ kind: "for", variable, ...bounds, ...rest, body: blocks });
  }

  while(condition: () => BuilderInput, body: () => void, options: { lines?: Lines } = {}): void {
    const block = {
      kind: "while",
      ...options,
      condition: this.#expression(condition),
      body: this.blocksOf(body),
    } as const;
    this.#blocks.push(block);
  }

  if(condition: () => BuilderInput, whenTrue: () => void, whenFalse = () => {}, options: { lines?: Lines } = {}): void {
    const test = this.#expression(condition);
    const sides = { whenTrue: this.blocksOf(whenTrue), whenFalse: this.blocksOf(whenFalse) };
    this.#blocks.push({ kind: "if", ...options, condition: test, ...sides });
  }

  /** Defines a function, and returns the means to call it. */
  function(
    name: string,
    inputs: readonly string[],
    body: (...inputs: Ref[]) => readonly BuilderInput[],
  ): (...inputs: BuilderInput[]) => Ref[] {
    let outputs: string[] = [];
    const blocks = this.blocksOf(() => {
      outputs = body(...inputs.map((ref) => ({ ref }))).map((result) => this.variable(result).ref);
    });
    this.functions.push({ name, inputs, outputs, body: blocks });
    return (...values) => this.emitMany(ops.call, values, { function: name }, outputs.length);
  }

  blocksOf(describe: () => void): Block[] {
    this.#closeBlock();
    const [outer, inner]: [Block[], Block[]] = [this.#blocks, []];
    this.#blocks = inner;
    describe();
    this.#closeBlock();
    this.#blocks = outer;
    return inner;
  }

  #expression(describe: () => BuilderInput): Expression {
    this.#closeBlock();
    const result = operandOf(describe());
    return { instructions: this.#instructions.splice(0), result };
  }

  #closeBlock(assigns?: readonly Assignment[]): void {
    if (this.#instructions.length === 0 && !assigns) return;
    this.#blocks.push({ kind: "basic", instructions: this.#instructions.splice(0), ...(assigns && { assigns }) });
  }

  #add<P>(
    type: InstructionType<P>,
    inputs: readonly BuilderInput[],
    params: P,
    outputs: readonly Output[],
    options: EmitOptions,
  ): void {
    this.#instructions.push({
      op: type.name,
      inputs: inputs.map(operandOf),
      outputs,
      params: params as Params,
      ...options,
    });
  }

  #fresh(): string {
    return `_v${++this.#names}`;
  }
}

function operandOf(input: BuilderInput): Operand {
  return typeof input === "object" ? { ref: input.ref } : literal(input);
}
