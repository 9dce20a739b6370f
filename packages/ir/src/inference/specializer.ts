import type { Plan, PlanFunction } from "../plan.js";
import { UNKNOWN_SCALAR, type Value } from "../values.js";
import { findCallTarget, functionsByName } from "./calls.js";
import { type Resolved, signature } from "./context.js";
import { ASSUMED_ITERATIONS } from "./iterations.js";
import type { Assumption, SizedBlock, SizedInstruction } from "./sized-plan.js";

interface Specialization {
  readonly body: readonly SizedBlock[];
  readonly outputs: readonly (Value | undefined)[];
}

/** Leaves the function's results in `variables`. */
type SizeBody = (callee: PlanFunction, variables: Map<string, Value>) => SizedBlock[];

/** Sizes each function once for each set of arguments that it is called with. */
export class Specializer {
  readonly #functions: ReadonlyMap<string, PlanFunction>;
  readonly #iterations: ReadonlyMap<string, number>;
  readonly #sizeBody: SizeBody;
  readonly #specializations = new Map<string, Specialization>();
  readonly #running = new Set<PlanFunction>();
  readonly #recursive = new Set<PlanFunction>();

  constructor(plan: Plan, iterations: ReadonlyMap<string, number>, sizeBody: SizeBody) {
    this.#functions = functionsByName(plan);
    this.#iterations = iterations;
    this.#sizeBody = sizeBody;
  }

  call(
    resolved: Resolved,
    inputs: readonly Value[],
  ): Pick<SizedInstruction, "callee" | "unknown"> & { outputs: Specialization["outputs"]; assumption?: Assumption } {
    const { name, callee, parameters, bound, unpacked } = findCallTarget(this.#functions, resolved, inputs);
    if (!callee) {
      const reason =
        name === undefined ? "the function is chosen at run time" : `the plan does not hold the function "${name}"`;
      return {
        outputs: [],
        unknown: { reason, fix: "call the function directly in the script, so that its body is compiled" },
      };
    }
    if (this.#running.has(callee)) {
      // The outermost call pays for the whole recursion.
      this.#recursive.add(callee);
      const first = inputs.find((input) => input.kind !== "scalar");
      return { outputs: callee.outputs.map(() => (first ? { ...first, basis: "typical" } : UNKNOWN_SCALAR)) };
    }
    let { body, outputs } = this.#specialize(callee, bound);
    if (!this.#recursive.has(callee))
      return { outputs, callee: { parameters, unpacked, body, results: callee.outputs, times: 1 } };

    // Its scalars differ from one level to the next, so no branch may be decided on those of the first.
    const varying = [...bound].map(
      ([key, value]) => [key, value.kind === "scalar" ? { ...value, basis: "typical" as const } : value] as const,
    );
    ({ body, outputs } = this.#specialize(callee, new Map(varying)));
    const given = this.#iterations.get(callee.name);
    const times = given ?? ASSUMED_ITERATIONS;
    const message = `${callee.name} runs ${times} times for each outside call: it calls itself`;
    const assumption: Assumption | undefined =
      given === undefined ? { kind: "iterations", target: callee.name, value: times, message } : undefined;
    return { outputs, assumption, callee: { parameters, unpacked, body, results: callee.outputs, times } };
  }

  #specialize(callee: PlanFunction, bound: ReadonlyMap<string, Value>): Specialization {
    const key = signature(callee.name, [...bound]);
    let specialization = this.#specializations.get(key);
    if (!specialization) {
      const variables = new Map(bound);
      this.#running.add(callee);
      const body = this.#sizeBody(callee, variables);
      this.#running.delete(callee);
      specialization = { body, outputs: callee.outputs.map((name) => variables.get(name)) };
      this.#specializations.set(key, specialization);
    }
    return specialization;
  }
}
