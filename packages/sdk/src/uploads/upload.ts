import { fromBase64 } from "@exodus/bytes/base64.js";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { ReadReference } from "@plancast/diagnostics";
import { InputError, type Source } from "@plancast/diagnostics";
import { type EventLog, EventLogReader, isEventLog, isZip } from "@plancast/spark";
import { type MatrixFile, matrixFileOf } from "@plancast/systemds";
import * as z from "zod";
import { sourceSchema } from "../source.js";

export const packedSchema = z.strictObject({
  base64: z.string().describe("The file's bytes, whatever their encoding or compression"),
  file: sourceSchema.shape.file,
});
export const uploadSchema = z.union([sourceSchema, packedSchema]);

/** A file inside a JSON document. */
export type Upload = z.infer<typeof uploadSchema>;
type Packed = z.infer<typeof packedSchema>;

function bytesOf({ base64, file }: Packed): Uint8Array {
  try {
    // The `base64` command breaks its lines.
    return fromBase64(base64.replace(/\s/g, ""));
  } catch {
    const fix = 'encode the file\'s bytes in standard base64, or give it as "text"';
    throw new InputError({ code: "invalid-value", message: '"base64" is not valid base64', fix, file });
  }
}

export function sourceOf(upload: Upload): Source {
  return "text" in upload ? upload : { file: upload.file, text: legacyHookDecode(bytesOf(upload)) };
}

export function jobOf(upload: Packed): Source | EventLog {
  const bytes = bytesOf(upload);
  if (!isEventLog(bytes)) return { file: upload.file, text: legacyHookDecode(bytes) };
  const reader = new EventLogReader({ file: upload.file });
  if (isZip(bytes)) reader.zip(bytes);
  else reader.file().push(bytes);
  return reader.finish();
}

export function matrixOf(upload: Packed): MatrixFile[] {
  return [matrixFileOf(bytesOf(upload), upload.file)];
}

const partsOf = (path: string) => path.split(/[/\\]/);

/** Finds a reference among these files alone: by its path, beside the file that makes it, or by its last name. */
export function referencesAmong(uploads: readonly Upload[]): ReadReference {
  const read: ReadReference = (reference, fromFile = "") => {
    const path = reference.replace(/^file:(?:\/\/)?/, "");
    const name = partsOf(path).at(-1);
    const beside = [...partsOf(fromFile).slice(0, -1), path].join("/");
    const namesakes = uploads.filter(({ file = "" }) => partsOf(file).at(-1) === name);
    const found =
      namesakes.find(({ file }) => file === beside) ??
      namesakes.find(({ file }) => file === path) ??
      (namesakes.length === 1 ? namesakes[0] : undefined);
    return found && sourceOf(found);
  };
  return Object.assign(read, { place: "into `files`" });
}
