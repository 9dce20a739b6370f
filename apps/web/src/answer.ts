import type { ReportOf } from "@plancast/sdk";

export type ViewName = "estimate" | "optimize" | "queues" | "simulate" | "tune" | "forecast" | "compare" | "reblock";

/** A report, with what is shown beside it. A report of `simulate` or `forecast` needs its `schedule` for the timeline. */
export type Answer = { [Name in ViewName]: { readonly view: Name; readonly report: ReportOf<Name> } }[ViewName] & {
  /** What the report is about, such as the name of the job's file. */
  readonly subject?: string;
  /** The text of the script that a plan was compiled from. */
  readonly script?: string;
  /** What was asked, as `commandLineOf` of `@plancast/report` gives it. */
  readonly asked?: readonly string[];
};
