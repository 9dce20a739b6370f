import { commandLineOf } from "@plancast/report";
import { type CompareRequest, compare } from "@plancast/sdk";
import type { Command } from "commander";
import { EXIT_NO } from "../exit-codes.js";
import { Outputs } from "../outputs/outputs.js";
import { printAnswer } from "../print.js";
import { readHistory, readJob } from "../read-job.js";
import { libraryAt } from "../read-library.js";
import { readReference } from "../read-reference.js";
import { readOptionalSource } from "../read-source.js";
import { renderComparison } from "../render/compare.js";
import {
  addCommonOptions,
  addSparkOptions,
  type CommonOptions,
  readCommonOptions,
  type SparkOptions,
} from "./common-options.js";
import { addClusterOptions, confidenceOption, type SystemdsOption } from "./job-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";

interface Options
  extends SystemdsOption,
    OutputOptions,
    CommonOptions,
    SparkOptions,
    Omit<CompareRequest, "run" | "job" | "history" | "cluster" | "config" | "profile" | "sparkDefaults"> {
  readonly cluster?: string;
  readonly history?: string[];
  readonly job?: string;
  readonly config?: string;
  readonly profile?: string;
}

const EXAMPLES = `
Examples:
  systemds script.dml -explain runtime -stats 100 > run.txt
  plancast compare run.txt --cluster cluster.yaml --profile profile.json
  plancast compare large.zstd --job small.zstd --scale 3 --cluster cluster.yaml
  plancast compare today.zstd --history earlier-logs

Exit codes: 0 answered; 1 with --history, the run failed or is too slow; 2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("compare")
    .summary("a real run beside its estimate")
    .description("Show predicted against actual time for each opcode or stage of a real run, the largest miss first.")
    .argument(
      "<run>",
      "the console of `systemds -explain runtime -stats`, a Spark event log, or a table whose last row is the run; - for standard input",
    )
    .option(
      "--job <file>",
      "the script, plan or earlier log to predict from (default: the last log of --history, or the run's own)",
    );
  addCommonOptions(addSparkOptions(addOutputOptions(addClusterOptions(command, false))))
    .addOption(confidenceOption("with --history: the share of sound runs that are to pass (default: 0.95)"))
    .addHelpText("after", EXAMPLES)
    .action(run);
}

async function run(path: string, { html, force, systemds, ...parsed }: Options): Promise<void> {
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const files = {
    run: await readJob(path),
    job: own.job === undefined ? undefined : await readJob(own.job),
    history: await readHistory(own.history),
    cluster: await readOptionalSource(own.cluster),
    config: await readOptionalSource(own.config),
    profile: await readOptionalSource(own.profile),
    sparkDefaults: await readOptionalSource(own.sparkDefaults),
  };
  const outputs = new Outputs(force);
  const pageOf = claimHtml(outputs, html, path);
  const report = compare({ ...own, ...files }, { plugins, readReference, library: libraryAt(systemds) });
  const asked = commandLineOf("compare", { ...own, ...files });
  await outputs.write(await pageOf({ view: "compare", report, asked }));
  printAnswer({ report, asked }, json, ({ report }) => renderComparison(report, verbose));
  if (report.ok === false) process.exitCode = EXIT_NO;
}
