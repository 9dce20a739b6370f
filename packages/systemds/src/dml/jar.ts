import { InputError } from "@plancast/diagnostics";
import { strFromU8, unzipSync } from "fflate";
import { MAX_SCRIPT_LENGTH } from "./limits.js";

const FOLDER = "scripts/";

/** The scripts in SystemDS's jar, as a library for `parseDml`. */
export function scriptsInJar(bytes: Uint8Array, { file }: { readonly file?: string } = {}): Map<string, string> {
  try {
    const entries = unzipSync(bytes, {
      filter: ({ name, originalSize }) =>
        name.startsWith(FOLDER) && name.endsWith(".dml") && originalSize <= MAX_SCRIPT_LENGTH,
    });
    return new Map(Object.entries(entries).map(([name, content]) => [name.slice(FOLDER.length), strFromU8(content)]));
  } catch {
    const fix = "give SystemDS.jar, whole, or the folder that SystemDS is installed in";
    throw new InputError({ code: "unreadable-file", message: "this is not a jar", fix, file });
  }
}
