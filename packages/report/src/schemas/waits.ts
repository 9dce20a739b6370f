import { OTHER_DELAYS, WAIT_REASONS } from "@plancast/simulator";
import * as z from "zod";

export const causeShape = {
  reason: z.enum([...WAIT_REASONS, ...OTHER_DELAYS]),
  queue: z.string().optional().describe("The queue whose limit causes the wait"),
  partition: z.string().optional().describe("Absent for the nodes without a label"),
  key: z.string().optional().describe("The setting behind the wait"),
};
export const explainedCauseShape = {
  ...causeShape,
  value: z.string().optional().describe("The value of `key`, where a file sets it"),
  message: z.string(),
  fix: z.string(),
};
export const problemSchema = z.strictObject({
  code: z.string(),
  message: z.string(),
  fix: z.string(),
  key: z.string().optional(),
});

export const waitingSchema = z.strictObject({
  ...explainedCauseShape,
  reason: z.enum([
    "am-limit",
    "user-am-limit",
    "queue-limit",
    "cluster-full",
    "label",
    "no-nodes",
    "no-room",
    "master-starting",
    "pending-containers",
    "not-stated",
  ]),
  queue: z.string(),
  count: z.int().positive(),
  oldestId: z.string().describe("The application that was submitted first"),
  longestMs: z.number().nonnegative().optional().describe("Its wait for a master. Absent for running applications"),
});

const amount = z.number().nonnegative();
const spanSchema = z.strictObject({ reason: z.enum(WAIT_REASONS), fromMs: amount, toMs: amount });

export const scheduleSchema = z.strictObject({
  fromMs: amount,
  toMs: amount,
  applications: z.array(
    z.strictObject({
      id: z.string(),
      queue: z.string(),
      user: z.string(),
      isSubject: z.boolean().describe("This is the job that the forecast is about"),
      submittedMs: amount,
      finishedMs: amount.nullable().describe("Null if it has not finished by `toMs`"),
      waits: z
        .array(spanSchema)
        .describe(
          "The periods in which the application had an unmet request. Gaps under 1/2000 of the time are closed",
        ),
    }),
  ),
  omitted: amount.describe("How many applications are left out. The 200 that wait longest are kept"),
});

export const goalSchema = z.strictObject({
  queue: z.string(),
  percentile: z.number(),
  measure: z.enum(["start", "wait", "turnaround"]),
  limitMs: z.number(),
  valueMs: z.number().nullable().describe("Null if an application that never finishes decides the percentile"),
  met: z.boolean(),
});

const timesShape = {
  queue: z.string(),
  beforeMs: amount.nullable(),
  afterMs: amount.nullable().describe("Null stands for endless"),
};

export const triedFixSchema = z.strictObject({
  reason: z.string().describe("The reason for waiting, or the code of the rejection, that it fixes"),
  key: z.string().optional().describe("The setting behind that reason"),
  partition: z.string().optional(),
  edits: z.array(z.strictObject({ key: z.string(), value: z.string() })),
  addedNodes: amount.describe("Of the most common size"),
  ...timesShape,
  worst: z
    .strictObject(timesShape)
    .optional()
    .describe("The other leaf whose p95 turnaround grows most, by over a tenth"),
});
