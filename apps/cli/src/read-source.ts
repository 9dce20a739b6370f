import { closeSync, createReadStream, openSync, readSync, type Stats, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError, MAX_SOURCE_LENGTH, type Source } from "@plancast/sdk";
import { noteInput } from "./input-files.js";

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "permission to read it is denied",
};

export const CHUNK_BYTES = 2 ** 18;

let isStandardInputRead = false;

export function nameOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // The later attempt to read the path reports the error.
    return undefined;
  }
}

export const isFolder = (path: string): boolean => statsOf(path)?.isDirectory() === true;
/** False for a pipe, a device and standard input. */
export const isFile = (path: string): boolean => path !== "-" && statsOf(path)?.isFile() === true;
/** 0 for a path that cannot be read. */
export const bytesOf = (path: string): number => statsOf(path)?.size ?? 0;

/** The bytes of a file, or of standard input for `-`. */
export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  if (path === "-" && isStandardInputRead) {
    throw new InputError({
      code: "input-read-twice",
      message: "only one file can be standard input",
      fix: "give the other's path",
    });
  }
  isStandardInputRead ||= path === "-";
  noteInput(path);
  try {
    yield* path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 });
  } catch (error) {
    throw unreadable(path, error);
  }
}

/**
 * Unlike `chunksOf`, this reads on the calling thread and never ahead, since a file is also opened just for its head. With
 * `reused`, each chunk overwrites the last, which spares the garbage collector.
 */
export function* readChunks(path: string, reused?: Uint8Array): Generator<Uint8Array> {
  noteInput(path);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    for (;;) {
      const chunk = reused ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function unreadable(path: string, error: unknown): InputError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new InputError({
    code: "unreadable-file",
    message: PROBLEMS[code] ?? message,
    fix: "check the path",
    file: nameOf(path),
  });
}

/** Reads a file as UTF-8, or whatever its byte order mark says. */
export function readSource(path: string): Promise<Source> {
  return collectSource(nameOf(path), [], chunksOf(path));
}

/** Like `readSource`, for a file whose first `chunks` have been read. */
export async function collectSource(file: string, chunks: Buffer[], rest: AsyncIterable<Buffer>): Promise<Source> {
  let length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  for await (const chunk of rest) {
    length += chunk.length;
    if (length > MAX_SOURCE_LENGTH) {
      const message = `the file is larger than the limit of ${MAX_SOURCE_LENGTH} bytes`;
      const fix = "check that this is the right file; of a console, keep only the plan";
      throw new InputError({ code: "file-too-large", message, fix, file });
    }
    chunks.push(chunk);
  }
  return { file, text: legacyHookDecode(Buffer.concat(chunks)) };
}

export async function readOptionalSource(path: string | undefined): Promise<Source | undefined> {
  return path === undefined ? undefined : readSource(path);
}

export function readStart(file: string, length: number): Uint8Array {
  try {
    const descriptor = openSync(file, "r");
    const bytes = new Uint8Array(length);
    const count = readSync(descriptor, bytes);
    closeSync(descriptor);
    return bytes.subarray(0, count);
  } catch (error) {
    throw unreadable(file, error);
  }
}
