export { closestName } from "./closest-name.js";
export { type Diagnostic, formatDiagnostic, formatExcerpt, type Severity, type SourcePosition } from "./diagnostic.js";
export { type Fault, InputError, isInputError } from "./input-error.js";
export { positionsIn } from "./positions.js";
export { shellWord } from "./shell-word.js";
export { type Locate, validate } from "./validate.js";
