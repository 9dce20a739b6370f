import { basename, dirname } from "node:path";
import { InputError, isInputError } from "@plancast/diagnostics";
import { type FolderEntry, type FolderReport, folderReport } from "@plancast/report";
import { type EstimateRequest, estimate, type Plugin } from "@plancast/sdk";
import { readLog } from "./read-job.js";
import { bytesOf } from "./read-source.js";
import { openPool } from "./threads/pool.js";

const NO_LOG = {
  message: "this is not a Spark event log",
  fix: "move it out of the folder, if it is not meant to be one",
};

/** Logs of this size take longer than a helper takes to start. */
const LARGE_BYTES = 2 ** 25;

type Request = Omit<EstimateRequest, "job">;

/** The estimate of one path of a folder, or why it has none. */
export function estimateEntry(path: string, request: Request, plugins: readonly Plugin[]): FolderEntry {
  const file = basename(path);
  try {
    const job = readLog(path);
    const report = job && estimate({ ...request, job }, { plugins });
    return report?.kind === "event-log" ? { file, report } : { file, fault: NO_LOG };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { file, fault: error.diagnostics[0] ?? NO_LOG };
  }
}

/** Each thread reads one log at a time, so that only the largest count against memory. A bad one does not stop the rest. */
export function estimateFolder(
  paths: readonly string[],
  request: Request,
  plugins: readonly Plugin[],
  pluginNames?: readonly string[],
): FolderReport {
  // The largest go first, so that no thread is left with one at the end.
  const bytes = new Map(paths.map((path) => [path, bytesOf(path)]));
  const inTurn = paths.toSorted((a, b) => Number(bytes.get(b)) - Number(bytes.get(a)));
  const isLarge = Number(bytes.get(inTurn[0] ?? "")) > LARGE_BYTES;
  const entries = openPool({ question: "folder", request }, { pluginNames, isLarge })
    .start(inTurn, (path) => estimateEntry(path, request, plugins))
    .finish();
  const byPath = new Map(inTurn.map((path, index) => [path, entries[index] as FolderEntry]));
  const report = folderReport(paths.map((path) => byPath.get(path) as FolderEntry));
  const [first] = report.unreadable;
  if (report.applications.length > 0 || !first) return report;
  const message = `no file of this folder gives an estimate; ${first.file}: ${first.message}`;
  throw new InputError({
    code: "unreadable-file",
    message,
    fix: "give one job's file, a rolled event log, or a folder of event logs",
    file: dirname(paths[0] ?? ""),
  });
}
