import type { Placement, SizedInstruction } from "@plancast/ir";
import type { Work } from "./work.js";

/** An instruction as a cost rule sees it: sized and placed. */
export interface CostInput<Params> extends Pick<SizedInstruction<Params>, "inputs" | "outputs" | "params"> {
  readonly placement: Placement;
  readonly blockSize: number;
}

/** What a cost rule may ask of the cluster. */
export interface ClusterView {
  /** The job's task slots, raised to `fewest` and then cut to `most`. Tight limits let a search reuse more of its work. */
  slotsBetween(fewest: number, most: number): number;
  /** Into how many partitions an input is cut. */
  partitionsOf(position: number): number;
}

/** How an input reaches the tasks. */
export type InputUse =
  /** Each task reads the partition at hand. */
  | "scan"
  /** Matched block by block with the others: shuffled, unless it is already partitioned that way. */
  | "join"
  /** Brought to the driver, then sent whole to every executor. */
  | "broadcast"
  | "ignore"
  /** Shuffled under new keys, in so many copies. */
  | { readonly shuffledCopies: number };

/** How an instruction runs on the cluster. Every field has a default that suits a block-by-block operation. */
export interface Dataflow {
  /** By position. Defaults: `broadcast` as the placement says, then `scan` for a lone matrix and `join` for several. */
  readonly inputs?: readonly (InputUse | undefined)[];
  /** Replaces the rule's own work, where the distributed form does more or less. */
  readonly work?: Work;
  /** For an instruction that has no input to scan, or shuffles its inputs. */
  readonly tasks?: number;
  /** Sent through a shuffle after the work, to bring the pieces of each output block together. */
  readonly shuffleBytes?: number;
  /** The objects that those bytes come in, where they are single cells or keys and not blocks. */
  readonly shuffledRecords?: number;
  /** Collected from the first input and broadcast before the work. */
  readonly broadcastBytes?: number;
  /** Jobs that pass over the first input beforehand, to count, sample or collect. */
  readonly extraScans?: number;
  /** Likewise for jobs that only read the bytes of an input file, and parse nothing. */
  readonly extraReads?: number;
  /** The output's blocks keep the keys of the input's, which can spare a later join its shuffle. Default: same shape. */
  readonly keepsPartitioning?: boolean;
  /** The tasks return their results to the driver at once, as they always do for a scalar. */
  readonly resultOnDriver?: boolean;
  /** The input is kept in the executors' memory; `eager` computes it now. */
  readonly cache?: "lazy" | "eager";
}

/** The work of one instruction type. `op` is the type's name. */
export interface CostRule<Params = unknown> {
  readonly op: string;
  /**
   * Absent for an instruction that computes. A `source` does its work when its output is first needed, on the side
   * that needs it. An `alias` passes its input on. `metadata` looks at no cells. With lists among its operands, a
   * `container` only moves references.
   */
  readonly role?: "source" | "alias" | "metadata" | "container";
  work(input: CostInput<Params>): Work;
  dataflow?(input: CostInput<Params>, cluster: ClusterView): Dataflow;
}
