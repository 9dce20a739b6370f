import type { Loop } from "../plan.js";
import { asNumber, isMatrix, type ScalarValue, sameValue, UNKNOWN_SCALAR, type Value } from "../values.js";
import { type Context, type Frame, restore, type Snapshot, snapshot, whereIs } from "./context.js";
import { countForLoop, countWhileLoop, type IterationCount } from "./iterations.js";
import { findCounters, type Progression } from "./progressions.js";
import type { Assumption, SizedBlock, SizedInstruction } from "./sized-plan.js";
import { type History, sameShape, valueAfter } from "./widening.js";

/** How a loop has its parts sized, in the frame that it is given. */
export interface LoopParts {
  /** The condition or the bounds, and their results. */
  header(): { instructions: SizedInstruction[]; results: Value[] };
  body(): SizedBlock[];
}

export interface LoopSizes {
  readonly iterations: number;
  readonly header: readonly SizedInstruction[];
  readonly body: readonly SizedBlock[];
  readonly assumptions: readonly Assumption[];
}

/** Counts a loop, sizes its body for a typical iteration, and leaves the frame as it is after the last. */
export function sizeLoop(context: Context, frame: Frame, loop: Loop, label: string, parts: LoopParts): LoopSizes {
  const { variables } = frame;
  const writes = frame.lifetimes.shared.get(loop)?.writes ?? [];
  const header = parts.header();
  const [from = UNKNOWN_SCALAR, to = UNKNOWN_SCALAR, step] = header.results;
  const bounds = loop.kind === "for" ? countForLoop(from, to, step) : undefined;
  const given = context.overrides.iterations.get(label);
  const counted = (): IterationCount =>
    loop.kind === "while" ? countWhileLoop(context, loop, variables) : (bounds ?? { count: 0 });
  const { count, doubt, isCap }: IterationCount = given === undefined ? counted() : { count: given };

  const assumptions: Assumption[] = [];
  if (doubt) {
    const message = `the ${loop.kind} loop ${whereIs(label)} runs ${count} ${count === 1 ? "time" : "times"}: ${doubt}`;
    assumptions.push({ kind: "iterations", target: label, value: count, message, ...(isCap && { isCap }) });
  }
  if (count === 0) return { iterations: 0, header: header.instructions, body: [], assumptions };

  const loopVariable = loop.kind === "for" ? loop.variable : undefined;
  const counters = findCounters(
    context,
    loop.body,
    writes.filter((name) => name !== loopVariable),
    variables,
  );
  const scalars = new Map<string, ScalarValue>();
  for (const name of writes) {
    const value = variables.get(name);
    if (value?.kind === "scalar" && count > 1) scalars.set(name, typicalScalar(counters.get(name), count));
  }
  if (loopVariable && bounds) {
    const start = asNumber(from) ?? 1;
    const isFixed = count === 1 && from.basis === "exact";
    scalars.set(
      loopVariable,
      isFixed
        ? { kind: "scalar", basis: "exact", value: start }
        : typicalScalar((done) => start + done * bounds.stride, count),
    );
  }

  const entry = snapshot(variables, writes);
  const pass = (from: Snapshot) => {
    restore(variables, from);
    restore(variables, scalars);
    return { body: parts.body(), after: snapshot(variables, writes) };
  };
  const body = count === 1 ? pass(entry).body : settle(context, frame, label, count, entry, pass, assumptions);

  for (const [name, counter] of counters)
    variables.set(name, { kind: "scalar", basis: "assumed", value: counter(count) });
  return { iterations: count, header: header.instructions, body, assumptions };
}

/** A counter is taken at its middle iteration, which gives ranges such as 1:i their mean length. */
function typicalScalar(counter: Progression | undefined, count: number): ScalarValue {
  if (!counter) return UNKNOWN_SCALAR;
  return { kind: "scalar", basis: "typical", value: counter(Math.floor(count / 2)), distinctValues: count };
}

/** Sizes the body until what it carries has settled, or else widens that to a stated assumption. */
function settle(
  { overrides }: Context,
  { variables }: Frame,
  label: string,
  count: number,
  entry: Snapshot,
  pass: (from: Snapshot) => { body: SizedBlock[]; after: Snapshot },
  assumptions: Assumption[],
): SizedBlock[] {
  const changes = (before: Snapshot, after: Snapshot) =>
    [...after].flatMap(([name, value]) => {
      const previous = before.get(name);
      return value && previous && value.kind !== "scalar" && !sameValue(previous, value)
        ? [{ name, previous, value }]
        : [];
    });

  const first = pass(entry);
  const changedOnce = changes(entry, first.after);
  if (changedOnce.length === 0) return first.body;

  const afterFirst = new Map(first.after);
  for (const { name, previous, value } of changedOnce) {
    if (!sameShape(previous, value)) afterFirst.set(name, { ...value, basis: "typical" });
  }
  const second = pass(afterFirst);
  const moving = changes(afterFirst, second.after).map(({ name, previous, value }) => ({
    name,
    history: [entry.get(name), previous, value] satisfies History,
  }));
  if (moving.length === 0) return second.body;

  const typical = new Map(afterFirst);
  const last = new Map<string, Value>();
  for (const { name, history } of moving) {
    const value = valueAfter(history, count / 2);
    const given = overrides.size.get(name);
    typical.set(name, value);
    last.set(name, valueAfter(history, count));
    if (!isMatrix(value) || sameShape(history[1], history[2])) continue;
    if (given) {
      const resized = {
        ...value,
        ...given,
        nnz: (value.nnz / Math.max(1, value.rows * value.cols)) * given.rows * given.cols,
      };
      typical.set(name, resized);
      last.set(name, resized);
    } else {
      const message = `${name} is ${value.rows} x ${value.cols} in a typical iteration: its size changes in the loop ${whereIs(label)}`;
      assumptions.push({ kind: "size", target: name, value: `${value.rows}x${value.cols}`, message });
    }
  }
  const { body } = pass(typical);
  restore(variables, last);
  return body;
}
