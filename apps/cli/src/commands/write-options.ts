import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Source, WritingOptions } from "@plancast/sdk";
import { encodeAsBefore, parseConfiguration } from "@plancast/yarn";
import type { Command } from "commander";
import type { Output, OutputFile, Outputs } from "../outputs/outputs.js";
import { readReference } from "../read-reference.js";
import { isFolder } from "../read-source.js";

export interface WriteOptions {
  readonly write?: string;
  readonly writeUpdate?: string;
}

export function addWriteOptions(command: Command): Command {
  return command
    .option("--write <path>", "write the configuration with the edits, as it came: a file for a file, else a folder")
    .option("--write-update <file>", "write the body of a /scheduler-conf update that makes the change");
}

/** Claims the files to write. The sdk calls `writers` with their contents, which then stand in `written`. */
export function claimConfiguration(
  outputs: Outputs,
  { write, writeUpdate }: WriteOptions,
  paths: readonly string[],
  sources: readonly Source[],
) {
  // A configuration may hold passwords, so a copy is no more open than its original.
  const claimLike = (path: string, ...originals: readonly Source[]): OutputFile => ({
    ...outputs.claim(path),
    mode: originals.reduce((mode, source) => mode & ((statsOf(source)?.mode ?? mode) | 0o600), 0o666),
  });
  const isOneFile =
    write !== undefined && sources.length === 1 && ![write, ...paths].some(isFolder) && !write.endsWith("/");
  if (write !== undefined && !isOneFile) outputs.claimFolder(write);
  const files =
    write === undefined
      ? []
      : sources.map((source) => claimLike(isOneFile ? write : join(write, basename(source.file ?? "")), source));
  const included = (write === undefined || isOneFile ? [] : listIncluded(sources)).map(({ source, path }): Output => {
    outputs.claimFolder(dirname(join(write ?? "", path)));
    return [claimLike(join(write ?? "", path), source), () => [readFileSync(source.file ?? "")]];
  });
  const update = writeUpdate === undefined ? undefined : claimLike(writeUpdate, ...sources);
  const written: Output[] = [];
  const writeFiles = (edited: readonly Source[]) => {
    for (const [index, file] of files.entries()) {
      const source = edited[index] as Source;
      const original = statsOf(source) ? readFileSync(source.file ?? "") : undefined;
      const isUnchanged = original && source.text === sources[index]?.text;
      const bytes = isUnchanged ? original : encodeAsBefore(source, original ?? new Uint8Array());
      written.push([file, () => [bytes]]);
    }
    written.push(...included);
  };
  const writers: WritingOptions = {
    writeFiles: files.length > 0 ? writeFiles : undefined,
    writeUpdate: update && ((xml) => written.push([update, () => [xml]])),
  };
  /** The paths that were written, or undefined if none was asked for. */
  const listWritten = () => (files.length > 0 || update ? written.map(([{ path }]) => path) : undefined);
  return { writers, written, listWritten };
}

/** Undefined for standard input and for a pipe. */
function statsOf({ file = "" }: Source) {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() ? stats : undefined;
}

/** The files that a configuration includes from its own folder, with their paths in that folder. */
function listIncluded(sources: readonly Source[]): { source: Source; path: string }[] {
  const found = new Map<string, Source>();
  parseConfiguration(sources, {
    readReference(reference, fromFile) {
      const source = readReference(reference, fromFile);
      const path = source?.file && relative(dirname(sources[0]?.file ?? ""), source.file);
      const isGiven = sources.some(({ file = "" }) => resolve(file) === resolve(source?.file ?? ""));
      if (source && path && !path.startsWith("..") && !isGiven) found.set(path, source);
      return source;
    },
  });
  return Array.from(found, ([path, source]) => ({ source, path }));
}
