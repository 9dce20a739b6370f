import { referencedNames } from "../operand.js";
import type { Block, Expression, Instruction, Operand } from "../plan.js";
import { allBlocks, ownInstructions } from "../traverse.js";
import { asNumber, type ScalarValue, UNKNOWN_SCALAR, type Value } from "../values.js";
import { type Context, readOperand } from "./context.js";

/** The values that a name may hold. A branch that the data decides leaves more than one. */
type Candidates = readonly Value[];
export type SliceState = Map<string, Candidates>;

const UNKNOWN: Candidates = [UNKNOWN_SCALAR];
const MAX_CANDIDATES = 8;

type Step = (state: SliceState) => void;

/**
 * The part of a loop's body that computes some scalars, compiled so that single iterations can be tried cheaply.
 * Whatever depends on data is unknown in it.
 */
export class ScalarSlice {
  /** The wanted names and all that they are computed from. */
  readonly names: ReadonlySet<string>;
  readonly #context: Context;
  readonly #body: Step;
  readonly #firstSigns = new Map<Instruction, number>();

  constructor(context: Context, body: readonly Block[], wanted: readonly string[], condition?: Expression) {
    this.#context = context;
    const blocks = allBlocks(body);
    this.names = this.#dependencies(blocks, wanted, condition?.instructions ?? []);
    this.#body = this.#compileBlocks(body);
  }

  /** The state after one iteration. */
  run(before: SliceState): SliceState {
    const state = new Map(before);
    this.#body(state);
    return state;
  }

  /** Whether a condition surely holds, surely fails, or may do either. */
  compileTest({ instructions, result }: Expression): (state: SliceState) => boolean | undefined {
    const steps = this.#compileInstructions(instructions);
    return (state) => {
      for (const step of steps) step(state);
      const truths = read(result, state).map((value) => asNumber(value));
      if (truths.includes(undefined)) return undefined;
      return truths.every((truth) => truth !== 0) ? true : truths.some((truth) => truth !== 0) ? undefined : false;
    };
  }

  #folds(instruction: Instruction): boolean {
    return this.#context.resolve(instruction)?.type.foldsConstants === true;
  }

  #dependencies(blocks: readonly Block[], wanted: readonly string[], header: readonly Instruction[]): Set<string> {
    const sources = new Map<string, string[]>();
    const link = (name: string, from: readonly Operand[]) => {
      const known = sources.get(name) ?? [];
      known.push(...referencedNames(from));
      sources.set(name, known);
    };
    for (const instruction of [...header, ...blocks.flatMap(ownInstructions)]) {
      const { outputs, inputs } = instruction;
      const isScalar = outputs.every(({ kind }) => kind === undefined || kind === "scalar");
      if (isScalar && this.#folds(instruction)) for (const { name } of outputs) link(name, inputs);
    }
    for (const block of blocks) {
      if (block.kind === "basic") for (const { name, value } of block.assigns ?? []) link(name, [value]);
      if (block.kind !== "if") continue;
      for (const name of writtenNames([...block.whenTrue, ...block.whenFalse])) link(name, [block.condition.result]);
    }
    const names = new Set(wanted);
    for (const name of names) for (const source of sources.get(name) ?? []) names.add(source);
    return names;
  }

  #compileBlocks(blocks: readonly Block[]): Step {
    const steps = blocks.flatMap((block) => this.#compileBlock(block));
    return (state) => {
      for (const step of steps) step(state);
    };
  }

  #compileBlock(block: Block): Step[] {
    const written = [...new Set(writtenNames([block]))].filter((name) => this.names.has(name));
    if (written.length === 0) return [];
    if (block.kind === "basic") {
      const assigns = (block.assigns ?? []).filter(({ name }) => this.names.has(name));
      const assign: Step = (state) => {
        const bound = assigns.map(({ name, value }) => [name, read(value, state)] as const);
        for (const [name, candidates] of bound) state.set(name, candidates);
      };
      return [...this.#compileInstructions(block.instructions), assign];
    }
    if (block.kind !== "if") return [forget(written)];
    const test = this.compileTest(block.condition);
    const [whenTrue, whenFalse] = [this.#compileBlocks(block.whenTrue), this.#compileBlocks(block.whenFalse)];
    const branch: Step = (state) => {
      const holds = test(state);
      if (holds !== undefined) return (holds ? whenTrue : whenFalse)(state);
      const before = written.map((name) => state.get(name) ?? UNKNOWN);
      whenTrue(state);
      const ifTrue = written.map((name) => state.get(name) ?? UNKNOWN);
      for (const [index, name] of written.entries()) state.set(name, before[index] ?? UNKNOWN);
      whenFalse(state);
      for (const [index, name] of written.entries()) {
        state.set(name, distinct([...(ifTrue[index] ?? UNKNOWN), ...(state.get(name) ?? UNKNOWN)]));
      }
    };
    return [branch];
  }

  #compileInstructions(instructions: readonly Instruction[]): Step[] {
    return instructions.flatMap((instruction): Step[] => {
      const names = instruction.outputs.map(({ name }) => name).filter((name) => this.names.has(name));
      const resolved = this.#context.resolve(instruction);
      const [name] = names;
      if (name === undefined) return [];
      if (!resolved?.type.foldsConstants) return [forget(names)];
      const { blockSize } = this.#context;
      const apply = (inputs: readonly Value[]): Value => {
        const [result] = resolved.type.infer({
          inputs: this.#caughtAtCrossing(instruction, inputs),
          params: resolved.params,
          blockSize,
        });
        return result?.kind === "scalar" ? { kind: "scalar", basis: "exact", value: result.value } : UNKNOWN_SCALAR;
      };
      return [
        (state) =>
          state.set(name, distinct(combinations(instruction.inputs.map((input) => read(input, state))).map(apply))),
      ];
    });
  }

  /** A search that skips iterations would miss the one where `i == n`, so sides that have crossed count as equal. */
  #caughtAtCrossing(instruction: Instruction, inputs: readonly Value[]): readonly Value[] {
    const [left, right] = inputs;
    const [x, y] = [asNumber(left), asNumber(right)];
    const isEquality = instruction.params?.fn === "==" || instruction.params?.fn === "!=";
    if (!isEquality || !right || x === undefined || y === undefined) return inputs;
    const firstSign = this.#firstSigns.get(instruction) ?? Math.sign(x - y);
    this.#firstSigns.set(instruction, firstSign);
    return firstSign * (x - y) < 0 ? [right, right] : inputs;
  }
}

function writtenNames(blocks: readonly Block[]): string[] {
  return allBlocks(blocks).flatMap((block) => [
    ...ownInstructions(block).flatMap(({ outputs }) => outputs.map(({ name }) => name)),
    ...(block.kind === "basic" ? (block.assigns ?? []).map(({ name }) => name) : []),
    ...(block.kind === "for" && block.variable ? [block.variable] : []),
  ]);
}

function forget(names: readonly string[]): Step {
  return (state) => {
    for (const name of names) state.set(name, UNKNOWN);
  };
}

const NO_VARIABLES: ReadonlyMap<string, Value> = new Map();

function read(operand: Operand, state: SliceState): Candidates {
  return "ref" in operand ? (state.get(operand.ref) ?? UNKNOWN) : [readOperand(operand, NO_VARIABLES)];
}

function combinations(inputs: readonly Candidates[]): Value[][] {
  const count = inputs.reduce((product, { length }) => product * length, 1);
  if (count > MAX_CANDIDATES ** 2) return [inputs.map(() => UNKNOWN_SCALAR)];
  return inputs.reduce<Value[][]>(
    (rows, values) => rows.flatMap((row) => values.map((value) => [...row, value])),
    [[]],
  );
}

function distinct(values: readonly Value[]): Candidates {
  if (values.length === 1) return values;
  if (!values.every((value): value is ScalarValue => value.kind === "scalar" && value.value !== undefined))
    return UNKNOWN;
  const byValue = new Map(values.map((scalar) => [scalar.value, scalar]));
  return byValue.size > MAX_CANDIDATES ? UNKNOWN : [...byValue.values()];
}
