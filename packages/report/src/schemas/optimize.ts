import { clusterFileSchema } from "@plancast/cluster";
import { EXECUTION_MODES } from "@plancast/ir";
import { RUNNER_UP_CHANGES } from "@plancast/optimizer";
import * as z from "zod";
import { commonShape, findingSchema } from "./estimate.js";

const amount = z.number().nonnegative();

const choiceSchema = z.strictObject({
  cluster: clusterFileSchema.describe("A cluster file that stands alone"),
  seconds: amount.describe("Execution on the running cluster"),
  dollars: amount.describe("Launch and execution"),
  cores: amount,
  label: z.string().describe("Such as `m5.xlarge + 4 x m5.2xlarge`"),
});

const rangedChoiceSchema = choiceSchema.extend({
  range: commonShape.range,
  sure: z
    .strictObject({ seconds: amount, dollars: amount })
    .optional()
    .describe("What a run stays within, as surely as the goal's `confidence` asks"),
});

const launchSchema = z.strictObject({
  sparkSubmit: z.string(),
  mode: z.enum(EXECUTION_MODES).optional().describe("For SystemDS's `-exec`"),
  config: z.string().optional().describe("The one of `files` that is for SystemDS's `-config`"),
  files: z.record(z.string(), z.string()).describe("Texts by their file names"),
  secretKeys: z.array(z.string()).optional().describe("Settings that hold secrets, which the user must supply"),
  folder: z.string().optional().describe("The folder that options.properties names for the files"),
});

/** Checks a report of `optimize`, from this or an earlier release. */
export const optimizeReportSchema = z.strictObject({
  version: z.literal(1),
  ok: z.boolean().describe("A cluster qualifies, and no guess leaves a gate undecided"),
  goal: z.strictObject({
    objective: z.enum(["dollars", "seconds", "weighted"]),
    timeWeight: amount.optional(),
    maxSeconds: amount.optional(),
    maxDollars: amount.optional(),
    confidence: amount.optional(),
  }),
  best: rangedChoiceSchema.nullable().describe("Null if no cluster qualifies; see `nearest`"),
  frontier: z
    .array(rangedChoiceSchema.extend({ launch: launchSchema.optional().describe("If the request has `launchFiles`") }))
    .describe(
      "Every allowed cluster that no other matches in both time and cost, fastest first, within the limits or not",
    ),
  runnersUp: z.array(rangedChoiceSchema.extend({ change: z.enum(RUNNER_UP_CHANGES), reason: z.string() })),
  sensitivity: z.array(
    z.strictObject({
      scenario: z.string(),
      holds: z.boolean().describe("Among the frontier and the runners-up, the best stays the best"),
      seconds: amount.nullable().describe("Of the best cluster. Null if the job no longer fits it"),
      dollars: amount.nullable(),
      better: choiceSchema.optional(),
      message: z.string(),
    }),
  ),
  nearest: z
    .array(
      rangedChoiceSchema.extend({
        flags: z.string().describe("The command-line arguments with which this cluster qualifies"),
      }),
    )
    .describe("If no cluster qualifies, the clusters that come nearest"),
  margin: z
    .strictObject({
      atEvenOdds: choiceSchema.describe("The best cluster at a confidence of 0.5"),
      probability: amount.describe("That this cluster keeps the limits"),
      addedDollars: z.number().describe("What `best` costs more"),
      addedSeconds: z.number(),
      fix: z.string().describe("What would shrink the margin"),
    })
    .optional()
    .describe("What the goal's confidence costs. Absent if it changes nothing"),
  nextRun: choiceSchema
    .extend({
      savedShare: amount.describe("The share of the objective that its result is expected to save in each later run"),
      paybackRuns: amount.optional().describe("After how many runs that saving has paid for it"),
      isWorthIt: z.boolean(),
    })
    .optional()
    .describe("The run that would most improve the choice"),
  history: commonShape.history,
  inputs: commonShape.inputs,
  failure: z.string().optional().describe("Why no cluster qualifies"),
  launch: launchSchema.optional(),
  resolved: commonShape.cluster.optional().describe("The best cluster's heaps and executors"),
  asLogged: z
    .strictObject({ label: z.string(), seconds: amount, dollars: amount.optional() })
    .optional()
    .describe("For an event log: the same job on the logged cluster. Dollars are absent if its price is not known"),
  changes: z
    .array(
      z.strictObject({
        kind: z.enum(["slots", "machines", "executors"]),
        message: z.string(),
        savedSeconds: z.number(),
        savedDollars: z.number().optional(),
      }),
    )
    .optional()
    .describe("The steps from `asLogged` to `best`, each with what it saves after those before it"),
  findings: z.array(findingSchema).optional().describe("What could still be saved on the best cluster"),
  disks: commonShape.disks,
  bill: commonShape.bill.optional(),
  searched: z.strictObject({
    source: z.string().describe("Where the machines and their prices come from"),
    machines: amount,
    clusters: amount.describe("All that the constraints allow, whether timed or ruled out by a bound"),
    plans: amount.optional().describe("How many different plans were made"),
    minWorkers: amount,
    maxWorkers: amount,
    maxCores: amount.optional(),
  }),
  assumptions: z.array(
    commonShape.assumptions.element.extend({
      kind: z.enum([...commonShape.assumptions.element.shape.kind.options, "limit", "billing", "memory"]),
    }),
  ),
  unknown: commonShape.unknown,
  gates: commonShape.gates,
  diagnostics: commonShape.diagnostics,
});

/** The best cluster, the frontier, and why the others lose. */
export type OptimizeReport = z.infer<typeof optimizeReportSchema>;
/** A cluster that a search found, with its time and cost. */
export type ReportedChoice = z.infer<typeof choiceSchema>;
