import { BLANK_SEAL, seal } from "@plancast/diagnostics";
import { commandLineOf } from "@plancast/report";
import { type SimulateRequest, simulate } from "@plancast/sdk";
import type { Command } from "commander";
import { EXIT_NO } from "../exit-codes.js";
import { repeated } from "../option-values.js";
import { type Output, Outputs } from "../outputs/outputs.js";
import { printReport } from "../print.js";
import { withProgress } from "../progress.js";
import { readConfigurationFiles } from "../read-configuration.js";
import { readReference } from "../read-reference.js";
import { readSource } from "../read-source.js";
import { renderSimulation } from "../render/simulate.js";
import { addCommonOptions, type CommonOptions, readCommonOptions } from "./common-options.js";
import { addOutputOptions, claimHtml, type OutputOptions } from "./output-options.js";
import {
  addSimulationOptions,
  GOAL_OPTION,
  readSimulationOptions,
  type SimulationOptions,
} from "./simulation-options.js";

interface Options
  extends OutputOptions,
    CommonOptions,
    SimulationOptions,
    Pick<SimulateRequest, "set" | "add" | "join" | "fail" | "seed"> {
  readonly diff?: readonly string[];
  readonly timeline?: string;
  readonly writeJobs?: string;
}

const EXAMPLES = `
Examples:
  plancast simulate sls-trace.json --queues /etc/hadoop/conf --nodes nodes.json
  plancast simulate jobs.yaml --queues current.xml --diff proposed.xml --node-group 20:memory=64Gi,vcores=16
  plancast simulate apps.json --queues /etc/hadoop/conf --nodes nodes.json --timeline timeline.json

Exit codes: 0 answered, even if some applications are rejected or stuck; 1 the configuration is refused, or a goal is
missed; 2 bad input.`;

export function addCommand(program: Command): void {
  const command = program
    .command("simulate")
    .summary("who waits on a shared cluster, how long, and for what")
    .description("Run a workload on a CapacityScheduler configuration, and say who waits, how long, and for what.")
    .argument("<trace>", "an SLS trace, an /apps reply, or recurring jobs in YAML; - for standard input");
  addSimulationOptions(command)
    .option(...GOAL_OPTION, repeated)
    .option("--diff <config>", "compare with this proposed configuration", repeated)
    .option("--set <key=value>", "compare with this edit", repeated)
    .option("--add <queue=percent>", "compare with this queue added or resized", repeated)
    .option("--from <queue>", "the sibling that gives what --add takes (default: all of them)", repeated)
    .option("--write-jobs <file>", "write an /apps reply as recurring jobs in YAML")
    .option("--timeline <file>", "write the timeline in Chrome's trace format, for Perfetto");
  addOutputOptions(command);
  addCommonOptions(command).addHelpText("after", EXAMPLES).action(run);
}

async function run(path: string, { html, force, writeJobs, ...parsed }: Options): Promise<void> {
  const { plugins, verbose, json, own } = await readCommonOptions(parsed);
  const request = {
    ...(await readSimulationOptions(own)),
    trace: await readSource(path),
    diff: own.diff && (await readConfigurationFiles(own.diff)),
    timeline: own.timeline !== undefined,
    schedule: html !== undefined,
  };
  const outputs = new Outputs(force);
  const pageOf = claimHtml(outputs, html, path);
  const timelineFile = own.timeline === undefined ? undefined : outputs.claim(own.timeline);
  const jobsFile = writeJobs === undefined ? undefined : outputs.claim(writeJobs);
  const ofJobs: Output[] = [];
  const keepJobs = jobsFile && ((yaml: string) => ofJobs.push([jobsFile, () => [seal(`${yaml}# ${BLANK_SEAL}\n`)]]));
  const { timeline, schedule, ...report } = await withProgress((show) =>
    simulate(request, {
      plugins,
      readReference,
      writeJobs: keepJobs,
      onProgress: (share) => show("Simulating", share),
    }),
  );
  const timelineText = () => [seal(JSON.stringify({ ...timeline, otherData: { writtenBy: BLANK_SEAL } }))];
  const ofTimeline: Output[] = timelineFile && report.ok ? [[timelineFile, timelineText]] : [];
  const asked = commandLineOf("simulate", request);
  await outputs.write([
    ...(await pageOf({ view: "simulate", report: { ...report, schedule }, asked })),
    ...ofTimeline,
    ...ofJobs,
  ]);
  printReport({ report, asked }, json, ({ report }) => renderSimulation(report, verbose));
  if (!report.ok || report.goals?.some(({ met }) => !met)) process.exitCode = EXIT_NO;
}
