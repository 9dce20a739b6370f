import type { DmlFunction } from "../definition.js";
import { aggregateFunctions } from "./aggregates.js";
import { controlFunctions } from "./control.js";
import { elementwiseFunctions } from "./elementwise.js";
import { evalFunctions } from "./eval.js";
import { frameFunctions } from "./frames.js";
import { generatorFunctions } from "./generators.js";
import { inputOutputFunctions } from "./input-output.js";
import { linearAlgebraFunctions } from "./linear-algebra.js";
import { neuralFunctions } from "./neural.js";
import { rearrangeFunctions } from "./rearrange.js";

/** The functions that SystemDS implements in Java. Built on demand, since most commands read no script. */
export function nativeFunctions(): DmlFunction[] {
  return [
    aggregateFunctions,
    controlFunctions,
    elementwiseFunctions,
    evalFunctions,
    frameFunctions,
    generatorFunctions,
    inputOutputFunctions,
    linearAlgebraFunctions,
    neuralFunctions,
    rearrangeFunctions,
  ].flatMap((group) => group().flat());
}
