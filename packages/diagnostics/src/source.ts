import { InputError } from "./input-error.js";

/** The text of one of the user's files. */
export interface Source {
  readonly text: string;
  /** The name to show in diagnostics. */
  readonly file?: string;
}

/**
 * Finds a file that another refers to: beside `fromFile`, or without that from the working folder. With `headBytes`,
 * its start will do. Nothing else is ever opened, and without such a function no reference is followed.
 */
export type ReadReference = (reference: string, fromFile: string | undefined, headBytes?: number) => Source | undefined;

export function requireLength({ text, file }: Source, maxCharacters: number, what: string): void {
  if (text.length <= maxCharacters) return;
  const message = `${what} has ${text.length} characters, and the limit is ${maxCharacters}`;
  throw new InputError({ code: "file-too-large", message, fix: "check that this is the right file", file, line: 1 });
}

/** For a library's parser that recurses, and has no limit of its own on nesting. */
export function withinStack<Result>({ file }: Pick<Source, "file">, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const fix = "check that this is the right file";
    throw new InputError({ code: "nesting-too-deep", message: "the file is nested too deep", fix, file, line: 1 });
  }
}
