import type { ValueKind } from "@plancast/ir";
import { bindArguments, missingArgument } from "./bind.js";
import { asValue, type Labels } from "./body.js";
import type { DmlValue } from "./definition.js";
import { type Callee, POINT_TO_SYSTEMDS } from "./modules.js";
import { NativeCall } from "./native-call.js";
import { Scope } from "./scope.js";
import type { Call, Parameter } from "./syntax.js";

const CONTAINERS = new Map<string, ValueKind>([
  ["matrix", "matrix"],
  ["tensor", "matrix"],
  ["frame", "frame"],
  ["list", "list"],
  ["scalar", "scalar"],
]);
const SCALAR_TYPE = /^(int|integer|double|string|boolean|unknown)$/i;

export function kindOf({ container, element, at }: Parameter, { module }: Callee): ValueKind {
  const kind = CONTAINERS.get(container?.toLowerCase() ?? "scalar");
  if (kind && SCALAR_TYPE.test(element)) return kind;
  const fix = "write one such as Matrix[Double], Frame[String], List[Unknown], Double, Integer, Boolean or String";
  throw module.script.fault(
    at,
    "syntax-error",
    `"${container ? `${container}[${element}]` : element}" is not a type`,
    fix,
  );
}

/** Gives at least as many results as there are labels. */
export function lowerCall(scope: Scope, call: Call, labels: Labels): readonly DmlValue[] {
  const count = labels.length;
  const results = scope.deeper(call.at, () => resultsOf(scope, call, labels));
  if (results.length >= count) return results;
  const message = `${call.name} gives ${results.length || "no"} ${results.length === 1 ? "result" : "results"}, and ${count} ${count === 1 ? "is" : "are"} needed`;
  throw scope.fault(
    call.at,
    "wrong-result-count",
    message,
    results.length === 0 ? "call it on its own" : "assign only those",
  );
}

function resultsOf(scope: Scope, call: Call, labels: Labels): readonly DmlValue[] {
  const { job, module } = scope;
  const { name, at } = call;
  const own = job.modules.findOwn(name, module);
  // These two ask about a value that need not exist.
  if (!own && name === "ifdef") return [lowerIfdef(scope, call)];
  if (!own && name === "exists") return [scope.emit(at, "inspect", [], { fn: name }, "scalar")];

  const values = call.arguments.map(({ value }) => scope.lower(value));
  const native = own ? undefined : job.natives.get(name);
  if (native) return [native.compile(new NativeCall(scope, call, values, native, labels))].flat();
  const callee = own ?? job.modules.findBuiltin(name, module, values[0]?.kind);
  if (callee) {
    const results = callScript(scope, call, values, callee, labels);
    // SystemDS lets a call without results be assigned, as its older versions demanded.
    return results.length > 0 ? results : [asValue(Number.NaN)];
  }
  if (name === "source")
    throw scope.fault(
      at,
      "syntax-error",
      "this source is not whole, or not at the top level",
      'write source("file.dml") as name, outside any block',
    );

  const likely = job.modules.closestTo(name, module, job.natives.keys());
  const mayBeBuiltin = !job.modules.hasLibrary && !name.includes("::");
  const fixes = [
    mayBeBuiltin && `if it is one of SystemDS's built-in scripts, ${POINT_TO_SYSTEMDS}`,
    likely ? `did you mean "${likely}"?` : "define it, source the script that does, or load a plugin that adds it",
  ];
  throw scope.fault(at, "unknown-function", `there is no function "${name}"`, fixes.filter(Boolean).join(". If not, "));
}

function lowerIfdef(scope: Scope, { arguments: given, at }: Call): DmlValue {
  const [asked, otherwise] = given.map(({ value }) => value);
  if (asked?.kind !== "argument" || !otherwise || given.length > 2)
    throw scope.fault(
      at,
      "wrong-argument",
      "ifdef takes a $ argument and its default",
      'write it as "x = ifdef($x, 1)"',
    );
  const value = scope.job.scriptArguments.get(asked.name);
  return value === undefined ? scope.lower(otherwise) : asValue(value);
}

function callScript(scope: Scope, call: Call, values: readonly DmlValue[], callee: Callee, labels: Labels): DmlValue[] {
  const { parameters, results, body } = callee.definition;
  const positions = bindArguments(
    scope,
    call,
    parameters.map(({ name }) => name),
  );
  const bound = new Map([...positions].map(([name, position]) => [name, values[position] as DmlValue]));
  const forDefaults = new Scope(scope.job, callee.module, scope.body, { at: scope.call?.at ?? call.at, bound });
  const strings = new Map<string, string>();
  const inputs = parameters.map((parameter) => {
    const { name, initial } = parameter;
    const value = bound.get(name) ?? (initial && forDefaults.lower(initial));
    if (!value) throw missingArgument(scope, call, name);
    bound.set(name, value);
    const [wanted, argument] = [kindOf(parameter, callee), call.arguments[positions.get(name) ?? -1]];
    if (argument && value.kind === "scalar" && wanted === "matrix") {
      const message = `${call.name} takes a matrix as "${name}", and is given a scalar`;
      scope.note(argument.at, { code: "wrong-kind", severity: "warning", message, fix: "convert it with as.matrix()" });
    }
    if (typeof value.constant === "string") strings.set(name, value.constant);
    return value;
  });
  const outputs = results.map((result) => ({ kind: kindOf(result, callee) }));
  if (!body) return scope.emitMany(call.at, call.name, inputs, {}, outputs, labels);
  return scope.emitMany(
    call.at,
    "call",
    inputs,
    { function: scope.job.functionFor(callee, strings, scope, call.at) },
    outputs,
    labels,
  );
}
