import type { Locate } from "@plancast/diagnostics";
import { type Fault, InputError, type SourcePosition } from "@plancast/diagnostics";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type YAMLError,
} from "yaml";
import { plainText } from "./plain-text.js";

export interface DocumentKind {
  readonly what: string;
  readonly example: string;
  readonly maxCharacters: number;
}

/** What text picks up on its way through a web page or a chat, and the parser reports as something else. */
const PASTED_FORMS = [
  [/^```/m, "remove the ``` lines around it"],
  [/\u00a0/, "replace its non-breaking spaces with ordinary ones"],
  [/^\s*\/\//m, "start a comment with #, not //"],
] as const;

/** Reads YAML, and so JSON too, and keeps where each key stands. */
export function readDocument(
  text: string,
  file: string | undefined,
  { what, example, maxCharacters }: DocumentKind,
): { value: unknown; locate: Locate } {
  const wholeFileError = (code: string, message: string, fix: string) =>
    new InputError({ code, message, fix, file, line: 1 });
  if (text.length > maxCharacters) {
    const message = `the ${what} has ${text.length} characters, and the limit is ${maxCharacters}`;
    throw wholeFileError("file-too-large", message, `check that this is the right file; ${example}`);
  }
  if (text.includes("\0")) throw wholeFileError("not-text", `the ${what} is not UTF-8 text`, "save it as UTF-8");

  const source = plainText(text);
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false, merge: true });
  const positionAt = (offset: number): SourcePosition => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col };
  };
  // Errors after the first are mostly its echoes. A warning, such as an unknown tag, would change a value unseen.
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw new InputError({ ...syntaxFault(problem, source, what), ...positionAt(problem.pos[0]) });

  let value: unknown;
  try {
    // The YAML library writes to the console about keys that are not scalars, unless told not to.
    document.options.logLevel = "silent";
    value = document.toJS();
  } catch (error) {
    throw wholeFileError("invalid-syntax", (error as Error).message, "write the values out, without aliases");
  }
  if (value === null) throw wholeFileError("empty-file", `the ${what} is empty`, example);
  return { value, locate: (path) => positionAt(offsetOf(document, path)) };
}

function syntaxFault({ code, message, pos }: YAMLError, source: string, what: string): Fault {
  if (code === "DUPLICATE_KEY") {
    const key = /^["']?([^"':\n]*)/.exec(source.slice(pos[0]))?.[1];
    return { code: "duplicate-key", message: `"${key}" is set twice`, fix: "keep one of them" };
  }
  if (code === "MULTIPLE_DOCS") {
    return {
      code: "invalid-syntax",
      message: "the file holds more than one document",
      fix: `keep one ${what.replace(/ file$/, "")} to a file`,
    };
  }
  const fix =
    code === "TAB_AS_INDENT"
      ? "indent with spaces"
      : (PASTED_FORMS.find(([form]) => form.test(source))?.[1] ??
        "check the indentation, quotes, commas and brackets up to here");
  return { code: "invalid-syntax", message: `not valid YAML or JSON: ${message}`, fix };
}

function offsetOf(document: Document.Parsed, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range[0] ?? 0;
  for (const step of path) {
    const parent = isAlias(node) ? node.resolve(document) : node;
    if (isSeq(parent)) {
      node = parent.items[Number(step)];
      offset = (isNode(node) ? node.range?.[0] : undefined) ?? offset;
      continue;
    }
    if (!isMap(parent)) break;
    const pair = parent.items.find(({ key }) => isScalar(key) && String(key.value) === step);
    if (!isScalar(pair?.key)) break;
    offset = pair.key.range?.[0] ?? offset;
    node = pair.value;
  }
  return offset;
}
