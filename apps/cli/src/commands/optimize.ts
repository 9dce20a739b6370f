import { commandLineOf } from "@plancast/report";
import { type OptimizeRequest, optimize } from "@plancast/sdk";
import { type Command, Option } from "commander";
import { EXIT_NO } from "../exit-codes.js";
import { count, dollars, fraction, names, positive, seconds } from "../option-values.js";
import { warnOfStaleLaunchFiles } from "../outputs/launch-files.js";
import { Outputs } from "../outputs/outputs.js";
import { printAnswer } from "../print.js";
import { withProgress } from "../progress.js";
import { readHistory, readJob } from "../read-job.js";
import { libraryAt } from "../read-library.js";
import { readReference } from "../read-reference.js";
import { readOptionalSource } from "../read-source.js";
import { renderOptimize } from "../render/optimize.js";
import { addCommonOptions, addSparkOptions, type CommonOptions, readCommonOptions } from "./common-options.js";
import { addAssumptionOptions, addJobArgument, confidenceOption, type SystemdsOption } from "./job-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";

type FileOption = "cluster" | "config" | "profile" | "catalog" | "regionalPrices" | "options" | "sparkDefaults";

interface Options
  extends SystemdsOption,
    OutputOptions,
    CommonOptions,
    Partial<Record<FileOption | "out", string>>,
    Omit<OptimizeRequest, "job" | "history" | FileOption> {
  readonly history?: string[];
}

const EXAMPLES = `
Examples:
  plancast optimize script.dml --max-seconds 1800 --max-cores 256 --out launch
  plancast optimize plan.txt --catalog machines.csv --spot --max-dollars 5
  plancast optimize application_1700000000000_0042.zstd --scale 3 --families m5,r5
  plancast optimize application_1700000000000_0042.zstd --cluster cluster.yaml --max-seconds 600
  plancast optimize runs.csv --families m5,r5 --max-seconds 30m

Exit codes: 0 answered; 1 no cluster qualifies; 2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("optimize")
    .summary("which cluster suits a job")
    .description(
      "Find the best cluster for a job, the frontier of time and cost, and why the others lose. " +
        "A script, a plan or an event log is tried on every current machine of the catalog, unless --cluster fixes the machines.",
    );
  addJobArgument(command)
    .option("--max-seconds <seconds>", "a deadline for the execution, such as 600 or 30m", seconds)
    .option("--max-dollars <dollars>", "a budget; without a deadline, it asks for the least time", dollars)
    .addOption(confidenceOption())
    .addOption(
      new Option("--objective <least>", "what to minimize (default: dollars)").choices([
        "dollars",
        "seconds",
        "weighted",
      ]),
    )
    .option("--time-weight <w>", "ask for the least w x seconds + (1 - w) x dollars", fraction)
    .option("--min-workers <count>", "the fewest workers; 0 is a single machine", count)
    .option("--max-workers <count>", "the most workers (default: 200)", count)
    .option("--max-cores <count>", "a quota on the vcores of the driver and the workers together", positive)
    .option("--families <names>", "only these families, such as m5,r6g", names)
    .option("--sizes <names>", "only these sizes, such as xlarge,2xlarge", names)
    .option("--all-generations", "also search the provider's previous generations")
    .option("--catalog <file>", "the machines to choose from, in CSV or YAML (default: the provider's)")
    .option("--spot", "take the catalog's spot prices")
    .option("--discount <share>", "take this share off every machine's price", fraction)
    .option("--region <name>", "take this region's EMR fee and EBS price")
    .option("--regional-prices <file>", "the fees and prices by region: SystemDS's aws_regional_prices.csv")
    .option("--provider <name>", "whose catalog to search: aws, gcp, azure, or one that a plugin adds (default: aws)")
    .option("--billing <terms>", "how clusters are billed: none, or a tariff such as emr, ec2, dataproc, gce or azure")
    .option("--launch-seconds <seconds>", "the billed time before a job can start", seconds)
    .option("--options <file>", "SystemDS's options.properties; flags come first")
    .option("--cluster <file>", "keep this cluster's machines, and search only the number of its workers");
  addSparkOptions(addAssumptionOptions(command))
    .option("--exhaustive", "plan for every cluster, with no cache and no bound")
    .option("--best-only", "leave out the frontier and the explanations, which is quicker")
    .option("--out <folder>", "write the best cluster's file and launch files there");
  addOutputOptions(command);
  addCommonOptions(command).addHelpText("after", EXAMPLES).action(run);
}

async function run(path: string, { html, force, systemds, ...parsed }: Options): Promise<void> {
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const { out, ...flags } = own;
  const job = await readJob(path);
  const files = {
    cluster: await readOptionalSource(own.cluster),
    history: await readHistory(own.history),
    config: await readOptionalSource(own.config),
    profile: await readOptionalSource(own.profile),
    catalog: await readOptionalSource(own.catalog),
    regionalPrices: await readOptionalSource(own.regionalPrices),
    options: await readOptionalSource(own.options),
    sparkDefaults: await readOptionalSource(own.sparkDefaults),
  };
  const outputs = new Outputs(force);
  if (out !== undefined) outputs.claimFolder(out);
  const pageOf = claimHtml(outputs, html, path);
  const request = { ...flags, ...files, job, launchFiles: html !== undefined };
  const asked = commandLineOf("optimize", request);
  const shown = await withProgress((show) =>
    optimize(request, {
      plugins,
      readReference,
      library: libraryAt(systemds),
      onProgress: (share) => show("Searching", share),
    }),
  );
  const report = { ...shown, frontier: shown.frontier.map(({ launch, ...point }) => point) };
  const { launch } = report;
  const folder = out ?? launch?.folder;
  const launchFiles = launch && folder !== undefined ? outputs.claimTexts(folder, launch.files) : [];
  await outputs.write([...launchFiles, ...(await pageOf({ view: "optimize", report: shown, asked }))]);
  if (launch && folder !== undefined) warnOfStaleLaunchFiles(folder, launch.files);
  printAnswer({ report, folder, asked }, json, ({ report, folder }) => renderOptimize(report, { folder, verbose }));
  if (!report.ok) process.exitCode = EXIT_NO;
}
