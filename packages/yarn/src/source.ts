import { InputError } from "@plancast/diagnostics";

/** The text of one of the user's files. */
export interface Source {
  readonly text: string;
  readonly file?: string;
}

/** Finds a file that another refers to. Nothing else is ever opened, and without this no reference is followed. */
export type ReadReference = (reference: string, fromFile: string | undefined) => Source | undefined;

export function requireLength({ text, file }: Source, maxCharacters: number, what: string): void {
  if (text.length <= maxCharacters) return;
  const message = `${what} has ${text.length} characters, and the limit is ${maxCharacters}`;
  throw new InputError({ code: "file-too-large", message, fix: "check that this is the right file", file, line: 1 });
}
