import * as z from "zod";
import { keyAssumptionSchema, queueDiagnosticSchema, vectorSchema } from "./shared.js";

const leafLimits = z.strictObject({
  userLimit: vectorSchema.describe("What one user can reach when alone"),
  contendedUserLimit: vectorSchema.describe("What the limit falls to when many users compete"),
  amLimit: vectorSchema.describe("For all application masters, on an idle cluster"),
  userAmLimit: vectorSchema.describe("For the application masters of a lone user"),
  maxApplications: z.number(),
  maxApplicationsPerUser: z.number(),
});

const row = z.strictObject({
  path: z.string(),
  partition: z.string().describe('"" for the nodes without a label'),
  kind: z.enum(["parent", "leaf"]),
  state: z.enum(["RUNNING", "STOPPED"]),
  configured: z.boolean().describe("Whether the queue has any key for this partition. If not, it gets none of it"),
  min: vectorSchema.describe("The guarantee"),
  max: vectorSchema.describe("The ceiling"),
  share: z.number().describe("The guarantee's part of the partition"),
  normalizedWeight: z.number().optional(),
  ordering: z.string(),
  maximumAllocation: vectorSchema,
  maxParallelApplications: z.number().optional(),
  maxLifetimeSeconds: z.number().optional(),
  ...leafLimits.partial().shape,
});

const bound = z.strictObject({
  count: z.number(),
  reason: z.string(),
  key: z.string().optional().describe("Absent where the nodes are the limit"),
});
const container = z.strictObject({
  heapMiB: z.number(),
  overheadMiB: z.number(),
  otherMiB: z.number(),
  asked: vectorSchema,
});
const submitter = z.strictObject({ kind: z.enum(["user", "group", "application", "anyone"]), name: z.string() });
const limitValue = z.union([vectorSchema, z.number()]).nullable().describe("Null for no limit");

/** Checks a report of `queues`, from this or an earlier release. */
export const queuesReportSchema = z.strictObject({
  version: z.literal(1),
  ok: z.boolean().describe("The configuration loads, a `diff` could be applied live, and any submission is allowed"),
  strictFailures: z
    .array(z.enum(["warnings", "lost-access", "refresh-refused"]))
    .optional()
    .describe("Under `strict`, what makes `ok` false"),
  accepted: z.boolean().describe("A ResourceManager would start with it. If not, there are no figures"),
  hadoop: z.string().optional().describe("The release of Hadoop that was followed"),
  engine: z.enum(["legacy", "non-legacy"]),
  calculator: z.string(),
  minimumAllocation: vectorSchema,
  partitions: z.array(z.strictObject({ name: z.string(), total: vectorSchema, nodes: z.number().optional() })),
  queues: z.array(row).describe("Every queue on every partition, parents before their children"),
  templates: z.array(row).describe("The next leaf that each parent would create, under the path `PARENT.*`"),
  edits: z.array(z.strictObject({ key: z.string(), value: z.string() })).describe("What `add` and `set` changed"),
  diff: z
    .strictObject({
      acceptedBefore: z.boolean(),
      added: z.array(z.string()),
      removed: z.array(z.string()),
      keys: z.array(z.strictObject({ key: z.string(), before: z.string().nullable(), after: z.string().nullable() })),
      changes: z.array(
        z.strictObject({
          path: z.string(),
          partition: z.string(),
          limit: z.string(),
          before: limitValue,
          after: limitValue,
          falls: z.boolean(),
        }),
      ),
      refresh: z
        .strictObject({
          accepted: z.boolean().describe("`yarn rmadmin -refreshQueues` would be accepted"),
          needs: z.enum(["refresh", "restart", "mutation-api"]).optional().describe("What applies the whole change"),
          diagnostics: z.array(queueDiagnosticSchema),
        })
        .optional(),
      lostAccess: z.array(z.strictObject({ queue: z.string(), submitters: z.array(submitter) })).optional(),
      moves: z
        .array(
          z.strictObject({
            submitter,
            namesQueue: z.boolean(),
            before: z.string().nullable(),
            after: z.string().nullable(),
            isTurnedAway: z.boolean().optional().describe("The new queue does not admit them, where the old one did"),
          }),
        )
        .optional()
        .describe("Submissions that land elsewhere. Null stands for a rejection"),
      stopped: z.array(z.string()).optional().describe("The queues that stop taking submissions"),
    })
    .optional(),
  submission: z
    .strictObject({
      user: z.string(),
      allowed: z.boolean(),
      queue: z.string().optional(),
      steps: z.array(z.string()),
      rejection: z
        .strictObject({ code: z.string(), message: z.string(), fix: z.string(), key: z.string().optional() })
        .optional(),
    })
    .optional(),
  spark: z
    .strictObject({
      master: container,
      executor: container,
      executorsWanted: z.number().optional(),
      queues: z.array(
        z.strictObject({
          path: z.string(),
          partition: z.string(),
          master: vectorSchema.describe("As granted"),
          executor: vectorSchema.describe("As granted"),
          executors: z.number().describe("The executors that a lone user's application gets on an idle cluster"),
          applications: z.number().describe("How many such applications run at once"),
          executorBounds: z.array(bound).describe("The tightest limit first"),
          applicationBounds: z.array(bound),
        }),
      ),
    })
    .optional(),
  assumptions: z.array(keyAssumptionSchema),
  diagnostics: z.array(queueDiagnosticSchema),
});

/** Whether a configuration loads, and what each queue gets. */
export type QueuesReport = z.infer<typeof queuesReportSchema>;
/** One queue's figures on one partition. */
export type QueueRow = QueuesReport["queues"][number];
