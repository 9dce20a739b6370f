import type { Source } from "@plancast/diagnostics";
import { conflictingOptions } from "@plancast/diagnostics";
import { parsePlan } from "@plancast/ir";
import { checkSizes, isUnplaced } from "@plancast/planner";
import { type EventLog, isEventLog, parseEventLog } from "@plancast/spark";
import { isDml, parseExplain } from "@plancast/systemds";
import { isRunTable } from "@plancast/workload";
import type { Extensions } from "../plugins/join.js";
import type { JobRequest, ReadJob } from "./job.js";
import { logJob } from "./log-job.js";
import { planJob } from "./plan-job.js";
import type { RealRun } from "./read-run.js";
import { type JobOptions, readScript } from "./read-script.js";
import { tableJob } from "./table-job.js";
import { explainingWrongFile } from "./wrong-file.js";

/**
 * Reads a job of any kind. Text that is not a log, a table, plan JSON or a script is read as a console, whose log lines may be
 * JSON too.
 */
export function readJob(
  job: Source | EventLog,
  request: JobRequest,
  extensions: Extensions,
  options: JobOptions,
): ReadJob {
  return explainingWrongFile(job, "job", () => readJobOfAnyKind(job, request, extensions, options));
}

function readJobOfAnyKind(
  job: Source | EventLog,
  request: JobRequest,
  extensions: Extensions,
  options: JobOptions,
): ReadJob {
  const isTable = "text" in job && isRunTable(job.text, job.file);
  if ("text" in job && !isTable && isDml(job.text, job.file))
    return planJob({ ...readScript(job, request, extensions, options), file: job.file }, request, extensions);
  if (Object.keys({ ...request.nvargs, ...request.args }).length > 0)
    throw conflictingOptions(
      "only a DML script takes arguments, and this job is not a script",
      "leave out `nvargs` and `args`, or give the script",
    );
  if ("stages" in job) return logJob(job, request, extensions);
  const { text, file } = job;
  if (isEventLog(text)) return logJob(parseEventLog(text, { file }), request, extensions);
  if (isTable) return tableJob(job, request, extensions);
  const looksLikeJson = text.trimStart().startsWith("{") || text.includes('"plancast-plan"');
  if (!looksLikeJson || /^[ \t]*--MAIN PROGRAM/m.test(text))
    return planJob({ ...parseExplain(text, { file, opcodes: extensions.opcodes }), file }, request, extensions);
  const plan = parsePlan(text, { file });
  const diagnostics = isUnplaced(plan) ? checkSizes(plan, { ...request, file, plugins: [extensions] }) : [];
  return planJob({ plan, diagnostics, file }, request, extensions);
}

/** The job that a real run executed. */
export function jobOfRun(run: RealRun, request: JobRequest, extensions: Extensions): ReadJob {
  return "plan" in run ? planJob(run, request, extensions) : logJob(run, request, extensions);
}
