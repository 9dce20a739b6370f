import { validateRequest } from "@plancast/diagnostics";
import { type TuneReport, tuneReport } from "@plancast/report";
import { tuneQueues } from "@plancast/yarn";
import type { ThreadOptions } from "../threads.js";
import { type WritingOptions, writeQueues } from "../write-queues.js";
import { readTuningQuestion } from "./question.js";
import { type TuneRequest, tuneRequestSchema } from "./request.js";

/** What `tune` takes beside its request. Nothing is written unless some edits or nodes meet the goals. */
export interface TuneOptions extends WritingOptions, ThreadOptions {
  /** Called as the search goes on, with the number of simulations so far. */
  readonly onTrial?: (count: number) => void;
}

/** The edits or nodes with which a workload meets its goals. */
export function tune(input: TuneRequest, options: TuneOptions = {}): TuneReport {
  const request = validateRequest(tuneRequestSchema, input);
  const question = readTuningQuestion(request, options);
  const pool = options.openPool?.({ question: "tune", request });
  const tuning = tuneQueues({
    ...question,
    pool,
    keepsSite: options.writeUpdate !== undefined,
    onTrial: options.onTrial,
  });
  if (tuning.outcome !== "unreachable")
    writeQueues(request.queues, question.loaded, { ...tuning, properties: tuning.edits }, options);
  return tuneReport(question, tuning, request.nodePrice);
}
