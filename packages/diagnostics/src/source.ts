import { InputError } from "./input-error.js";

/** The text of one of the user's files. */
export interface Source {
  readonly text: string;
  /** The name to show in diagnostics. */
  readonly file?: string;
}

/**
 * Reads a file that another file refers to: relative to `fromFile`, or without it to the working folder. If `headBytes`
 * is given, that many bytes are enough. Plancast opens no file in any other way, so without this function it follows no
 * reference.
 */
export interface ReadReference {
  (reference: string, fromFile: string | undefined, headBytes?: number): Source | undefined;
  /** Where a missing file belongs, if not on the disk. It completes "put it …" in a fix. */
  readonly place?: string;
}

/** Throws an `InputError` for a text that is longer than `maxCharacters`. `what` names the text in the message. */
export function requireLength({ text, file }: Source, maxCharacters: number, what: string): void {
  if (text.length <= maxCharacters) return;
  const message = `${what} has ${text.length} characters, and the limit is ${maxCharacters}`;
  throw new InputError({ code: "file-too-large", message, fix: "check that this is the right file", file, line: 1 });
}

/** Runs a recursive parser that has no limit on nesting, and turns a stack overflow into an `InputError`. */
export function withinStack<Result>({ file }: Pick<Source, "file">, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const fix = "check that this is the right file";
    throw new InputError({ code: "nesting-too-deep", message: "the file is nested too deep", fix, file, line: 1 });
  }
}
