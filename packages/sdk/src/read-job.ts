import { validate } from "@plancast/diagnostics";
import { parsePlan } from "@plancast/ir";
import { type EventLog, isEventLog, parseEventLog } from "@plancast/spark";
import { type ExplainedPlan, type OpcodeDefinition, readExplain } from "@plancast/systemds";
import type * as z from "zod";
import type { Source } from "./source.js";

/** A request whose job may also be an event log that an `EventLogReader` has read, however large or packed. */
export type WithJob<Request> = Omit<Request, "job"> & { job: Source | EventLog };

/** JSON cannot hold a map, so a request from outside cannot pass for a log that was read here. */
export function isReadLog(job: unknown): job is EventLog {
  return Object(job).settings instanceof Map;
}

/** Takes the place of such a log while its request is validated. */
export const STAND_IN: Source = { text: "" };

export function validateWithJob<Valid extends { job: Source }>(
  schema: z.ZodType<Valid>,
  request: unknown,
): WithJob<Valid> {
  const { job } = Object(request);
  const isLog = isReadLog(job);
  const valid = validate(schema, isLog ? { ...Object(request), job: STAND_IN } : request);
  return { ...valid, job: isLog ? job : valid.job };
}

/** Plan JSON is an object with a key. Anything else is taken for a SystemDS console, whose log lines may be JSON too. */
export function readJob(
  job: Source | EventLog,
  opcodes: readonly OpcodeDefinition[],
): (ExplainedPlan & { file?: string }) | EventLog {
  if ("stages" in job) return job;
  const { text, file } = job;
  if (isEventLog(text)) return parseEventLog(text, file);
  const looksLikeJson = text.trimStart().startsWith("{") || text.includes('"plancast-plan"');
  const isJson = looksLikeJson && !/^\s*--MAIN PROGRAM/m.test(text);
  if (!isJson) return { ...readExplain(text, { file, opcodes }), file };
  return { plan: parsePlan(text.replace(/^\uFEFF/, ""), { file }), diagnostics: [], file };
}
