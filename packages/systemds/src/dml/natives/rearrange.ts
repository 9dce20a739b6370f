import type { DmlCall, DmlValue } from "../definition.js";
import { argumentsOf, direct, named, positional } from "./shared.js";

function bind(call: DmlCall, along: "rows" | "cols"): DmlValue {
  const { kind } = call.get("x");
  const params = { along, ...(call.values.length !== 2 && { nary: true }) };
  // A list on its own has its items bound.
  return {
    ...call.emit("append", call.values, params),
    kind: kind === "list" && call.values.length === 1 ? "matrix" : kind,
  };
}

export const rearrangeFunctions = () => [
  direct("t", "x", "transpose", {}, "first"),
  direct("rev", "x", "reverse", {}),
  direct("roll", "x shift", "roll", {}),
  direct("diag", "x", "diag", {}),
  positional("cbind append", "x ...", (call) => bind(call, "cols")),
  positional("rbind", "x ...", (call) => bind(call, "rows")),
  named("order", "target by decreasing index.return", (call) =>
    call.emit("sort", [
      call.get("target"),
      call.find("by") ?? 1,
      call.find("decreasing") ?? false,
      call.find("index.return") ?? false,
    ]),
  ),
  ...["lower", "upper"].map((half) =>
    named(`${half}.tri`, "target diag values", (call) =>
      call.emit("triangle", [call.get("target")], { lower: half === "lower" }),
    ),
  ),
  named("removeEmpty", "target margin select empty.return", (call) => {
    const margin = call.get("margin") && call.choice("margin", ["rows", "cols"]);
    return call.emit("removeEmpty", argumentsOf(call, "target select?"), { margin }, call.get("target").kind);
  }),
];
