import { argumentsOf, direct, named, positional } from "./shared.js";

const CLEANERS = ["dropInvalidType", "dropInvalidLength", "valueSwap", "applySchema"] as const;

export const frameFunctions = () => [
  named("transformencode", "target spec ...", (call) =>
    call.emitMany("encode", argumentsOf(call, "target spec"), {}, ["matrix", "frame"]),
  ),
  named("transformapply", "target meta spec embedding", (call) =>
    call.emit("applyEncoding", argumentsOf(call, "target meta spec embedding?")),
  ),
  named("transformdecode", "target meta spec", (call) =>
    call.emit("decode", argumentsOf(call, "target meta spec"), {}, "frame"),
  ),
  named("transformcolmap", "target spec", (call) =>
    call.emit("encodingMetadata", [call.get("target")], { fn: "columnMap" }),
  ),
  named("transformmeta", "spec meta sep", (call) => call.emit("encodingMetadata", [], { fn: "read" }, "frame")),
  direct("getCategoricalMask", "meta spec", "encodingMetadata", { fn: "categoricalMask" }),
  direct("typeof", "x", "describeFrame", { fn: "typeOf" }, "frame"),
  direct("detectSchema", "x", "describeFrame", { fn: "detectSchema" }, "frame"),
  direct("colnames", "x", "describeFrame", { fn: "colnames" }, "frame"),
  ...CLEANERS.map((fn) => direct(fn, "x y", "cleanFrame", { fn }, "frame")),
  direct("freplicate", "x y", "replicateFrame", {}, "frame"),
  positional("map", "x lambda margin", (call) =>
    call.emit("mapFrame", [...argumentsOf(call, "x lambda"), call.find("margin") ?? 0], {}, "frame"),
  ),
  named("tokenize", "target spec max_tokens", (call) =>
    call.emit("tokenize", argumentsOf(call, "target max_tokens"), {}, "frame"),
  ),
];
