import { commandLineOf } from "@plancast/report";
import { type ForecastRequest, forecast } from "@plancast/sdk";
import type { Command } from "commander";
import { EXIT_NO } from "../exit-codes.js";
import { count, names } from "../option-values.js";
import { Outputs } from "../outputs/outputs.js";
import { printReport } from "../print.js";
import { withProgress } from "../progress.js";
import { readHistory, readJob } from "../read-job.js";
import { libraryAt } from "../read-library.js";
import { readReference } from "../read-reference.js";
import { readOptionalSource, readSource } from "../read-source.js";
import { renderForecast } from "../render/forecast.js";
import { openPool } from "../threads/pool.js";
import {
  addCommonOptions,
  addSparkOptions,
  type CommonOptions,
  readCommonOptions,
  type SparkOptions,
} from "./common-options.js";
import { addJobOptions, type SystemdsOption } from "./job-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";
import { addSimulationOptions, readSimulationOptions, type SimulationOptions } from "./simulation-options.js";

interface Options extends SystemdsOption, OutputOptions, CommonOptions, SimulationOptions, SparkOptions {
  readonly cluster: string;
  readonly history?: string[];
  readonly config?: string;
  readonly profile?: string;
  readonly background?: string;
}

const EXAMPLES = `
Examples:
  plancast forecast script.dml --cluster cluster.yaml --queues /etc/hadoop/conf --queue root.etl
  plancast forecast eventlog.zstd --cluster cluster.yaml --queues /etc/hadoop/conf --nodes nodes.json \\
    --background jobs.yaml --user ann --groups eng --at 2h --max-seconds 1800

Exit codes: 0 answered; 1 the job does not fit or finish, or a gate is not met; 2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("forecast")
    .summary("when a job finishes in a queue, with everyone else running")
    .description("Forecast when a job finishes in a queue of a shared cluster, what it costs, and what holds it up.");
  addSimulationOptions(addJobOptions(command))
    .option("--queue <path>", "the queue to submit to (default: the best that the user may use)")
    .option("--user <name>", "who submits it")
    .option("--groups <names>", "the user's groups, the primary one first", names)
    .option("--background <trace>", "what else runs: an SLS trace, an /apps reply, or recurring jobs in YAML")
    .option("--at <time>", "when it is submitted, as 90m from the start of the background, or `any`")
    .option("--runs <count>", "how many runs, where they differ (default: 20)", count);
  addOutputOptions(command);
  addCommonOptions(addSparkOptions(command)).addHelpText("after", EXAMPLES).action(run);
}

async function run(path: string, { html, force, systemds, ...parsed }: Options): Promise<void> {
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const request: ForecastRequest = {
    ...(await readSimulationOptions(own)),
    job: await readJob(path),
    cluster: await readSource(own.cluster),
    history: await readHistory(own.history),
    config: await readOptionalSource(own.config),
    profile: await readOptionalSource(own.profile),
    background: await readOptionalSource(own.background),
    sparkDefaults: await readOptionalSource(own.sparkDefaults),
    schedule: html !== undefined,
  };
  const isSearch = request.background !== undefined && request.queue === undefined;
  const outputs = new Outputs(force);
  const pageOf = claimHtml(outputs, html, path);
  const { schedule, ...report } = await withProgress((show) =>
    forecast(request, {
      plugins,
      readReference,
      library: libraryAt(systemds),
      openPool: (setup) => openPool(setup, { pluginNames: parsed.plugin, isLarge: isSearch }),
      onProgress: (share) => show("Forecasting", share),
    }),
  );
  const asked = commandLineOf("forecast", request);
  await outputs.write(await pageOf({ view: "forecast", report: { ...report, schedule }, asked }));
  printReport({ report, asked }, json, ({ report }) => renderForecast(report, verbose));
  if (!report.ok) process.exitCode = EXIT_NO;
}
