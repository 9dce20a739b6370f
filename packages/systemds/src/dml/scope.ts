import type { Diagnostic, InputError, ReadReference } from "@plancast/diagnostics";
import type { Params, ValueKind } from "@plancast/ir";
import type { Body } from "./body.js";
import type { DmlFunction, DmlInput, DmlValue } from "./definition.js";
import { MAX_INSTRUCTIONS, MAX_NESTING, TOO_DEEP } from "./limits.js";
import type { Callee, Module, Modules } from "./modules.js";
import type { ScriptArguments } from "./script-arguments.js";
import type { Expression } from "./syntax.js";

/** What all scripts of one job share while they are lowered to a plan. */
export interface Job {
  readonly modules: Modules;
  readonly natives: ReadonlyMap<string, DmlFunction>;
  readonly scriptArguments: ScriptArguments;
  readonly readReference: ReadReference | undefined;
  readonly sizes: ReadonlyMap<string, { readonly rows: number; readonly cols: number }>;
  /** By their place and message, since a function may be lowered more than once. */
  readonly notes: Map<string, Diagnostic>;
  /** The main program's matrices that nothing has read yet, each with where it is first set. */
  readonly unread: Map<string, number | undefined>;
  /** Any of these may be the function that an `eval` picks as the job runs. */
  readonly strings: Map<string, Module>;
  readonly counts: { depth: number; instructions: number; openEvals: number };
  lowerExpression(scope: Scope, expression: Expression): DmlValue;
  /** Gives the name in the plan of a function that suits these constant strings. */
  functionFor(callee: Callee, strings: ReadonlyMap<string, string>, caller: Scope, at: number): string;
}

/** Where an expression stands. */
export class Scope {
  readonly job: Job;
  readonly module: Module;
  readonly body: Body;
  /** A parameter's default is written in the function's file, and runs at the call, with the other arguments. */
  readonly call: { readonly at: number; readonly bound: ReadonlyMap<string, DmlValue> } | undefined;

  constructor(job: Job, module: Module, body: Body, call?: Scope["call"]) {
    this.job = job;
    this.module = module;
    this.body = body;
    this.call = call;
  }

  emitMany(at: number, ...[op, inputs, params, results, labels]: Tail<Parameters<Body["emit"]>>): DmlValue[] {
    if (++this.job.counts.instructions > MAX_INSTRUCTIONS) {
      const message = `the job has more than ${MAX_INSTRUCTIONS} instructions`;
      throw this.fault(at, "plan-too-large", message, "estimate its parts one by one");
    }
    return this.body.emit(this.call?.at ?? at, op, inputs, params, results, labels);
  }

  emit(
    at: number,
    op: string,
    inputs: readonly DmlInput[],
    params: Params,
    likely?: ValueKind,
    label?: string,
  ): DmlValue {
    return this.emitMany(at, op, inputs, params, [{ likely }], [label])[0] as DmlValue;
  }

  lower(expression: Expression): DmlValue {
    return this.job.lowerExpression(this, expression);
  }

  deeper<Result>(at: number, lower: () => Result): Result {
    if (++this.job.counts.depth > MAX_NESTING) throw this.fault(at, ...TOO_DEEP);
    const result = lower();
    this.job.counts.depth--;
    return result;
  }

  fault(at: number, code: string, message: string, fix: string): InputError {
    return this.module.script.fault(at, code, message, fix);
  }

  /** Says nothing of code that cannot run, or that is not the user's to change. */
  note(at: number, diagnostic: Pick<Diagnostic, "code" | "severity" | "message" | "fix">): void {
    if (this.body.around.dead > 0 || this.module.isLibrary) return;
    const key = JSON.stringify([this.module.script.file, at, diagnostic.message]);
    this.job.notes.set(key, { ...diagnostic, ...this.module.script.place(at) });
  }
}

type Tail<List> = List extends [unknown, ...infer Rest] ? Rest : never;
