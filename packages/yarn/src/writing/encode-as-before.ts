import { utf8fromStringLoose } from "@exodus/bytes/utf8.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { InputError, type Source } from "@plancast/diagnostics";

/**
 * Encodes an edited text as its file was, with the same byte order mark. `start` is the file's bytes, or their first three. Throws
 * an `InputError` if the file had bytes that are not text.
 */
export function encodeAsBefore({ file, text }: Source, start: Uint8Array): Uint8Array {
  if (text.includes("\uFFFD")) {
    const message = "the file is not in UTF-8 or UTF-16, so writing it would damage its text";
    throw new InputError({ code: "not-text", message, fix: "save it as UTF-8", file });
  }
  const startsWith = (...mark: number[]) => mark.every((byte, index) => start[index] === byte);
  if (startsWith(0xff, 0xfe)) return utf16fromStringLoose(`\uFEFF${text}`, "uint8-le");
  if (startsWith(0xfe, 0xff)) return utf16fromStringLoose(`\uFEFF${text}`, "uint8-be");
  return utf8fromStringLoose(startsWith(0xef, 0xbb, 0xbf) ? `\uFEFF${text}` : text);
}
