import { commandLineOf } from "@plancast/report";
import { type TuneRequest, tune } from "@plancast/sdk";
import type { Command } from "commander";
import { EXIT_NO } from "../exit-codes.js";
import { dollars, fraction, repeated } from "../option-values.js";
import { Outputs } from "../outputs/outputs.js";
import { printReport } from "../print.js";
import { withProgress } from "../progress.js";
import { readReference } from "../read-reference.js";
import { readSource } from "../read-source.js";
import { renderTuning } from "../render/tune.js";
import { openPool } from "../threads/pool.js";
import { addCommonOptions, type CommonOptions, readCommonOptions } from "./common-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";
import {
  addSimulationOptions,
  GOAL_OPTION,
  readSimulationOptions,
  type SimulationOptions,
} from "./simulation-options.js";
import { addWriteOptions, claimConfiguration, type WriteOptions } from "./write-options.js";

interface Options extends CommonOptions, SimulationOptions, WriteOptions, OutputOptions, Pick<TuneRequest, "goal"> {}

const EXAMPLES = `
Examples:
  plancast tune jobs.yaml --queues /etc/hadoop/conf --nodes nodes.json --goal root.etl:p95-wait=5m --write new-conf
  plancast tune apps.json --queues /etc/hadoop/conf --nodes nodes.json --goal adhoc:p50-start=30s --pin root.prod

Exit codes: 0 the goals are met on these nodes; 1 they need more nodes, or are not met; 2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("tune")
    .summary("the edits to the queues, or the nodes, that meet your goals")
    .description(
      "Search for few and small edits to a CapacityScheduler configuration with which a workload meets its goals.",
    )
    .argument("<trace>", "an SLS trace, an /apps reply, or recurring jobs in YAML; - for standard input")
    .requiredOption(...GOAL_OPTION, repeated);
  addSimulationOptions(command, { hasNodeChanges: false })
    .option(
      "--tolerance <fraction>",
      "how much the p95 turnaround of any other queue may grow (default: 0.1)",
      fraction,
    )
    .option("--pin <key>", "a key, or a queue's path, that must not change", repeated)
    .option("--node-price <dollars>", "the price of one node for an hour", dollars);
  addOutputOptions(addWriteOptions(command));
  addCommonOptions(command).addHelpText("after", EXAMPLES).action(run);
}

async function run(path: string, { html, force, write, writeUpdate, ...parsed }: Options): Promise<void> {
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const request = { ...(await readSimulationOptions(own)), trace: await readSource(path) };
  const outputs = new Outputs(force);
  const pageOf = claimHtml(outputs, html, path);
  const { writers, written, listWritten } = claimConfiguration(
    outputs,
    { write, writeUpdate },
    own.queues,
    request.queues,
  );
  const report = await withProgress((show) =>
    tune(request, {
      plugins,
      readReference,
      openPool: (setup) => openPool(setup, { pluginNames: parsed.plugin }),
      ...writers,
      onTrial: (count) => show(`Searching: ${count} simulations`),
    }),
  );
  const asked = commandLineOf("tune", request);
  await outputs.write([...(await pageOf({ view: "tune", report, asked })), ...written]);
  printReport({ report, asked, paths: listWritten() }, json, ({ report, paths }) =>
    renderTuning(report, verbose, paths),
  );
  if (!report.ok) process.exitCode = EXIT_NO;
}
