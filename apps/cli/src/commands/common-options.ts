import type { Command } from "commander";
import { loadPlugin } from "../load-plugin.js";
import { repeated } from "../option-values.js";

/** The options of every command. */
export interface CommonOptions {
  readonly plugin?: readonly string[];
  readonly verbose?: boolean;
  readonly json?: boolean;
}

export interface SparkOptions {
  readonly sparkDefaults?: string;
}

export function addPluginOption(command: Command): Command {
  return command.option(
    "--plugin <module>",
    "load instruction types, rules and policies from a file or package",
    repeated,
  );
}

export function addCommonOptions(command: Command): Command {
  return addReportOptions(addPluginOption(command));
}

export function addReportOptions(command: Command): Command {
  return command.option("--verbose", "list everything, however long").option("--json", "print the report as JSON");
}

export function addSparkOptions(command: Command): Command {
  return command
    .option("--spark-defaults <file>", "Spark settings, as in spark-defaults.conf")
    .option("--conf <key=value>", "a Spark setting", repeated);
}

/** Splits parsed options into the common ones and the command's own. */
export async function readCommonOptions<Options extends CommonOptions>(parsed: Options) {
  const { plugin = [], verbose = false, json = false, ...own } = parsed;
  const loaded = await Promise.all(plugin.map(loadPlugin));
  return { plugins: loaded.map((each) => each.plugin), verbose, json, own };
}
