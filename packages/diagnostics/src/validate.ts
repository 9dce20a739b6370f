import type { z } from "zod";
import { closestName } from "./closest-name.js";
import type { SourcePosition } from "./diagnostic.js";
import { type Fault, InputError } from "./input-error.js";
import { isSecretKey } from "./secret-settings.js";

type Path = readonly PropertyKey[];
type Issue = z.core.$ZodIssue;

/**
 * Gives the position of a value in the text that it was read from, or that of its nearest ancestor if it is missing.
 */
export type Locate = (path: Path) => SourcePosition;

const MAX_FAULTS = 20;
const KEY_SEPARATOR = ", ";

/** Checks a value against a zod schema. Throws an `InputError` with the position and a fix for each problem. */
export function validate<Output>(schema: z.ZodType<Output>, value: unknown, locate: Locate = () => ({})): Output {
  return check(schema, value, locate, (path) => `"${pathText(path)}"`);
}

/** Like `validate`, for a request. Its messages name a field in backticks, which each interface words in its own way. */
export function validateRequest<Output>(schema: z.ZodType<Output>, request: unknown): Output {
  const nameOf = ([field, ...rest]: Path) => `${rest.length > 0 ? `"${pathText(rest)}" of ` : ""}\`${String(field)}\``;
  return check(schema, request, () => ({}), nameOf);
}

function check<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  locate: Locate,
  nameOf: (path: Path) => string,
): Output {
  const result = schema.safeParse(value, { reportInput: true, error: listKnownKeys });
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap((issue) => likeliestIssues(issue, []));
  // A misspelt key is also a missing one, and the misspelling is the more useful thing to say.
  const intended = new Set(issues.flatMap(intendedPaths));
  const faults = issues
    .filter((issue) => !(isMissing(issue) && intended.has(pathText(issue.path))))
    .slice(0, MAX_FAULTS)
    .flatMap((issue) => toFaults(issue, locate, nameOf));
  throw new InputError(faults.slice(0, MAX_FAULTS));
}

/** zod drops the schema from a finished issue, so the keys it allows travel in the message. */
function listKnownKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys") return undefined;
  return Object.keys((issue.inst as z.core.$ZodObject)._zod.def.shape).join(KEY_SEPARATOR);
}

/** Of a union's alternatives, reports the one that the value came nearest to. */
function likeliestIssues(issue: Issue, prefix: Path): Issue[] {
  const path = [...prefix, ...issue.path];
  if (issue.code !== "invalid_union") return [{ ...issue, path }];
  const [nearest] = issue.errors
    .filter((issues) => !issues.some((inner) => inner.code === "invalid_type" && inner.path.length === 0))
    .sort((a, b) => a.length - b.length);
  return nearest ? nearest.flatMap((inner) => likeliestIssues(inner, path)) : [{ ...issue, path }];
}

function intendedPaths(issue: Issue): string[] {
  if (issue.code !== "unrecognized_keys") return [];
  const known = issue.message.split(KEY_SEPARATOR);
  return issue.keys.map((key) => pathText([...issue.path, closestName(key, known) ?? key]));
}

function isMissing(issue: Issue): boolean {
  return issue.input === undefined && (issue.code === "invalid_type" || issue.code === "invalid_union");
}

function toFaults(issue: Issue, locate: Locate, nameOf: (path: Path) => string): Fault[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => {
      const likely = closestName(key, issue.message.split(KEY_SEPARATOR));
      return {
        code: "unknown-key",
        message: `unknown key "${pathText([...issue.path, key])}"`,
        fix: likely ? `did you mean "${likely}"?` : `remove it, or use one of: ${issue.message}`,
        ...locate([...issue.path, key]),
      };
    });
  }
  const name = issue.path.length > 0 ? nameOf(issue.path) : "the document";
  if (isMissing(issue)) {
    return [{ code: "missing-key", message: `${name} is missing`, fix: `add ${name}`, ...locate(issue.path) }];
  }
  return [
    {
      code: "invalid-value",
      message: `${name} cannot be ${describe(issue.input, issue.path)}`,
      fix: expectation(issue),
      ...locate(issue.path),
    },
  ];
}

/** A schema's own message is taken as the fix. zod's stock ones are cut down to what they expect. */
function expectation(issue: Issue): string {
  if (issue.code === "invalid_union" && issue.message === "Invalid input")
    return [...new Set(issue.errors.flatMap((issues) => issues.slice(0, 1).map(expectation)))].join(", or ");
  const stock = /^(?:Invalid input|Invalid option|Too small|Too big): expected (.*?)(?:, received \w+)?$/;
  const expected = stock.exec(issue.message)?.[1];
  if (expected === undefined) return issue.message;
  if (issue.code === "invalid_value") return `use ${expected}`;
  const noun = expected.replace(/^int$/, "whole number").replace(" to be ", " ").replace(" to have ", " of ");
  return `give ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

function describe(value: unknown, path: Path): string {
  if (isSecretKey(String(path.at(-1)))) return "this value";
  if (value === null) return "empty";
  if (Array.isArray(value)) return "this list";
  if (typeof value === "object") return "this object";
  if (typeof value !== "string") return String(value);
  // A whole file in the wrong place may be one of settings, with secrets in any form.
  return value.includes("\n") || (path.length === 0 && /\s/.test(value))
    ? "this text"
    : JSON.stringify(value.slice(0, 80));
}

function pathText(path: Path): string {
  return path
    .map((key, depth) => (typeof key === "number" ? `[${key}]` : `${depth > 0 ? "." : ""}${String(key)}`))
    .join("");
}
