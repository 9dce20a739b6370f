import type { Command } from "commander";
import { repeated } from "../option-values.js";
import { readOptionalSource } from "../read-source.js";

export interface NodeOptions {
  readonly nodes?: string;
  readonly nodeGroup?: string[];
  readonly sharedLabel?: string[];
  readonly hadoop?: string;
}

export function addNodeOptions(command: Command, replies = "a /nodes or /scheduler reply"): Command {
  return command
    .option("--nodes <file>", `an SLS topology, ${replies}, or a cluster file`)
    .option("--node-group <count:size>", "nodes, as 10:memory=64Gi,vcores=16[,label=gpu]", repeated)
    .option("--shared-label <name>", "a label whose nodes also serve requests without one", repeated)
    .option("--hadoop <version>", "the release of Hadoop to follow, 3.3 or 3.4 (default: 3.4)");
}

/** Reads the file of `--nodes`, and passes the other options through. */
export async function readNodeOptions<Options extends NodeOptions>({ nodes, nodeGroup, ...others }: Options) {
  return { ...others, nodes: await readOptionalSource(nodes), nodeGroup };
}
