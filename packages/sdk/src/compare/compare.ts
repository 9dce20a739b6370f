import { conflictingOptions, InputError, type Source } from "@plancast/diagnostics";
import type { CompareReport } from "@plancast/report";
import { compareReport } from "@plancast/report";
import { type EventLog, isSameJob } from "@plancast/spark";
import { isRunTable } from "@plancast/workload";
import type { JobRequest } from "../jobs/job.js";
import { validateWithLogs } from "../jobs/logs-in-requests.js";
import { asLog, readRuns } from "../jobs/read-history.js";
import { jobOfRun, readJob } from "../jobs/read-job.js";
import { type RealRun, readRun } from "../jobs/read-run.js";
import type { JobOptions } from "../jobs/read-script.js";
import { explainingWrongFile } from "../jobs/wrong-file.js";
import { joinPlugins } from "../plugins/join.js";
import { readCluster } from "../read-cluster.js";
import { type CompareRequest, compareRequestSchema, type ValidCompareRequest } from "./request.js";

type RunFile = Source | EventLog;

/** What was predicted for a job beside what a real run of it took. Bad input throws an `InputError`. */
export function compare(input: CompareRequest, options: JobOptions = {}): CompareReport {
  const given = validateWithLogs<ValidCompareRequest>(compareRequestSchema, input);
  const extensions = joinPlugins(options.plugins);
  const file = asLog(given.run) ?? given.run;
  const isRow = "text" in file && isRunTable(file.text, file.file);
  const isConsole = "text" in file && !isRow;
  const subject = { takesConsoles: true, table: isRow ? file : undefined };
  const shown =
    isConsole && !given.history && !given.loggedMachine
      ? undefined
      : explainingWrongFile(file, "run", () => readRuns([file], given, extensions, subject).runs);
  const last = shown?.at(-1);
  // With a history, a console that failed is a regression and not bad input.
  const run =
    isRow || (isConsole && given.history && last?.seconds === undefined)
      ? undefined
      : explainingWrongFile(file, "run", () => readRun(file, extensions));

  // A folder of past runs often holds the new one too.
  const others = (given.history ?? []).map((each) => asLog(each) ?? each).filter((each) => !isSameFile(each, file));
  const earlier = [...others, ...(isRow && shown && shown.length > 1 ? [above(file, last?.line)] : [])];
  const isJudged = given.history !== undefined || earlier.length > 0;
  const from = given.job ?? (isConsole ? (run ? undefined : file) : baseOf(file, earlier, isJudged));
  const isSized = given.scale !== undefined || given.inputBytes !== undefined || !isJudged;
  const request: JobRequest = {
    ...given,
    history: earlier.filter((each) => each !== from),
    ...(!isSized && { inputBytes: last?.inputBytes }),
    ...(isConsole && !isJudged && { loggedMachine: undefined }),
  };
  const job = from ? readJob(from, request, extensions, options) : jobOfRun(run as RealRun, request, extensions);
  const stated =
    given.cluster &&
    readCluster({ ...given, cluster: given.cluster }, extensions, { runtime: job.runtime, catalog: job.machines });
  const cluster = stated ?? (isConsole && !given.loggedMachine ? undefined : last?.cluster);
  if (!cluster) {
    const fix = "give the cluster that it ran on with `cluster`, or its machine with `loggedMachine`";
    throw new InputError({ code: "missing-key", message: "a console does not show its machines", fix });
  }
  const findings = job.findingsOn(cluster);
  const isBased =
    (from !== undefined && from !== file && !given.job) ||
    findings.details.history?.runs.some(({ use }) => use === "used");
  if (isJudged && !isBased) throw noHistoryError();
  const actualSeconds = last?.seconds ?? (run && "plan" in run ? run.measured.seconds : undefined);
  const whole = {
    actualSeconds: actualSeconds ?? 0,
    hasFailed: actualSeconds === undefined,
    parts: [],
    corrections: [],
    diagnostics: [],
  };
  const comparison = (run && job.compareWith?.(run, cluster)) ?? whole;
  return compareReport(findings, comparison, cluster, isJudged ? (given.confidence ?? 0.95) : undefined);
}

/** The part of a table above one of its lines. */
function above({ text, file }: Source, line = 1): Source {
  return { file, text: text.split(/\r\n?|\n/, line - 1).join("\n") };
}

function noHistoryError(): InputError {
  return conflictingOptions("there is no earlier run of this job that succeeded", "give such runs with `history`");
}

function isSameFile(a: RunFile, b: RunFile): boolean {
  if ("text" in a || "text" in b) return "text" in a && "text" in b && a.text === b.text;
  return a.name === b.name && a.startMs === b.startMs && a.endMs === b.endMs;
}

/** The earlier run to predict a log or a row from: the last whole log of the same job, or else a table. */
function baseOf(run: RunFile, earlier: readonly RunFile[], hasHistory: boolean): RunFile | undefined {
  if (!hasHistory && "stages" in run) return undefined;
  const isAlike = (each: RunFile) =>
    "stages" in each && each.outcome === "succeeded" && ("text" in run || isSameJob(each, run));
  const base = earlier.findLast(isAlike) ?? earlier.find((each) => "text" in each && isRunTable(each.text));
  if (base) return base;
  throw noHistoryError();
}
