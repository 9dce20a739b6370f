import type { Source } from "@plancast/diagnostics";
import { validateRequest } from "@plancast/diagnostics";
import type { EventLog } from "@plancast/spark";
import type * as z from "zod";

/** A request whose job and history may also be event logs that an `EventLogReader` has read, however large or packed. */
export type WithJob<Request> = Omit<Request, "job" | "history"> & {
  job: Source | EventLog;
  history?: (Source | EventLog)[];
};

/** The fields of requests that may hold such logs. */
const WITH_LOGS = ["job", "history", "run", "runs"];

/** Takes the place of a parsed log while the request is validated. */
const STAND_IN: Source = { text: "" };

/** A parsed log holds a Map, which a request that came as JSON cannot. */
const withStandIn = (value: unknown) => (Object(value).settings instanceof Map ? STAND_IN : value);

/** Validates a request, and lets its parsed logs pass. */
export function validateWithLogs<Valid>(schema: z.ZodType, request: unknown): Valid {
  const given = Object.entries(Object(request)).filter(([key]) => WITH_LOGS.includes(key));
  const standIns = given.map(([key, value]) => [
    key,
    Array.isArray(value) ? value.map(withStandIn) : withStandIn(value),
  ]);
  const valid = validateRequest(
    schema,
    given.length > 0 ? { ...Object(request), ...Object.fromEntries(standIns) } : request,
  );
  return { ...Object(valid), ...Object.fromEntries(given) };
}

export function validateWithJob<Valid extends { job: Source }>(
  schema: z.ZodType<Valid>,
  request: unknown,
): WithJob<Valid> {
  return validateWithLogs(schema, request);
}
