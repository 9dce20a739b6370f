import { commandLineOf } from "@plancast/report";
import { calibrate, calibrationKit, type EventLog, type Source } from "@plancast/sdk";
import { type Command, Option } from "commander";
import { Outputs } from "../outputs/outputs.js";
import { printAnswer } from "../print.js";
import { readJob } from "../read-job.js";
import { readOptionalSource, readSource } from "../read-source.js";
import { renderCalibration, renderKit } from "../render/calibrate.js";
import {
  addCommonOptions,
  addSparkOptions,
  type CommonOptions,
  readCommonOptions,
  type SparkOptions,
} from "./common-options.js";
import { addForceOption } from "./output-options.js";

interface Options extends CommonOptions, SparkOptions {
  readonly cluster: string;
  readonly config?: string;
  readonly out?: string;
  readonly kit?: string;
  readonly force?: boolean;
  readonly conf?: string[];
}

const EXAMPLES = `
Examples:
  plancast calibrate --kit kit --cluster cluster.yaml
  sh kit/run.sh systemds
  plancast calibrate kit/runs/*.txt --cluster cluster.yaml --out profile.json
  plancast estimate plan.txt --cluster cluster.yaml --profile profile.json

Exit codes: 0 answered; 2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("calibrate")
    .summary("measure a cluster's machines from real runs")
    .description("Fit a profile of a cluster's machines to real runs on it, or write a kit of programs to run there.")
    .argument("[runs...]", "consoles of `systemds -explain runtime -stats`, and Spark event logs; - for standard input")
    .requiredOption("--cluster <file>", "the cluster that they ran on")
    .addOption(new Option("--config <file>", "the SystemDS-config.xml that they ran with").conflicts("kit"))
    .option("--out <file>", "write the profile there, for --profile")
    .addOption(new Option("--kit <folder>", "write the calibration programs and their script there").conflicts("out"));
  addCommonOptions(addSparkOptions(addForceOption(command)))
    .addHelpText("after", EXAMPLES)
    .action(run);
}

async function run(paths: readonly string[], parsed: Options, command: Command): Promise<void> {
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const { out, kit, conf, force } = own;
  if (kit !== undefined && paths.length > 0)
    command.error("error: --kit takes no runs; run the kit first, then give its consoles");
  if (kit === undefined && paths.length === 0)
    command.error("error: give the runs to fit, or --kit <folder> for programs to run");
  const outputs = new Outputs(force);
  const request = {
    cluster: await readSource(own.cluster),
    sparkDefaults: await readOptionalSource(own.sparkDefaults),
    conf,
  };

  if (kit !== undefined) {
    const report = calibrationKit(request, { plugins });
    await outputs.write(outputs.claimTexts(kit, report.files));
    printAnswer({ report, kit, cluster: own.cluster }, json, (shown) =>
      renderKit(shown.report, shown.kit, shown.cluster),
    );
    return;
  }
  const runs: (Source | EventLog)[] = [];
  for (const path of paths) runs.push(await readJob(path));
  const config = await readOptionalSource(own.config);
  const profileFile = out === undefined ? undefined : outputs.claim(out);
  const report = calibrate({ ...request, runs, config }, { plugins });
  if (profileFile) await outputs.write([[profileFile, () => [`${JSON.stringify(report.profile, undefined, 2)}\n`]]]);
  const asked = commandLineOf("calibrate", { ...request, runs, config });
  printAnswer({ report, out, asked }, json, ({ report, out }) => renderCalibration(report, { out, verbose }));
}
