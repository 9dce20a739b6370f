import { commandLineOf } from "@plancast/report";
import { type QueuesRequest, queues } from "@plancast/sdk";
import { CAPACITY_MODES } from "@plancast/yarn";
import { type Command, Option } from "commander";
import { EXIT_NO } from "../exit-codes.js";
import { names, repeated } from "../option-values.js";
import { Outputs } from "../outputs/outputs.js";
import { printReport } from "../print.js";
import { readConfigurationFiles } from "../read-configuration.js";
import { readReference } from "../read-reference.js";
import { readOptionalSource } from "../read-source.js";
import { renderQueues } from "../render/queues.js";
import {
  addCommonOptions,
  addSparkOptions,
  type CommonOptions,
  readCommonOptions,
  type SparkOptions,
} from "./common-options.js";
import { addNodeOptions, type NodeOptions, readNodeOptions } from "./node-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";
import { addWriteOptions, claimConfiguration, type WriteOptions } from "./write-options.js";

interface Options
  extends OutputOptions,
    CommonOptions,
    NodeOptions,
    WriteOptions,
    SparkOptions,
    Pick<
      QueuesRequest,
      "set" | "add" | "strict" | "create" | "user" | "groups" | "queue" | "applicationName" | "conf"
    > {
  readonly diff?: readonly string[];
}

const EXAMPLES = `
Examples:
  plancast queues /etc/hadoop/conf --nodes nodes.json
  plancast queues capacity-scheduler.xml --node-group 20:memory=64Gi,vcores=16 --add root.ml=15 --write new.xml
  plancast queues current.xml --diff proposed.xml --nodes nodes.json
  plancast queues /etc/hadoop/conf --nodes nodes.json --user ann --groups eng --conf spark.executor.memory=8g

Exit codes: 0 answered; 1 the configuration, the refresh of --diff or the submission is refused, or --strict fails;
2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("queues")
    .summary("what a CapacityScheduler configuration really gives each queue")
    .description(
      "Say whether a CapacityScheduler configuration loads, what each queue gets, and what a change would do.",
    )
    .argument("<config...>", "Hadoop's configuration folder, or files in XML, key=value, JSON or YAML")
    .option("--diff <config>", "compare with this proposed configuration", repeated)
    .option("--set <key=value>", "try an edit; an empty value removes the key", repeated)
    .option("--add <queue=percent>", "add or resize a queue, and print the edits that rebalance its siblings", repeated)
    .option("--from <queue>", "the sibling that gives what --add takes (default: all of them)", repeated)
    .addOption(new Option("--convert <mode>", "write every capacity in this mode").choices(CAPACITY_MODES))
    .option("--strict", "exit with 1 on a warning, or if someone loses access")
    .option("--create <path>", "take this leaf as auto-created", repeated)
    .option("--user <name>", "say where this user's submission lands")
    .option("--groups <names>", "the user's groups, the primary one first", names)
    .option("--queue <name>", "the queue that the submission asks for")
    .option("--application-name <name>", "the name of the submission");
  addOutputOptions(addWriteOptions(command));
  addCommonOptions(addSparkOptions(addNodeOptions(command)))
    .addHelpText("after", EXAMPLES)
    .action(run);
}

async function run(paths: readonly string[], { html, force, write, writeUpdate, ...parsed }: Options): Promise<void> {
  const config = await readConfigurationFiles(paths);
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const diff = own.diff && (await readConfigurationFiles(own.diff));
  const request = {
    ...(await readNodeOptions(own)),
    queues: config,
    diff,
    sparkDefaults: await readOptionalSource(own.sparkDefaults),
  };
  const outputs = new Outputs(force);
  const pageOf = claimHtml(outputs, html, paths[0]);
  const { writers, written, listWritten } = claimConfiguration(
    outputs,
    { write, writeUpdate },
    own.diff ?? paths,
    diff ?? config,
  );
  const report = queues(request, { plugins, readReference, ...writers });
  const asked = commandLineOf("queues", request);
  await outputs.write([...(await pageOf({ view: "queues", report, asked })), ...written]);
  printReport({ report, asked, paths: listWritten() }, json, ({ report, paths }) =>
    renderQueues(report, verbose, paths),
  );
  if (!report.ok) process.exitCode = EXIT_NO;
}
