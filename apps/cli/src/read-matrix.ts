import { existsSync, readdirSync, statSync } from "node:fs";
import { join, normalize } from "node:path";
import { InputError, type MatrixFile, type Source } from "@plancast/sdk";
import { noteInput } from "./input-files.js";
import {
  CHUNK_BYTES,
  chunksOf,
  isFolder,
  nameOf,
  readChunks,
  readOptionalSource,
  readSource,
  unreadable,
} from "./read-source.js";
import { openSpill } from "./spill-file.js";

export function metadataPathOf(path: string): string {
  return `${normalize(path).replace(/[/\\]$/, "")}.mtd`;
}

/** The data and the `.mtd` that a path stands for. The path may be either, and `mtdPath` overrides the one beside it. */
export async function readMatrix(
  path: string | undefined,
  mtdPath: string | undefined,
): Promise<{ matrix?: MatrixFile[]; mtd?: Source }> {
  if (path === undefined) return { mtd: await readOptionalSource(mtdPath) };
  if (/\.mtd$/i.test(path)) {
    if (mtdPath === undefined) return { mtd: await readSource(path) };
    const message = "--mtd does not apply: this file is an .mtd itself";
    throw new InputError({
      code: "flag-does-not-apply",
      message,
      fix: "give the data file, or leave --mtd out",
      file: path,
    });
  }
  const matrix = await Promise.all((isFolder(path) ? partsOf(path) : [path]).map(openFile));
  // A file that was packed later still has its .mtd under the old name.
  const beside = path === "-" ? [] : [path, path.replace(/\.gz$/i, "")].map(metadataPathOf);
  return { matrix, mtd: await readOptionalSource(mtdPath ?? beside.find(existsSync)) };
}

/** Hadoop passes over names that start with `_` or `.`. */
function partsOf(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => !/^[_.]/.test(name));
  const stranger = names.find((name) => !/^(?:part-|\d+-[mr]-\d+)/.test(name));
  if (names.length === 0 || stranger !== undefined) {
    const message = `this is a folder, and ${stranger === undefined ? "it is empty" : `its ${stranger} is no part of a matrix`}`;
    const fix = "give one matrix's file, or a folder of part files as Spark or SystemDS writes it";
    throw new InputError({ code: "unreadable-file", message, fix, file: folder });
  }
  return names.sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => join(folder, name));
}

async function openFile(path: string): Promise<MatrixFile> {
  noteInput(path);
  try {
    const stats = path === "-" ? undefined : statSync(path);
    if (stats?.isFile())
      return { file: path, bytes: stats.size, read: () => readChunks(path, Buffer.allocUnsafeSlow(CHUNK_BYTES)) };
  } catch (error) {
    throw unreadable(path, error);
  }
  // A matrix may be read several times, and a pipe only once.
  const copy = openSpill();
  let bytes = 0;
  for await (const chunk of chunksOf(path)) {
    copy.append(chunk);
    bytes += chunk.length;
  }
  function* read() {
    for (let position = 0; position < bytes; position += CHUNK_BYTES) {
      const chunk = new Uint8Array(Math.min(CHUNK_BYTES, bytes - position));
      copy.read(chunk, position);
      yield chunk;
    }
  }
  return { file: nameOf(path), bytes, read };
}
