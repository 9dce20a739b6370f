import type { ViewName } from "../answer.js";
import * as field from "./fields.js";
import { choice, type FileField, ownTo, rare, type ValueField, value } from "./fields.js";

export interface Form {
  readonly question: string;
  readonly files: readonly FileField[];
  readonly values: readonly ValueField[];
  readonly fixed?: Readonly<Record<string, unknown>>;
}

const nodesOfWorkload: FileField = { ...field.nodes, neededWhen: "unless the workload lists them" };

export const FORMS: Readonly<Record<ViewName, Form>> = {
  estimate: {
    question: "How long will a job take, and what will it cost?",
    files: [
      field.job,
      field.scriptFiles,
      { ...field.cluster, neededWhen: "for a script or a plan" },
      ...rare<FileField>(
        { key: "script", label: "Script", hint: "A plan's DML, to see the time beside its lines", isShownOnly: true },
        field.history,
        ...field.jobSettings,
      ),
    ],
    values: [
      field.nvargs,
      field.scale,
      field.deadline,
      ...rare(
        ...field.jobFacts,
        field.budget,
        field.confidence,
        field.mode,
        value("text", "top", "Rows of instructions or stages", "10"),
        field.replan,
      ),
    ],
  },
  optimize: {
    question: "Which cluster suits a job?",
    files: [
      field.job,
      field.scriptFiles,
      {
        key: "catalog",
        label: "Catalog",
        hint: "Your machines in CSV or YAML. By default, any job is tried on all the provider's machines",
      },
      ...rare<FileField>(
        {
          ...ownTo("optimize", field.cluster),
          hint: "Keeps its machines, and searches only the number of workers",
          copies: { slot: "cluster", label: "Take Estimate's" },
        },
        field.history,
        ...field.jobSettings,
        { key: "regionalPrices", label: "Regional prices", hint: "SystemDS's aws_regional_prices.csv" },
        { key: "options", label: "SystemDS's options", hint: "options.properties" },
      ),
    ],
    values: [
      field.nvargs,
      field.deadline,
      field.budget,
      value("text", "maxWorkers", "Most workers", "200"),
      value("text", "maxCores", "Most cores"),
      ...rare(
        field.confidence,
        field.scale,
        ...field.jobFacts,
        choice("objective", "Minimize", "dollars", "seconds", "weighted"),
        value("text", "timeWeight", "Weight of the time", "0.5"),
        value("text", "minWorkers", "Fewest workers"),
        value("text", "provider", "Provider", "aws, gcp or azure"),
        value("names", "families", "Families", "m5, r6g"),
        value("names", "sizes", "Machine sizes", "xlarge, 2xlarge"),
        value("text", "discount", "Discount", "0.3"),
        choice("billing", "Billing", "emr", "ec2", "dataproc", "gce", "azure", "none"),
        value("text", "region", "Region", "eu-west-1"),
        value("text", "launchSeconds", "Time to launch", "5m"),
        value("check", "allGenerations", "Include previous generations"),
        value("check", "spot", "Take spot prices"),
        value("check", "bestOnly", "Find only the best, which is quicker"),
        value("check", "exhaustive", "Plan for every cluster, which is slow"),
      ),
    ],
    fixed: { launchFiles: true },
  },
  compare: {
    question: "How did a real run differ from its estimate?",
    files: [
      {
        key: "run",
        label: "The run",
        hint: "A Spark event log, or the console of SystemDS with its plan and statistics",
        neededUnless: [],
      },
      {
        ...ownTo("compare", field.job),
        hint: "What to predict from. By default the past runs, or the run itself",
        neededUnless: undefined,
        copies: { slot: "job", label: "Take Estimate's" },
      },
      {
        ...ownTo("compare", field.cluster),
        hint: "What the run was on. An event log needs none",
        copies: { slot: "cluster", label: "Take Estimate's" },
      },
      field.history,
      ...rare(field.scriptFiles, ...field.jobSettings),
    ],
    values: [
      ownTo("compare", field.scale),
      ...rare(
        ...[field.nvargs, ...field.jobFacts, { ...field.confidence, hint: "0.95" }, field.mode, field.replan].map(
          (each) => ownTo("compare", each),
        ),
      ),
    ],
  },
  queues: {
    question: "What does each queue get, and what would a change do?",
    files: [
      field.configuration,
      { ...field.nodes, neededUnless: ["nodeGroup"] },
      field.proposed,
      ...rare(field.includedFiles, ownTo("queues", field.sparkDefaults)),
    ],
    values: [
      ...field.edits,
      ...rare(
        field.givers,
        choice("convert", "Write all capacities as", "percent", "weight", "absolute"),
        ...field.nodeFacts,
        field.user,
        field.groups,
        ownTo("queues", field.queue),
        value("text", "applicationName", "Application's name"),
        value("lines", "create", "Leaves to take as auto-created", "root.users.ann"),
        ownTo("queues", field.conf),
        value("check", "strict", "Fail on a warning or lost access"),
      ),
    ],
  },
  simulate: {
    question: "Who waits on a shared cluster, and for what?",
    files: [field.workload, field.configuration, nodesOfWorkload, ...rare(field.proposed, field.includedFiles)],
    values: [
      ...field.edits,
      ...rare(
        field.goal,
        field.givers,
        field.masterMemory,
        ...field.nodeFacts,
        ...field.workloadFacts,
        ...field.nodeChanges,
      ),
    ],
    fixed: { schedule: true },
  },
  tune: {
    question: "Which edits to the queues meet your goals?",
    files: [field.workload, field.configuration, nodesOfWorkload, ...rare(field.includedFiles)],
    values: [
      { ...field.goal, isNeeded: true },
      value("text", "tolerance", "Tolerance", "0.1"),
      value("text", "nodePrice", "Price of a node ($/h)"),
      value("lines", "pin", "Keys or queues to leave alone", "root.prod"),
      ...rare(field.masterMemory, ...field.nodeFacts, ...field.workloadFacts),
    ],
  },
  forecast: {
    question: "When will a job finish, with everyone else running?",
    files: [
      field.job,
      { ...field.cluster, neededUnless: [] },
      field.configuration,
      { ...field.nodes, hint: `${field.nodes.hint}. By default the job's own workers` },
      { ...field.workload, key: "background", slot: "trace", label: "What else runs", neededUnless: undefined },
      { ...field.scriptFiles, hint: "A script's .mtd files, and any other file that an input refers to" },
      ...rare(field.history, ...field.jobSettings),
    ],
    values: [
      { ...field.queue, hint: "the best" },
      value("text", "at", "Submitted at", "any, or 90m"),
      field.deadline,
      field.masterMemory,
      ...rare(
        field.nvargs,
        field.user,
        field.groups,
        field.budget,
        field.confidence,
        value("text", "runs", "Runs", "20"),
        field.scale,
        ...field.jobFacts,
        field.mode,
        field.replan,
        ...field.nodeFacts,
        ...field.workloadFacts,
        ...field.nodeChanges,
      ),
    ],
    fixed: { schedule: true },
  },
  reblock: {
    question: "What does it take to turn a matrix into blocks?",
    files: [
      {
        key: "matrix",
        label: "Matrix",
        hint: "Matrix Market, ijv, CSV, LIBSVM or binary blocks, gzipped or not",
        neededUnless: ["mtd", "rows"],
      },
      { key: "mtd", label: "Metadata", hint: "The matrix's .mtd file. Without the matrix, it gives a prediction" },
    ],
    values: [
      value("text", "blockSize", "Block size", "1000"),
      choice("engine", "Engine", "spark", "mapreduce"),
      value("text", "mappers", "Mappers"),
      value("text", "buffer", "Buffer in cells"),
      value("check", "sweep", "Sweep block and buffer sizes"),
      ...rare(
        value("text", "rows", "Rows"),
        value("text", "cols", "Columns"),
        value("text", "nnz", "Non-zeros"),
        ownTo("reblock", value("text", "sparsity", "Sparsity", "0.01")),
        choice("order", "Order of the cells", "rows", "cols", "random"),
        choice("format", "Format", "mm", "ijv", "csv", "libsvm", "binary"),
        choice("duplicates", "Duplicate cells", "sum", "first", "last"),
        { ...value("yesNo", "header", "Header line"), choices: ["yes", "no"] },
        value("text", "separator", "Separator"),
        value("lines", "na", "Texts that stand for NaN", 'NA, or "" for an empty field'),
        value("text", "inputBlockSize", "Block size of a binary input"),
        choice("decimalMark", "Decimal mark", ".", ","),
        value("numbers", "sweepBlockSizes", "Block sizes to sweep", "500, 1000"),
        value("numbers", "sweepBuffers", "Buffers to sweep", "1e6, 4e6"),
        value("text", "reblocks", "Reblocks that share the buffer"),
        { ...value("yesNo", "emptyBlocks", "Empty blocks"), choices: ["yes", "no"] },
        value("check", "zeroBased", "Indexes count from 0"),
      ),
    ],
  },
};
