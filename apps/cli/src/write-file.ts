import { randomUUID } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "@plancast/sdk";
import { isFolder } from "./read-source.js";

type Output = readonly [path: string, contents: () => Iterable<string | Uint8Array>];

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function fault(path: string, message: string, fix: string): InputError {
  return new InputError({ code: "unwritable-file", message, fix, file: path });
}

/** Leaves an error that is not the system's as it is. */
export function unwritable(
  path: string,
  error: unknown,
  fix = "give a file in a folder that you may write to",
): unknown {
  const { code, syscall } = Object(error);
  if (syscall === undefined) return error;
  return fault(path, `the file cannot be written: ${code === "ENOSPC" ? "the disk is full" : code}`, fix);
}

/** Refuses, before the work is done, a path that cannot be written or that would replace one of the inputs. */
export function checkOutputPath(path: string, inputs: readonly (string | undefined)[]): void {
  const own = identityOf(path);
  if (own !== undefined && inputs.some((input) => input !== undefined && identityOf(input) === own))
    throw fault(path, "this is one of the inputs, and would be lost", "give another path");
  if (isFolder(path) || /[/\\]$|^-?$/.test(path)) throw fault(path, "this is not the name of a file", "give one");
  try {
    accessSync(isDevice(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Writes the files in turn under other names, and renames them once all are whole. A fault or a signal leaves none. */
export async function writeWhole(outputs: readonly Output[]): Promise<void> {
  const moves: (readonly [draft: string, target: string])[] = [];
  const removeDrafts = () => {
    for (const [draft] of moves) rmSync(draft, { force: true });
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals) => {
    removeDrafts();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  let current = "";
  try {
    for (const [path, contents] of outputs) {
      current = path;
      // A rename would replace a link or a device, not write through it.
      const target = isDevice(path) || !existsSync(path) ? path : realpathSync(path);
      const draft = isDevice(path) ? path : join(dirname(target), `.${basename(target).slice(0, 100)}.${randomUUID()}`);
      if (draft !== path) moves.push([draft, target]);
      await writeFile(draft, contents());
    }
    for (const [draft, target] of moves) renameSync(draft, target);
  } catch (error) {
    throw unwritable(current, error);
  } finally {
    removeDrafts();
  }
}

/** Makes the folder if need be, and writes all the texts or none. */
export async function writeIntoFolder(
  folder: string,
  files: Readonly<Record<string, string>>,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw unwritable(folder, error, "give a folder that you may write to");
  }
  const outputs = Object.entries(files).map(([name, text]): Output => [join(folder, name), () => [text]]);
  for (const [path] of outputs) checkOutputPath(path, inputs);
  await writeWhole(outputs);
}

export function isDevice(path: string): boolean {
  return existsSync(path) && !statSync(path).isFile();
}

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}
