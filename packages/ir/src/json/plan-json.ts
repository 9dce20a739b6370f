import { InputError, type Locate } from "@plancast/diagnostics";
import { positionsIn, requireLength, validate } from "@plancast/diagnostics/internal";
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Plan } from "../plan.js";
import { createPlanSchema, PLAN_FORMAT, PLAN_VERSION } from "./schema.js";

/** Each block of a plan takes two levels. */
const MAX_JSON_DEPTH = 500;
/** Room for about 200,000 instructions. */
const MAX_CHARACTERS = 50_000_000;

/** A plan as plan JSON. Instructions of types that this program does not know are written, and read, intact. */
export function stringifyPlan(plan: Plan): string {
  return `${JSON.stringify({ format: PLAN_FORMAT, version: PLAN_VERSION, ...plan }, undefined, 1)}\n`;
}

/** Reads plan JSON of this or any earlier format version. Bad input throws an `InputError`. */
export function parsePlan(text: string, { file }: { file?: string } = {}): Plan {
  requireLength({ text, file }, MAX_CHARACTERS, "the plan");
  const document = parseJson(text.replace(/^\uFEFF/, " "), file);
  if (depthOf(document) > MAX_JSON_DEPTH) throw tooDeep(file);
  const positionAt = positionsIn({ text, file }, { withColumn: true });
  let tree: Node | undefined;
  const locate: Locate = (path) => {
    tree ??= parseTree(text);
    for (let length = path.length; tree && length > 0; length--) {
      const node = findNodeAtLocation(tree, path.slice(0, length) as (string | number)[]);
      if (node) return positionAt(node.offset);
    }
    return { file, line: 1 };
  };
  const header: { format?: unknown; version?: unknown } = Object(document);
  if (header.format !== PLAN_FORMAT) {
    throw new InputError({
      code: "not-a-plan",
      message: "this JSON is not a Plancast plan",
      fix: `a plan starts with {"format": "${PLAN_FORMAT}", "version": ${PLAN_VERSION}; a cluster file goes after --cluster`,
      ...locate(["format"]),
    });
  }
  if (typeof header.version === "number" && header.version > PLAN_VERSION) {
    throw new InputError({
      code: "plan-too-new",
      message: `the plan has version ${header.version}, and this release reads up to ${PLAN_VERSION}`,
      fix: "upgrade Plancast",
      ...locate(["version"]),
    });
  }
  const { $schema, format, version, ...plan } = validate(createPlanSchema(), document, locate);
  return plan;
}

function parseJson(text: string, file: string | undefined): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    try {
      parseTree(text, errors, { disallowComments: true });
    } catch {
      throw tooDeep(file);
    }
    const [first] = errors;
    const problem = first
      ? printParseErrorCode(first.error)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase()
      : "invalid";
    const isCutShort =
      first !== undefined && first.offset + first.length >= text.trimEnd().length && !/,\s*[}\]]\s*$/.test(text);
    throw new InputError({
      code: "invalid-json",
      message: `the plan is not valid JSON: ${problem}`,
      fix: isCutShort
        ? "the file looks cut short; save it again, whole"
        : "correct the syntax; JSON has no comments, trailing commas or text around it",
      ...positionsIn({ text, file }, { withColumn: true })(first?.offset ?? 0),
    });
  }
}

function tooDeep(file: string | undefined): InputError {
  const message = `the plan is nested more than ${MAX_JSON_DEPTH} deep`;
  return new InputError({ code: "plan-too-large", message, fix: "move inner blocks into functions", file });
}

/** Level by level, since recursion is what a deep document would break. */
function depthOf(document: unknown): number {
  let depth = 0;
  for (let level = [document]; level.length > 0 && depth <= MAX_JSON_DEPTH; depth++) {
    level = level.flatMap((value) => (typeof value === "object" && value !== null ? Object.values(value) : []));
  }
  return depth;
}
