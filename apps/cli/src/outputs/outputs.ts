import { accessSync, constants, existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { identityOf, isInput } from "../input-files.js";
import { isFolder } from "../read-source.js";
import { type Contents, isDevice, writeWhole } from "./drafts.js";
import { isOwnFile } from "./own-file.js";
import { refusal, unwritable } from "./unwritable.js";

/** A file that this run is allowed to write. */
export interface OutputFile {
  readonly path: string;
  readonly target: string;
  /** The file whose contents tell whether Plancast wrote this one. */
  readonly witness: string;
  /** The permissions of a new file, before the umask. By default anyone may read it. */
  readonly mode?: number;
}

export type Output = readonly [file: OutputFile, contents: Contents];

const STANDARD_OUTPUT = 1;
const MAX_LINKS = 40;

/** All that one run writes. No output replaces an input or another output, and only `force` replaces a user's file. */
export class Outputs {
  readonly #force: boolean;
  readonly #files: OutputFile[] = [];
  readonly #folders: string[] = [];

  constructor(force = false) {
    this.#force = force;
  }

  /** Call this before the work is done, so that a refusal comes at once. */
  claim(path: string, witness = path): OutputFile {
    if (isFolder(path) || /[/\\]$|^-?$/.test(path)) throw refusal(path, "this is not the name of a file", "give one");
    try {
      const file = { path, witness, target: isDevice(path) ? path : targetOf(path) };
      this.#refuseOverlap(file);
      this.#check(file);
      const isToBeMade = this.#folders.some((folder) => isWithin(folder, dirname(file.target)));
      if (isDevice(path)) accessSync(path, constants.W_OK);
      else if (!isToBeMade || existsSync(dirname(file.target))) accessSync(dirname(file.target), constants.W_OK);
      this.#files.push(file);
      return file;
    } catch (error) {
      throw unwritable(path, error);
    }
  }

  /** The folder is made when the first file is written. */
  claimFolder(path: string): void {
    try {
      if (existsSync(path) && !isFolder(path)) throw refusal(path, "this is a file, not a folder", "give a folder");
      const target = targetOf(path);
      if (this.#files.some((file) => isWithin(target, file.target))) throw clash(path);
      this.#folders.push(target);
    } catch (error) {
      throw unwritable(path, error);
    }
  }

  /** Claims a folder and a file in it for each text. */
  claimTexts(folder: string, texts: Readonly<Record<string, string>>): Output[] {
    this.claimFolder(folder);
    return Object.entries(texts).map(([name, text]) => [this.claim(join(folder, name)), () => [text]]);
  }

  /** Writes all the outputs, or none. */
  async write(outputs: readonly Output[]): Promise<void> {
    if (outputs.length === 0) return;
    // The work may have read more files since they were claimed, such as those that a script names.
    for (const file of this.#files) refuseInput(file);
    for (const [file] of outputs) this.#check(file);
    for (const [{ path, target }] of outputs) {
      try {
        mkdirSync(dirname(target), { recursive: true });
      } catch (error) {
        throw unwritable(path, error);
      }
    }
    await writeWhole(outputs.map(([{ path, target, mode }, contents]) => ({ path, target, mode, contents })));
  }

  #refuseOverlap({ path, target }: OutputFile): void {
    if (isDevice(path)) return;
    const identity = identityOf(target);
    const isSame = (other: OutputFile) =>
      other.target === target || (identity !== undefined && identityOf(other.target) === identity);
    if (this.#files.some(isSame) || this.#folders.some((folder) => isWithin(folder, target))) throw clash(path);
    if (identity !== undefined && identity === identityOf(STANDARD_OUTPUT))
      throw refusal(path, "standard output goes to this file too", "give each its own path");
  }

  #check(file: OutputFile): void {
    const { path, target, witness } = file;
    if (identityOf(target) === undefined) return;
    refuseInput(file);
    // The file's mode is checked too, since the system lets root write anything.
    if ((statSync(target).mode & 0o222) === 0 || !isWritable(target))
      throw refusal(path, "this file is read-only", "give another path, or make the file writable");
    if (!this.#force && !isOwnFile(target) && !isOwnFile(witness)) {
      const message =
        "this file exists, and Plancast did not write it, or it lacks the mark that says so, or it has been edited since";
      throw refusal(path, message, "give another path, or add --force to replace it");
    }
  }
}

function refuseInput({ path, target }: OutputFile): void {
  if (isInput(target)) throw refusal(path, "this is one of the inputs, and would be lost", "give another path");
}

function clash(path: string): Error {
  return refusal(path, "another output of this run has the same path", "give each its own path");
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** The absolute path with every link followed, though neither the file nor its folders need exist yet. */
function targetOf(path: string, links = 0): string {
  if (existsSync(path)) return realpathSync.native(path);
  const folder = dirname(path);
  if (folder === path) return resolve(path);
  const parent = targetOf(folder, links);
  const own = join(parent, basename(path));
  const isLink = links < MAX_LINKS && lstatSync(own, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(parent, readlinkSync(own)), links + 1) : own;
}
