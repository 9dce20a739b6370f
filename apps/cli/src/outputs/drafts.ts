import { createHash, randomUUID } from "node:crypto";
import { readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { unwritable } from "./unwritable.js";

export type Contents = () => Iterable<string | Uint8Array>;

export interface Delivery {
  /** The path as the user gave it. */
  readonly path: string;
  /** The path with links followed, since a rename would replace a link and not write through it. */
  readonly target: string;
  readonly mode?: number;
  readonly contents: Contents;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const DRAFT_NAME = /^\..*\.plancast-draft-([\da-f]{8})-(\d+)-[\da-f]{8}$/s;
/** A process on another host cannot be checked, so its draft counts as abandoned after this long without a write. */
const ABANDONED_MS = 3_600_000;

const hostKey = () => createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

/** Writes the files in turn under other names, and renames them once all are whole. A fault or a signal leaves none. */
export async function writeWhole(deliveries: readonly Delivery[]): Promise<void> {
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
  for (const folder of new Set(deliveries.map(({ target }) => dirname(target)))) removeAbandonedDrafts(folder);
  let current = "";
  try {
    for (const { path, target, mode, contents } of deliveries) {
      current = path;
      if (isDevice(path)) {
        await writeFile(path, contents());
        continue;
      }
      const mark = `plancast-draft-${hostKey()}-${process.pid}-${randomUUID().slice(0, 8)}`;
      const draft = join(dirname(target), `.${basename(target).slice(0, 50)}.${mark}`);
      moves.push([draft, target]);
      await writeDraft(draft, target, contents, mode);
    }
    for (const [draft, target] of moves) renameSync(draft, target);
  } catch (error) {
    throw unwritable(current, error);
  } finally {
    removeDrafts();
  }
}

export function isDevice(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === false;
}

/** The draft has the mode and the owner of the file that it replaces before it has any contents. */
async function writeDraft(draft: string, target: string, contents: Contents, mode = 0o666): Promise<void> {
  const replaced = statSync(target, { throwIfNoEntry: false });
  const handle = await open(draft, "wx", replaced ? 0o600 : mode);
  try {
    if (replaced) {
      // Only root may give a file away. Any user may keep a group that they are in.
      await handle.chown(process.getuid?.() === 0 ? replaced.uid : -1, replaced.gid).catch(() => {});
      await handle.chmod(replaced.mode & 0o7777);
    }
    await writeFile(handle, contents());
  } finally {
    await handle.close();
  }
}

/** A run that is killed outright cannot remove its own drafts. */
function removeAbandonedDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const [, host, pid] = DRAFT_NAME.exec(name) ?? [];
      if (host === undefined) continue;
      const path = join(folder, name);
      const isAbandoned =
        host === hostKey() ? !isOtherRun(Number(pid)) : Date.now() - statSync(path).mtimeMs > ABANDONED_MS;
      if (isAbandoned) rmSync(path, { force: true });
    }
  } catch {
    // A draft that belongs to another user is no reason to lose this run's answer.
  }
}

/** In a container, each run may have the same process id. */
function isOtherRun(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}
