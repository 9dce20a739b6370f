import { type Literal, literal, type Operand, type ValueKind } from "@plancast/ir";

/** An operand with its type, as in `X.MATRIX.FP64` or `40.SCALAR.INT64.true`. */
export interface TypedField {
  /** A variable's name, or the text of a constant. */
  readonly text: string;
  readonly kind: ValueKind | undefined;
  readonly valueType: string;
  readonly isLiteral: boolean;
  /** It says whether it is a literal, which an output never does. */
  readonly isInput: boolean;
}

/** A bare word: a flag, a thread count, or a constant printed without its type. */
export type Field = TypedField | string;

const TYPE_SUFFIX = /\.(MATRIX|FRAME|SCALAR|LIST|TENSOR|UNKNOWN)\.([A-Z][A-Z0-9]*)(?:\.(true|false))?$/;
const NUMBER = /^[-+]?(\d+(\.\d*)?([eE][-+]?\d+)?|\.\d+([eE][-+]?\d+)?|Infinity|NaN)$/;
const NAME = /^[A-Za-z_.][\w.:]*$/;
/** `¶name¶`, or whatever a console's encoding made of the marks. */
const PATCHED = /^[^\w.+-]+([A-Za-z_][\w.]*)[^\w.]\W*$/;
const KINDS: Readonly<Record<string, ValueKind>> = {
  MATRIX: "matrix",
  TENSOR: "matrix",
  FRAME: "frame",
  SCALAR: "scalar",
  LIST: "list",
};

/** A line that does not have the layout of its opcode. The reader adds where it is. */
export class MalformedInstruction extends Error {}

export function kindOf(dataType: string | undefined): ValueKind | undefined {
  return KINDS[dataType ?? ""];
}

/** String constants are not quoted, so one takes in the bare words before it, back to the previous operand. */
export function splitFields(text: string): Field[] {
  const fields: Field[] = [];
  let bareFrom = 0;
  for (const word of text === "" ? [] : text.split(" ")) {
    const suffix = TYPE_SUFFIX.exec(word);
    if (!suffix) {
      fields.push(word);
      continue;
    }
    const [, dataType, valueType = "", flag] = suffix;
    const isText = flag === "true" && valueType === "STRING";
    const words = [...(isText ? fields.splice(bareFrom) : []), word.slice(0, suffix.index)];
    bareFrom = fields.push({
      text: words.join(" "),
      kind: kindOf(dataType),
      valueType,
      isLiteral: flag === "true",
      isInput: flag !== undefined,
    });
  }
  return fields;
}

/** A value runs up to the next key, so it may hold spaces, as a JSON specification does. */
export function splitNamed(text: string): Map<string, string> {
  const pairs = text === "" ? [] : text.split(/ (?=[A-Za-z_][\w.]*=)/);
  return new Map(pairs.map((pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]));
}

export function isName(text: string): boolean {
  return NAME.test(text);
}

/** A number or a boolean, as Java prints them. */
export function parseConstant(text: string): Literal | undefined {
  if (NUMBER.test(text)) return Number(text);
  return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined;
}

export function patchedName(text: string): string | undefined {
  return PATCHED.exec(text)?.[1];
}

export function literalOf({ text, valueType }: TypedField): Operand {
  return literal(valueType === "STRING" ? text : (parseConstant(text) ?? text));
}
