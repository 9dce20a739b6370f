import { InputError } from "@plancast/diagnostics";
import { SyntaxError as GrammarError, parse } from "#grammar";
import { MAX_NESTING, MAX_SCRIPT_LENGTH, TOO_DEEP } from "./limits.js";
import { findMisspeltKeyword } from "./misspelt-keyword.js";
import type { Script } from "./script.js";
import type { Item } from "./syntax.js";

/** Common mistakes of people who come from R, Python or a word processor, matched by the text around the error. */
const COMMON_MISTAKES: readonly { before?: RegExp; from?: RegExp; fix: string }[] = [
  { from: /^["']/, before: /[=(,+[-]\s*$/, fix: "close the string with the quote that it opens with" },
  { from: /^[“”‘’]/, fix: "write straight quotes" },
  { from: /^[−–—]/, fix: "write a plain minus sign" },
  { from: /^<-/, fix: 'to compare with a negative number, put a space in it: "< -1"' },
  { from: /^[-*/^]=/, fix: 'write it out, as "x = x * 2"; only "+=" exists' },
  { from: /^\*/, before: /\*$/, fix: 'write a power with "^"' },
  { from: /^\//, before: /(^|\s)\/$|^\s*$/, fix: 'start a comment with "#"' },
  { from: /^[%@]/, fix: 'write "%*%" for a matrix product, "%%" for a remainder and "%/%" for a whole quotient' },
  { from: /^=(?!=)/, before: /\b(if|while)\s*\([^)]*$/, fix: 'compare with "=="' },
  { from: /^==/, before: /(^|[\n;{])\s*[\w.]+\s*$/, fix: 'assign with a single "="' },
  { before: /\b(break|next|continue|return)\s*$/, fix: "DML cannot leave a block early; use a condition" },
  { from: /^function\b/, fix: "define each function at the top level of the script, with a name" },
  { from: /^[),]/, before: /\bfunction\s*\([^)]*$/, fix: 'give each parameter a type, as in "Matrix[Double] X"' },
  { from: /^\s*[\],]/, before: /:\s*$/, fix: "give the end of the range, such as nrow(X)" },
  { from: /^\[/, before: /[)\]]\s*$/, fix: "only a variable can be indexed; assign the value to one first" },
  { from: /^:/, fix: 'a range goes only in an index or a for loop; elsewhere write "seq(1, n)"' },
];

export function parseScript(script: Script): Item[] {
  const { text, file } = script;
  if (text.length > MAX_SCRIPT_LENGTH) {
    const message = `the script is longer than the limit of ${MAX_SCRIPT_LENGTH} characters`;
    throw new InputError({ code: "file-too-large", message, fix: "put its data in files that it reads", file });
  }
  try {
    return parseText(text, script);
  } catch (error) {
    if (!(error instanceof GrammarError)) throw error;
    const misspelt = findMisspeltKeyword(text, error.location.start.offset, (other) => errorOffsetIn(other, script));
    if (!misspelt) throw explainSyntaxError(error, script);
    const { at, word, keyword } = misspelt;
    throw script.errorAt(at, "syntax-error", `"${word}" is not a keyword`, `did you mean "${keyword}"?`);
  }
}

function parseText(text: string, script: Script): Item[] {
  const lastCommentEnd = text.lastIndexOf("*/");
  return parse(text, {
    mayNest(depth: number, at: number) {
      if (depth > MAX_NESTING) throw script.errorAt(at, ...TOO_DEEP);
      return true;
    },
    isClosed(at: number) {
      if (at > lastCommentEnd) throw script.errorAt(at - 2, "syntax-error", "this comment never ends", 'add "*/"');
      return true;
    },
  });
}

function errorOffsetIn(text: string, script: Script): number {
  try {
    parseText(text, script);
    return Infinity;
  } catch (error) {
    return error instanceof GrammarError ? error.location.start.offset : 0;
  }
}

function explainSyntaxError({ location, expected }: GrammarError, script: Script): InputError {
  const { offset } = location.start;
  const before = script.text.slice(Math.max(0, offset - 200), offset);
  const from = script.text.slice(offset, offset + 40);
  const wanted = new Set(
    (expected ?? []).flatMap((each) =>
      each.type === "other" ? each.description : each.type === "literal" ? `"${each.text}"` : [],
    ),
  );
  const choices = wanted.has("a value")
    ? ["a value"]
    : [...wanted].filter((choice) => !/^(space|"[;[]"|"[a-z+]\w*=?")$/i.test(choice) || /^"(in|as)"$/.test(choice));
  const mistake = COMMON_MISTAKES.find(
    (each) => (each.before?.test(before) ?? true) && (each.from?.test(from) ?? true),
  );
  const fix = mistake?.fix ?? `write ${new Intl.ListFormat("en", { type: "disjunction" }).format(choices)} here`;
  if (from === "") return script.errorAt(script.text.trimEnd().length, "syntax-error", "the script ends too soon", fix);
  const [found] = /^[\w.]+|^./su.exec(from) ?? [];
  return script.errorAt(offset, "syntax-error", `${JSON.stringify(found)} cannot stand here`, fix);
}
