// The fields of the forms. Views share a field's content through its slot, so a job need be given only once.

interface Field {
  /** The field's name in the request. */
  readonly key: string;
  /** Where its content is kept. By default under `key`. */
  readonly slot?: string;
  readonly label: string;
  readonly hint?: string;
  /** The field is shown under "More". */
  readonly isRare?: boolean;
}

export interface FileField extends Field {
  readonly isMany?: boolean;
  /** If set, the field is required, unless the field of one of these other slots is filled. */
  readonly neededUnless?: readonly string[];
  /** For a field that is needed with some inputs only, the words that say when. */
  readonly neededWhen?: string;
  /** The file is only displayed, and is not sent to the server. */
  readonly isShownOnly?: boolean;
  /** Another slot whose files this field can copy, and the words on the button that does it. */
  readonly copies?: { readonly slot: string; readonly label: string; readonly folder?: string };
}

export interface ValueField extends Field {
  readonly kind: "text" | "check" | "yesNo" | "lines" | "entries" | "pairs" | "names" | "numbers";
  readonly choices?: readonly string[];
  readonly isNeeded?: boolean;
}

export const slotOf = ({ key, slot = key }: Field) => slot;

export const rare = <Kind extends Field>(...fields: Kind[]) => fields.map((field) => ({ ...field, isRare: true }));
/** A field whose content only this view uses, since it means something else in the others. */
export const ownTo = <Kind extends Field>(view: string, field: Kind): Kind => ({
  ...field,
  slot: `${view}.${field.key}`,
});
export const value = (kind: ValueField["kind"], key: string, label: string, hint?: string): ValueField => ({
  kind,
  key,
  label,
  hint,
});
export const choice = (key: string, label: string, ...choices: string[]): ValueField => ({
  kind: "text",
  key,
  label,
  choices,
});

export const job: FileField = {
  key: "job",
  label: "Job",
  hint: "A DML script, a SystemDS plan, plan JSON, a Spark event log or a table of runs",
  neededUnless: [],
};
export const cluster: FileField = {
  key: "cluster",
  label: "Cluster",
  hint: "Such as { driver: m5.xlarge, workers: 4, worker: m5.2xlarge }",
};
export const history: FileField = {
  key: "history",
  label: "Past runs",
  hint: "Event logs, consoles or a table of runs",
  isMany: true,
};
export const scriptFiles: FileField = {
  key: "files",
  label: "Its files",
  hint: "A script's .mtd files, and what it sources",
  isMany: true,
};
export const includedFiles: FileField = {
  ...scriptFiles,
  label: "Included files",
  hint: "Files that the configuration refers to",
};
export const sparkDefaults: FileField = { key: "sparkDefaults", label: "Spark defaults", hint: "spark-defaults.conf" };
export const jobSettings: readonly FileField[] = [
  { key: "profile", label: "Profile", hint: "From plancast calibrate" },
  { key: "config", label: "SystemDS configuration", hint: "SystemDS-config.xml" },
  sparkDefaults,
];
export const nodes: FileField = {
  key: "nodes",
  label: "Nodes",
  hint: "An SLS topology, a /nodes reply or a cluster file",
};
export const workload: FileField = {
  key: "trace",
  label: "Workload",
  hint: "An SLS trace, an /apps reply, or recurring jobs in YAML",
  neededUnless: [],
};
export const configuration: FileField = {
  key: "queues",
  label: "Configuration",
  hint: "capacity-scheduler.xml, and yarn-site.xml if you have it",
  isMany: true,
  neededUnless: [],
};
export const proposed: FileField = {
  key: "diff",
  label: "Proposed configuration",
  isMany: true,
  copies: { slot: "queues", label: "Edit a copy", folder: "proposed/" },
};

export const nvargs = value("pairs", "nvargs", "A script's arguments", "X=data/X.csv");
export const scale = value("text", "scale", "Scale of the data", "1");
export const deadline = value("text", "maxSeconds", "Deadline (s)", "600, or 30m");
export const budget = value("text", "maxDollars", "Budget ($)");
export const confidence = value("text", "confidence", "Confidence", "0.9");
export const mode = choice("exec", "Execution mode", "hybrid", "singlenode", "spark");
export const replan = value("check", "replan", "Plan anew for this cluster");
export const conf = value("lines", "conf", "Spark settings", "spark.executor.cores=4");
/** What a user may know of a job better than its file does. The boxes under "Assumptions" edit the first four too. */
export const jobFacts: readonly ValueField[] = [
  value("entries", "iterations", "Loop counts, by line", "10=25"),
  value("entries", "odds", "Odds of conditions, by line", "14=0.1"),
  value("entries", "size", "Sizes of matrices", "X=1000000x200"),
  value("entries", "sparsity", "Sparsities of matrices", "X=0.01"),
  value("text", "inputBytes", "Size of the input", "500g"),
  value("text", "loggedMachine", "Machine of the logged run", "m5.2xlarge"),
  conf,
];

export const queue = value("text", "queue", "Queue");
export const user = value("text", "user", "User");
export const groups = value("names", "groups", "Groups");
export const masterMemory = value("text", "masterMemory", "Master memory, for an /apps reply", "1g");
export const goal = value("lines", "goal", "Goals", "root.prod.etl:p95-wait=5m");
export const edits: readonly ValueField[] = [
  value("lines", "add", "Add or resize queues", "root.ml=15"),
  value("lines", "set", "Set keys", "root.prod.maximum-capacity=80"),
];
export const givers = value("names", "from", "Queues that give the share", "all siblings");
export const nodeFacts: readonly ValueField[] = [
  value("lines", "nodeGroup", "Nodes by count and size", "10:memory=64Gi,vcores=16"),
  value("names", "sharedLabel", "Shared labels", "CORE"),
  choice("hadoop", "Hadoop release", "3.3", "3.4"),
];
export const workloadFacts: readonly ValueField[] = [
  value("text", "seed", "Seed"),
  value("text", "since", "Submitted since", "2025-12-28T02:00Z"),
  value("text", "until", "Submitted before", "2025-12-28T06:00Z"),
];
export const nodeChanges: readonly ValueField[] = [
  value("entries", "join", "Nodes that join", "node-3=10m"),
  value("entries", "fail", "Nodes that fail", "node-1=1h"),
];
