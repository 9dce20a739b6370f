import { matrices } from "../../opcodes/shared.js";
import { direct, positional } from "./shared.js";

export const linearAlgebraFunctions = () => [
  direct("solve", "a b", "solve", {}),
  direct("inv inverse", "x", "decompose", { fn: "inverse" }),
  direct("cholesky", "x", "decompose", { fn: "cholesky" }),
  direct("sqrtMatrixJava", "x", "decompose", { fn: "sqrtm" }),
  direct("det", "x", "decompose", { fn: "det" }, "scalar"),
  ...(["qr", "eigen"] as const).map((fn) => direct(fn, "x", "decompose", { fn }, matrices(2))),
  ...(["lu", "svd"] as const).map((fn) => direct(fn, "x", "decompose", { fn }, matrices(3))),
  ...[false, true].flatMap((inverse) =>
    [false, true].map((byRow) =>
      direct(
        `${inverse ? "i" : ""}fft${byRow ? "_linearized" : ""}`,
        "re im?",
        "fourier",
        { inverse, byRow },
        matrices(2),
      ),
    ),
  ),
  direct("stft", "re im window overlap?", "shortTimeFourier", {}, matrices(2)),
  direct("rowClassMeet rcm", "a b", "rowClassMeet", {}, matrices(2)),
  positional("einsum", "equation x ...", (call) => {
    const isScalar = /->\s*$/.test(String(call.constant("equation")));
    return call.get("x") && call.emit("einsum", call.values, {}, isScalar ? "scalar" : "matrix");
  }),
];
