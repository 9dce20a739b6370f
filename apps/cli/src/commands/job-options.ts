import { type Command, Option } from "commander";
import { amount, byTarget, count, factor, fraction, matrixSize } from "../option-values.js";

/** The argument and options of a command about a job on a cluster. */
export function addJobOptions(command: Command): Command {
  return command
    .argument(
      "<job>",
      "the console of `systemds -explain runtime`, plan JSON, or a Spark event log or its folder; - for standard input",
    )
    .requiredOption("--cluster <file>", "a cluster file, in YAML or JSON")
    .option("--scale <factor>", "take this many times the job's data", factor)
    .addOption(new Option("--exec <mode>", "the execution mode").choices(["hybrid", "singlenode", "spark"]))
    .option("--replan", "place the plan anew for this cluster, whichever it was compiled for")
    .option("--iterations <line=count>", "how often the loop at a script line runs", byTarget(count))
    .option("--odds <line=share>", "how often the condition at a script line holds", byTarget(fraction))
    .option("--size <name=ROWSxCOLS>", "the size of an input or a result", byTarget(matrixSize))
    .option("--sparsity <name=share>", "the share of its cells that are not zero", byTarget(fraction))
    .option("--max-seconds <seconds>", "exit with 1 unless the job takes at most this long", amount)
    .option("--max-dollars <dollars>", "exit with 1 unless it costs at most this much", amount);
}
