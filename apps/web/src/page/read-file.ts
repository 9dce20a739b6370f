import { toBase64 } from "@exodus/bytes/base64.js";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { formatBytes } from "@plancast/report";
import { MAX_SOURCE_LENGTH } from "@plancast/sdk";
import { isEventLog } from "@plancast/spark";
import type { GivenFile } from "./inputs.js";

/** A longer text is not edited in the page. */
const MAX_EDITED_BYTES = 2 ** 20;
const HEAD_BYTES = 20_000;

/** A file as the page keeps it, and its first characters, by which its kind can be told. */
export interface ReadFile {
  readonly given: GivenFile;
  readonly head: string;
  readonly isLog: boolean;
}

export async function readFile(file: File): Promise<ReadFile> {
  const unreadable = () => {
    throw new Error(`${file.name} cannot be read; of a folder, give the files in it`);
  };
  const start = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer().catch(unreadable));
  const head = legacyHookDecode(start);
  // A plain event log shrinks to a twentieth, and so stays within the server's limit on a request.
  const isPacked = file.size > MAX_EDITED_BYTES && isEventLog(head);
  const blob = isPacked ? await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob() : file;
  if (blob.size > MAX_SOURCE_LENGTH)
    throw new Error(`${file.name} is ${formatBytes(file.size)}; use the command line for it`);
  const bytes = new Uint8Array(await blob.arrayBuffer().catch(unreadable));
  const text = file.size <= MAX_EDITED_BYTES ? legacyHookDecode(bytes) : undefined;
  const given = { file: file.name, base64: toBase64(bytes), text: text?.includes("\0") ? undefined : text };
  return { given, head, isLog: isEventLog(start) };
}

/** The files of a field with some more. A field for one file, and a file of the same name, are replaced. */
export function withAdded(files: readonly GivenFile[], added: readonly GivenFile[], isMany = false): GivenFile[] {
  return [...(isMany ? files.filter(({ file }) => !added.some((other) => other.file === file)) : []), ...added];
}
