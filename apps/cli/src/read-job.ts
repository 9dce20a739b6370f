import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { type EventLog, EventLogReader, InputError, type Source } from "@plancast/sdk";
import { holdsEvents, isEventLog, isOneApplication, isZip } from "@plancast/spark";
import { noteInput } from "./input-files.js";
import { chunksOf, collectSource, isFile, isFolder, nameOf, readChunks, readSource, readStart } from "./read-source.js";

/** Enough of the start of a file to recognize an event log. */
const HEAD_BYTES = 1024;

/** An event log is streamed, since it may be gigabytes. Any other job is text. */
export async function readJob(path: string): Promise<Source | EventLog> {
  if (isFolder(path) || isFile(path)) return readLog(path) ?? readSource(path);
  // A pipe can be read only once.
  const rest = chunksOf(path);
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const next = await rest.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  if (!isEventLog(head)) return collectSource(nameOf(path), [head], rest);
  const reader = new EventLogReader({ file: nameOf(path) });
  const sink = reader.file();
  sink.push(head);
  for await (const chunk of rest) sink.push(chunk);
  return reader.finish();
}

/** The log in a file or a folder. Undefined if the file is no event log. */
export function readLog(path: string): EventLog | undefined {
  if (isFolder(path)) return readRolledLog(path);
  const head = readStart(path, HEAD_BYTES);
  if (!isEventLog(head)) return undefined;
  noteInput(path);
  return isZip(head) ? readZippedLog(path) : readLogFiles(path, [path]);
}

function readLogFiles(name: string, paths: readonly string[]): EventLog {
  const reader = new EventLogReader({ file: name });
  for (const path of paths) {
    const sink = reader.file(path);
    for (const chunk of readChunks(path)) sink.push(chunk);
  }
  return reader.finish();
}

/** A zip is read in place, so that its size does not count against memory. */
function readZippedLog(path: string): EventLog {
  const reader = new EventLogReader({ file: path });
  const descriptor = openSync(path, "r");
  const subarray = (start: number, end: number) => {
    const bytes = new Uint8Array(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, { position: start }));
  };
  try {
    reader.zip({ length: statSync(path).size, subarray });
  } finally {
    closeSync(descriptor);
  }
  return reader.finish();
}

/** The paths in a folder that holds several logs. Undefined for a file, and for the folder of one log. */
export function listLogs(path: string): string[] | undefined {
  const names = isFolder(path) ? namesIn(path) : [];
  const paths = names.map((name) => join(path, name));
  if (paths.length === 1) return listLogs(paths[0] as string);
  return isOneApplication(names) ? undefined : paths;
}

function runsAt(path: string): string[] {
  const names = isFolder(path) ? namesIn(path) : [];
  return names.length === 1 ? runsAt(join(path, names[0] as string)) : (listLogs(path) ?? [path]);
}

const namesIn = (folder: string) => readdirSync(folder).filter(holdsEvents).sort();

function readRolledLog(folder: string): EventLog {
  const names = namesIn(folder);
  const stranger = names.find((name) => !isOneApplication([name]));
  if (names.length === 0 || (stranger !== undefined && names.length > 1)) {
    throw new InputError({
      code: "unreadable-file",
      message: `this is a folder, and ${stranger === undefined ? "it is empty" : `its ${stranger} is no part of a rolled event log`}`,
      fix: "give one job's file, or the folder of one application's log",
      file: folder,
    });
  }
  const only = join(folder, names[0] as string);
  if (names.length === 1 && isFolder(only)) return readRolledLog(only);
  return readLogFiles(
    folder,
    names.map((name) => join(folder, name)),
  );
}

/** The files and logs at some paths. A folder of several stands for its files, in the order of their names. */
export async function readHistory(paths: readonly string[] | undefined): Promise<(Source | EventLog)[] | undefined> {
  if (!paths) return undefined;
  const files = [];
  for (const path of paths.flatMap(runsAt)) files.push(await readJob(path));
  return files;
}
