import { conflictingOptions } from "@plancast/diagnostics";
import { commandLineOf } from "@plancast/report";
import { type EstimateRequest, estimate } from "@plancast/sdk";
import { isDml } from "@plancast/systemds";
import type { Command } from "commander";
import { estimateFolder } from "../estimate-folder.js";
import { EXIT_NO } from "../exit-codes.js";
import { count } from "../option-values.js";
import { Outputs } from "../outputs/outputs.js";
import { printAnswer } from "../print.js";
import { listLogs, readHistory, readJob } from "../read-job.js";
import { libraryAt } from "../read-library.js";
import { readReference } from "../read-reference.js";
import { readOptionalSource } from "../read-source.js";
import { renderFolder, renderLogEstimate } from "../render/estimate-log.js";
import { renderPlanEstimate } from "../render/estimate-plan.js";
import { renderTableEstimate } from "../render/estimate-table.js";
import {
  addCommonOptions,
  addSparkOptions,
  type CommonOptions,
  readCommonOptions,
  type SparkOptions,
} from "./common-options.js";
import { addJobOptions, type SystemdsOption } from "./job-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";

interface Options
  extends SystemdsOption,
    OutputOptions,
    CommonOptions,
    SparkOptions,
    Omit<EstimateRequest, "job" | "history" | "cluster" | "config" | "profile" | "sparkDefaults"> {
  readonly cluster?: string;
  readonly history?: string[];
  readonly config?: string;
  readonly profile?: string;
}

const EXAMPLES = `
Examples:
  plancast estimate script.dml --cluster cluster.yaml -nvargs X=data/X.csv reg=0.01
  plancast estimate plan.txt --cluster cluster.yaml --profile profile.json --iterations 10=25 --max-seconds 600
  plancast estimate application_1700000000000_0042.zstd
  plancast estimate application_1700000000000_0042.zstd --conf spark.executor.instances=20 --scale 3
  plancast estimate today.zstd --history earlier-logs --max-seconds 20m --confidence 0.95
  plancast estimate runs.csv --cluster cluster.yaml --input-bytes 2t
  plancast estimate folder-of-logs

Exit codes: 0 answered; 1 the job does not fit, or a gate is not met; 2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("estimate")
    .summary("how long a job takes on a cluster, and what it costs")
    .description("Estimate how long a job takes on a cluster, what it costs, and where the time goes.");
  addJobOptions(command, false).option(
    "--top <count>",
    "how many of the costliest instructions or stages to list (default: 10)",
    count,
  );
  addOutputOptions(command);
  addCommonOptions(addSparkOptions(command)).addHelpText("after", EXAMPLES).action(run);
}

async function run(path: string, { html, force, systemds, ...parsed }: Options): Promise<void> {
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const logs = listLogs(path);
  const job = logs ? undefined : await readJob(path);
  const files = {
    cluster: await readOptionalSource(own.cluster),
    history: await readHistory(own.history),
    config: await readOptionalSource(own.config),
    profile: await readOptionalSource(own.profile),
    sparkDefaults: await readOptionalSource(own.sparkDefaults),
  };
  if (!job) {
    if (html !== undefined)
      throw conflictingOptions("--html shows one job, and this is a folder of several", "give one of its logs");
    if (files.history)
      throw conflictingOptions(
        "--history is of one job, and this is a folder of several",
        "give one of its logs, and the folder as --history",
      );
    const report = estimateFolder(logs ?? [], { ...own, ...files }, plugins, parsed.plugin);
    const asked = commandLineOf("estimate", { ...own, ...files, job: { file: path, text: "" } });
    printAnswer({ report, asked }, json, ({ report }) => renderFolder(report));
    if (!report.ok) process.exitCode = EXIT_NO;
    return;
  }
  const outputs = new Outputs(force);
  const pageOf = claimHtml(outputs, html, path);
  const report = estimate({ ...own, ...files, job }, { plugins, readReference, library: libraryAt(systemds) });
  const asked = commandLineOf("estimate", { ...own, ...files, job });
  const script = "text" in job && isDml(job.text, job.file) ? job.text : undefined;
  await outputs.write(await pageOf({ view: "estimate", report, script, asked }));
  printAnswer({ report, asked, file: "file" in job ? job.file : undefined }, json, ({ report, file }) =>
    report.kind === "plan"
      ? renderPlanEstimate(report, { file, verbose })
      : report.kind === "runs"
        ? renderTableEstimate(report, verbose)
        : renderLogEstimate(report, verbose),
  );
  if (!report.ok) process.exitCode = EXIT_NO;
}
