import type { DmlCall } from "../definition.js";
import { direct, named, positional } from "./shared.js";

function print(call: DmlCall) {
  const texts = call.values.map((value) =>
    value.kind === "matrix" || value.kind === "frame"
      ? call.emit("print", [value], { fn: "toString" }, "scalar")
      : value,
  );
  call.emit("print", texts, { fn: texts.length > 1 ? "printf" : "print" }, "scalar");
  return [];
}

function list(call: DmlCall) {
  const names = call.names.flatMap((name) => name ?? []);
  if (names.length > 0 && names.length < call.values.length)
    call.refuse("only some of the list's items have names", "name all, or none");
  return call.emit("list", call.values, names.length > 0 ? { names } : {}, "list");
}

export const controlFunctions = () => [
  positional("print", "...", print),
  named("toString", "target rows cols decimal sparse sep linesep", (call) =>
    call.emit("print", [call.get("target")], { fn: "toString" }, "scalar"),
  ),
  direct("assert", "condition", "print", { fn: "assert" }, "scalar"),
  direct("stop", "message", "stop", {}, "scalar"),
  direct("nrow", "x", "dimension", { of: "rows" }, "scalar"),
  direct("ncol", "x", "dimension", { of: "cols" }, "scalar"),
  direct("length", "x", "dimension", { of: "cells" }, "scalar"),
  direct("time", "", "inspect", { fn: "time" }, "scalar"),
  direct("lineage", "x", "inspect", { fn: "lineage" }, "scalar"),
  direct("as.scalar castAsScalar", "x", "cast", { to: "scalar" }, "scalar"),
  direct("as.double", "x", "cast", { to: "double" }, "scalar"),
  direct("as.integer", "x", "cast", { to: "integer" }, "scalar"),
  direct("as.logical as.boolean", "x", "cast", { to: "boolean" }, "scalar"),
  direct("as.matrix", "x", "cast", { to: "matrix" }),
  direct("as.list", "x", "cast", { to: "list" }, "list"),
  positional("as.frame", "x names", (call) => call.emit("cast", [call.get("x")], { to: "frame" }, "frame")),
  positional("list", "...", list),
  direct("remove", "list position", "listRemove", {}, ["list", "list"]),

  // No instruction type stands for these, so a report lists them as unknown until a plugin defines one.
  named("paramserv", "...", (call) => call.emit("paramserv", call.values, {}, "list")),
  ...["federated", "sql", "decompress", "local"].map((op) => named(op, "...", (call) => call.emit(op, call.values))),
  ...["compress", "quantize_compress"].map((op) =>
    named(op, "...", (call) => call.emitMany(op, call.values, {}, ["matrix", "frame"])),
  ),
];
