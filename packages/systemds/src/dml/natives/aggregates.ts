import type { DmlCall, DmlValue } from "../definition.js";
import { argumentsOf, direct, named, positional } from "./shared.js";

const AXES = [
  ["row", "rows"],
  ["col", "cols"],
] as const;
const BY_AXIS = { Sums: "sum", Means: "mean", Mins: "min", Maxs: "max", Prods: "prod", Vars: "var" } as const;
const CUMULATIVE = ["sum", "prod", "sumprod", "min", "max"] as const;
const DIRECTIONS = { rc: "all", r: "rows", c: "cols" } as const;
const NOT_GIVEN = -1;

type Direction = "all" | "rows" | "cols";
const kindFor = (direction: Direction) => (direction === "all" ? "scalar" : "matrix");
const directionOf = (call: DmlCall) => DIRECTIONS[call.choice("dir", ["rc", "r", "c"])];

function aggregate(call: DmlCall, fn: string, direction: Direction): DmlValue {
  const x = call.get("x");
  if (x.kind === "scalar" && direction === "all" && fn !== "var") return x;
  return call.emit("aggregate", [x], { fn, direction }, kindFor(direction));
}

const deviation = (call: DmlCall, direction: Direction) =>
  call.emit("unary", [aggregate(call, "var", direction)], { fn: "sqrt" }, kindFor(direction));

/** The column and its weights come first, and then any quantiles. */
function quantile(call: DmlCall, sorted: readonly DmlValue[], wanted?: DmlValue): DmlValue {
  const order = call.emit("quantileSort", sorted);
  return call.emit("quantilePick", [order, wanted ?? 0.5], {}, wanted?.kind ?? "scalar");
}

function countDistinct(call: DmlCall, direction: Direction, approximate: boolean): DmlValue {
  return call.emit("countDistinct", [call.get("data")], { direction, approximate }, kindFor(direction));
}

/** Two or four arguments leave the weights out. */
function table(call: DmlCall): DmlValue {
  const [, , ...rest] = call.values;
  const [weights = 1, rows = NOT_GIVEN, cols = NOT_GIVEN] = rest.length === 2 ? [1, ...rest] : rest;
  return call.emit("table", [call.get("a"), call.get("b"), weights, rows, cols], { rowPerCell: false });
}

export const aggregateFunctions = () => [
  ...["sum", "prod", "var"].map((fn) => positional(fn, "x", (call) => aggregate(call, fn, "all"))),
  positional("trace tr", "x", (call) => aggregate(call, "trace", "all")),
  positional("sd", "x", (call) => deviation(call, "all")),
  positional("mean avg", "x weights", (call) =>
    call.find("weights")
      ? call.emit("centralMoment", [...call.values, 0], {}, "scalar")
      : aggregate(call, "mean", "all"),
  ),
  ...AXES.flatMap(([axis, direction]) => [
    ...Object.entries(BY_AXIS).map(([name, fn]) => direct(axis + name, "x", "aggregate", { fn, direction })),
    positional(`${axis}Sds`, "x", (call) => deviation(call, direction)),
    positional(`${axis}CountDistinct`, "data", (call) => countDistinct(call, direction, false)),
    named(`${axis}CountDistinctApprox`, "data type", (call) => countDistinct(call, direction, true)),
  ]),
  direct("rowIndexMax", "x", "aggregate", { fn: "indexmax", direction: "rows" }),
  direct("rowIndexMin", "x", "aggregate", { fn: "indexmin", direction: "rows" }),
  named("countDistinct", "data dir", (call) => countDistinct(call, directionOf(call), false)),
  named("countDistinctApprox", "data dir type", (call) => countDistinct(call, directionOf(call), true)),
  named("unique", "data dir", (call) => call.emit("unique", [call.get("data")], { direction: directionOf(call) })),
  named("contains", "target pattern", (call) =>
    call.emit("contains", argumentsOf(call, "target pattern"), {}, "scalar"),
  ),
  ...CUMULATIVE.map((fn) => direct(`cum${fn}`, "x", "cumulative", { fn })),
  direct("rowcumsum", "x", "cumulative", { fn: "sum", alongRows: true }),
  direct("moment centralMoment", "x weights order?", "centralMoment", {}, "scalar"),
  direct("cov", "x y weights?", "covariance", {}, "scalar"),
  positional("median interQuartileMean", "x weights", (call) => quantile(call, argumentsOf(call, "x weights?"))),
  positional("quantile interQuantile", "x p q", (call) => {
    const all = argumentsOf(call, "x p q?");
    return quantile(call, all.slice(0, -1), all.at(-1));
  }),
  named("aggregate groupedAggregate", "target groups weights fn ngroups order", (call) => {
    const inputs = [
      ...argumentsOf(call, "target groups"),
      call.find("ngroups") ?? NOT_GIVEN,
      ...argumentsOf(call, "weights?"),
    ];
    return call.emit("groupedAggregate", inputs, { fn: String(call.get("fn").constant ?? "sum") });
  }),
  positional("table ctable", "a b weights rows cols emptyBlocks", table),
];
