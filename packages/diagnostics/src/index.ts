export { type Diagnostic, formatDiagnostic, type Severity, type SourcePosition } from "./diagnostic.js";
export { type Fault, InputError, isInputError } from "./input-error.js";
export type { ReadReference, Source } from "./source.js";
export type { Locate } from "./validate.js";
