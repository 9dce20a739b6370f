import type { ValueKind } from "@plancast/ir";
import { bindArguments, missingArgument } from "./bind.js";
import { asValue, type Labels } from "./body.js";
import type { DmlValue } from "./definition.js";
import { findScrambledKeyword } from "./misspelt-keyword.js";
import { type Callee, LIBRARY_FIX } from "./modules.js";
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
  throw module.script.errorAt(
    at,
    "syntax-error",
    `"${container ? `${container}[${element}]` : element}" is not a type`,
    fix,
  );
}

/** Lowers a call. Throws unless it has at least one result for each label. */
export function lowerCall(scope: Scope, call: Call, labels: Labels): readonly DmlValue[] {
  const count = labels.length;
  const results = scope.descend(call.at, () => lowerCallResults(scope, call, labels));
  if (results.length >= count) return results;
  const message = `${call.name} gives ${results.length || "no"} ${results.length === 1 ? "result" : "results"}, and ${count} ${count === 1 ? "is" : "are"} needed`;
  throw scope.errorAt(
    call.at,
    "wrong-result-count",
    message,
    results.length === 0 ? "call it on its own" : "assign only those",
  );
}

function lowerCallResults(scope: Scope, call: Call, labels: Labels): readonly DmlValue[] {
  const { compilation, module } = scope;
  const { name, at } = call;
  const own = compilation.modules.findOwn(name, module);
  // `ifdef` and `exists` ask about a value that may not exist, so their arguments are not evaluated first.
  if (!own && name === "ifdef") return [lowerIfdef(scope, call)];
  if (!own && name === "exists") return [scope.emit(at, "inspect", [], { fn: name }, "scalar")];

  const values = call.arguments.map(({ value }) => scope.lower(value));
  const native = own ? undefined : compilation.natives.get(name);
  if (native) return [native.compile(new NativeCall(scope, call, values, native, labels))].flat();
  const callee = own ?? compilation.modules.findBuiltin(name, module, values[0]?.kind);
  if (callee) {
    const results = callScript(scope, call, values, callee, labels);
    // SystemDS lets a call without results be assigned, as its older versions demanded.
    return results.length > 0 ? results : [asValue(Number.NaN)];
  }
  if (name === "source")
    throw scope.errorAt(
      at,
      "syntax-error",
      "this source statement is incomplete, or not at the top level",
      'write source("file.dml") as name, outside any block',
    );

  // Without braces, `Whlie (x) y = 1` parses as a call and an assignment.
  const keyword = findScrambledKeyword(name);
  if (keyword) throw scope.errorAt(at, "syntax-error", `"${name}" is not a keyword`, `did you mean "${keyword}"?`);

  const likely = compilation.modules.suggestFunction(name, module, compilation.natives.keys());
  const mayBeBuiltin = !compilation.modules.hasLibrary && !name.includes("::");
  const fixes = [
    mayBeBuiltin && `if it is one of SystemDS's built-in scripts, ${LIBRARY_FIX}`,
    likely ? `did you mean "${likely}"?` : "define it, source the script that does, or load a plugin that adds it",
  ];
  throw scope.errorAt(
    at,
    "unknown-function",
    `there is no function "${name}"`,
    fixes.filter(Boolean).join(". If not, "),
  );
}

function lowerIfdef(scope: Scope, { arguments: given, at }: Call): DmlValue {
  const [asked, otherwise] = given.map(({ value }) => value);
  if (asked?.kind !== "argument" || !otherwise || given.length > 2)
    throw scope.errorAt(
      at,
      "wrong-argument",
      "ifdef takes a $ argument and its default",
      'write it as "x = ifdef($x, 1)"',
    );
  const value = scope.compilation.scriptArguments.get(asked.name);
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
  const forDefaults = new Scope(scope.compilation, callee.module, scope.body, { at: scope.call?.at ?? call.at, bound });
  const strings = new Map<string, string>();
  const inputs = parameters.map((parameter) => {
    const { name, initial } = parameter;
    const value = bound.get(name) ?? (initial && forDefaults.lower(initial));
    if (!value) throw missingArgument(scope, call, name);
    bound.set(name, value);
    const wanted = kindOf(parameter, callee);
    const argument = call.arguments[positions.get(name) ?? -1];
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
    { function: scope.compilation.specializeFunction(callee, strings, scope, call.at) },
    outputs,
    labels,
  );
}
