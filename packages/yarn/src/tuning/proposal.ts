import { DEFAULT_PARTITION } from "@plancast/scheduler";
import type { Property } from "../configuration/property.js";
import type { NodeList } from "../nodes/node-list.js";
import { type LoadedScheduler, type LoadOptions, loadScheduler } from "../queues/load-scheduler.js";
import { findUsualNode, resizeNodes } from "./resize-nodes.js";

/** A loaded configuration, with what it takes to load a changed one. */
export interface ConfiguredCluster {
  /** The configuration as it is. Hadoop must accept it. */
  readonly loaded: LoadedScheduler;
  readonly nodeList: NodeList;
  readonly loadOptions?: LoadOptions;
}

/** Edits to a configuration, and how many nodes are added. */
export interface Proposal {
  readonly edits: readonly Property[];
  readonly addedNodes: number;
}

export const UNCHANGED: Proposal = { edits: [], addedNodes: 0 };

/** The nodes that are added or removed are of the most common size in `partition`. */
export function loadProposal(
  { loaded, nodeList, loadOptions }: ConfiguredCluster,
  { edits, addedNodes }: Proposal,
  partition = DEFAULT_PARTITION,
): LoadedScheduler {
  const nodes = resizeNodes(nodeList, findUsualNode(nodeList, partition), addedNodes);
  return loadScheduler(loaded.configuration.withEdits(edits), nodes, loadOptions);
}
