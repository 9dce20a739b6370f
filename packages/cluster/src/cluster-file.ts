import * as z from "zod";

const DECIMAL = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i;

/** Templates and spreadsheets quote their numbers. Any other text stays text, so that it is refused. */
export function unquoteNumber(value: unknown): unknown {
  return typeof value === "string" && DECIMAL.test(value) ? Number(value) : value;
}

function numeric<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess<unknown, Schema, number | string>(unquoteNumber, schema).optional();
}

const PLAIN_NUMBER = "give a plain number such as 1250.5, without a unit or separators";
/** Beyond these bounds, a time or a cost could overflow. */
const figure = z.number(PLAIN_NUMBER).max(1e12, "give at most 1e12");
const rate = numeric(figure.min(0.001, "give a number above 0, and at least 0.001"));
export const amount = numeric(figure.nonnegative("give 0 or more"));

export const machineFigures = z.strictObject({
  name: z.string().trim().min(1).optional(),
  vcores: numeric(z.int().min(1).max(100_000)),
  memoryGiB: numeric(z.number(PLAIN_NUMBER).min(0.25, "give at least 0.25").max(65_536, "give it in GiB, up to 65536")),
  gflops: rate,
  memoryMBps: rate,
  diskReadMBps: rate,
  diskWriteMBps: rate,
  networkMBps: rate,
  pricePerHour: amount,
  emrFeePerHour: amount,
  ebsGiB: amount,
  ebsPricePerGiBMonth: amount,
  emrMemoryGiB: rate,
});

const machine = z.union(
  [z.string(), machineFigures],
  "give a catalog name such as m5.xlarge, or the machine's figures",
);

const settings = z
  .record(
    z.string(),
    z.union([z.string(), z.number(), z.boolean()], "write each setting as its full dotted key and one value"),
    "write one setting to a line, as key: value",
  )
  .nullish();

/** The shape of a cluster file. `resolveCluster` also checks what its values mean together. */
export const clusterFileSchema = z.strictObject(
  {
    $schema: z.string().optional(),
    version: numeric(z.literal(1, "this release reads version 1; for a later one, upgrade Plancast")),
    driver: machine,
    workers: numeric(z.int().min(0).max(1_000_000)),
    worker: machine.optional(),
    billing: z
      .preprocess(
        (value: string) => (typeof value === "string" ? value.trim().toLowerCase() : value),
        z.enum(["emr", "ec2", "none"]),
      )
      .optional(),
    launchSeconds: amount,
    spark: settings,
    yarn: settings,
  },
  {
    error: (issue) =>
      issue.code === "invalid_type" ? 'write keys and values, such as "driver: m5.xlarge"' : undefined,
  },
);

/** A cluster file as data, before anything is derived. */
export type ClusterFile = z.output<typeof clusterFileSchema>;
export type MachineEntry = ClusterFile["driver"];
