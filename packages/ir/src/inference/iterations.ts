import { referencedNames } from "../operand.js";
import type { WhileLoop } from "../plan.js";
import { asNumber, type Value } from "../values.js";
import type { Context } from "./context.js";
import { scalarBasis } from "./outputs.js";
import { carryOn, entryState, fitProgression } from "./progressions.js";
import { ScalarSlice, type SliceState } from "./scalar-slice.js";

export interface IterationCount {
  readonly count: number;
  /** Why the count is an assumption. Absent when the plan fixes it. */
  readonly doubt?: string;
  readonly isCap?: boolean;
}

/** For a loop or a recursion that nothing bounds. */
export const ASSUMED_ITERATIONS = 10;
/** Followed one by one, which also covers sequences with no closed form, such as halving and rounding up. */
const FOLLOWED_ITERATIONS = 48;
/** A cap beyond this is the script's way to say that there is none. */
const MAX_CAP = 2 ** 40;

const NOT_FIXED = "its bounds follow from other assumptions, or vary";

export function countForLoop(from: Value, to: Value, step: Value | undefined): IterationCount & { stride: number } {
  const [first, last] = [asNumber(from), asNumber(to)];
  const stride = step ? asNumber(step) : first !== undefined && last !== undefined && last < first ? -1 : 1;
  const count =
    first === undefined || last === undefined || !stride ? NaN : Math.floor((last - first) / stride + 1e-9) + 1;
  if (!Number.isFinite(count) || !stride) {
    return { count: ASSUMED_ITERATIONS, stride: stride || 1, doubt: "its bounds are computed from the data" };
  }
  const isExact = scalarBasis(step ? [from, to, step] : [from, to]) === "exact";
  return { count: Math.max(0, count), stride, doubt: isExact ? undefined : NOT_FIXED };
}

/** Finds the first iteration after which the condition must fail, in time that does not depend on how late that is. */
export function countWhileLoop(
  context: Context,
  loop: WhileLoop,
  variables: ReadonlyMap<string, Value>,
): IterationCount {
  const slice = new ScalarSlice(context, loop.body, referencedNames([loop.condition.result]), loop.condition);
  const holds = slice.compileTest(loop.condition);
  const known = [...slice.names].flatMap((name) => variables.get(name) ?? []);
  const isExact = known.every(
    (value) => value.basis === "exact" || (value.kind === "scalar" && value.value === undefined),
  );

  let state = entryState(slice, variables);
  const atEntry = holds(new Map(state));
  if (atEntry === false && isExact) return { count: 0 };
  let mayEndEarly = atEntry === undefined;
  const found = (count: number): IterationCount => ({
    count,
    doubt: mayEndEarly ? "that is its cap, and the data may end it sooner" : isExact ? undefined : NOT_FIXED,
    ...(mayEndEarly && isExact && { isCap: true }),
  });

  const history: SliceState[] = [];
  for (let count = 1; count <= FOLLOWED_ITERATIONS; count++) {
    const after = slice.run(state);
    const verdict = holds(after);
    if (verdict === false) return found(count);
    mayEndEarly ||= verdict === undefined;
    state = carryOn(state, after);
    history.push(state);
  }

  const stateAfter = extrapolate(history.slice(-3), FOLLOWED_ITERATIONS - 2);
  const endsBy = (count: number) => holds(slice.run(stateAfter(count - 1))) === false;
  if (!endsBy(MAX_CAP)) return { count: ASSUMED_ITERATIONS, doubt: "only the data decides when it ends" };
  let [runs, ends] = [FOLLOWED_ITERATIONS, MAX_CAP];
  while (ends - runs > 1) {
    const middle = Math.floor((runs + ends) / 2);
    if (endsBy(middle)) ends = middle;
    else runs = middle;
  }
  mayEndEarly ||= holds(slice.run(stateAfter(runs - 1))) === undefined;
  return found(ends);
}

function extrapolate(states: readonly SliceState[], firstIteration: number): (iterations: number) => SliceState {
  const latest = [...(states.at(-1) ?? [])].map(([name, candidates]) => ({
    name,
    candidates,
    progression: fitProgression(name, states, firstIteration),
  }));
  return (iterations) =>
    new Map(
      latest.map(({ name, candidates, progression }) => {
        if (asNumber(candidates[0]) === undefined) return [name, candidates];
        return [name, [{ kind: "scalar", basis: "exact", value: progression?.(iterations) }]];
      }),
    );
}
