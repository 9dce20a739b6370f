import { MEMORY, type Vector } from "@plancast/resources";
import type { OrderingPolicy, PolicyDefinition } from "./policy.js";

/** What the policies ask of an application, or of any other job. */
export interface ApplicationState {
  readonly used: Vector;
  readonly pending?: Vector;
  /** Higher first. Only FIFO reads it. */
  readonly priority?: number;
  /** Its place in the order of submission. Without it, the order of adding decides. */
  readonly sequence?: number;
  /** Twice the weight earns twice as much. One number, or one for each resource type. */
  readonly weight?: number | readonly number[];
}

/** The options of `fairPolicy`. */
export interface FairnessOptions {
  /** Favours large applications, by dividing use by the logarithm of demand. */
  readonly sizeBasedWeight?: boolean;
}

/** The options of `dominantFairnessPolicy`. */
export interface DominantFairnessOptions extends FairnessOptions {
  /** How much a share of each type counts: 2 makes a GPU twice as dear, and 0 leaves a type out. */
  readonly resourceWeights?: readonly number[];
}

/** Higher priority first, then earlier submission. */
export function fifoPolicy(): OrderingPolicy<ApplicationState> {
  return {
    description: "fifo",
    follows: { use: false, demand: false, cluster: false },
    rank: ({ priority = 0, sequence = 0 }) => [-priority, sequence],
  };
}

/** The least memory in use first, as Hadoop's `FairOrderingPolicy` has it under either calculator. */
export function fairPolicy({ sizeBasedWeight = false }: FairnessOptions = {}): OrderingPolicy<ApplicationState> {
  return {
    description: `fair${sizeBasedWeight ? " with size-based weight" : ""}`,
    follows: { use: true, demand: sizeBasedWeight, cluster: false },
    rank(state, _cluster, rank = [Number.NaN, 0]) {
      const usedMiB = state.used[MEMORY] ?? 0;
      const demandMiB = usedMiB + (state.pending?.[MEMORY] ?? 0);
      const sized = sizeBasedWeight ? overLogarithm(usedMiB, demandMiB) : usedMiB;
      rank[0] = overWeight(sized, state, MEMORY);
      rank[1] = state.sequence ?? 0;
      return rank;
    },
  };
}

/** The least dominant share first, then the next largest (Ghodsi et al., NSDI 2011). Hadoop 3.4.1 has no such policy. */
export function dominantFairnessPolicy(options: DominantFairnessOptions = {}): OrderingPolicy<ApplicationState> {
  const { sizeBasedWeight = false, resourceWeights } = options;
  const details = [
    sizeBasedWeight && "size-based weight",
    resourceWeights && `resource weights ${resourceWeights.join(", ")}`,
  ];
  return {
    description: ["dominant-resource-fairness", details.filter(Boolean).join(" and ")].filter(Boolean).join(" with "),
    follows: { use: true, demand: sizeBasedWeight, cluster: true },
    rank(state, cluster) {
      const { used, pending } = state;
      // A type that the cluster lacks counts for nothing.
      const shareOf = (quantity: number, type: number) =>
        cluster[type] ? (quantity / cluster[type]) * (resourceWeights?.[type] ?? 1) : 0;
      const demand = sizeBasedWeight
        ? Math.max(...used.map((own, type) => shareOf(own + (pending?.[type] ?? 0), type)))
        : 0;
      const shares = used.map((own, type) => overWeight(overLogarithm(shareOf(own, type), demand), state, type));
      return [...shares.sort((a, b) => (a < b ? 1 : a > b ? -1 : 0)), state.sequence ?? 0];
    },
  };
}

function overLogarithm(use: number, demand: number): number {
  return use === 0 || demand <= 0 ? use : use / (Math.log1p(demand) / Math.LN2);
}

/** With a weight of 0, anything in use goes last. */
function overWeight(use: number, { weight = 1 }: ApplicationState, type: number): number {
  return use === 0 ? 0 : use / (typeof weight === "number" ? weight : (weight[type] ?? 1));
}

function fairnessOptions(options: Readonly<Record<string, string>>): FairnessOptions {
  return { sizeBasedWeight: options["fair.enable-size-based-weight"]?.toLowerCase() === "true" };
}

export const builtinApplicationPolicies: readonly PolicyDefinition<ApplicationState>[] = [
  { name: "fifo", create: fifoPolicy },
  // It differs from FIFO only for applications that a restarted ResourceManager recovers.
  { name: "fifo-for-pending-apps", create: fifoPolicy },
  { name: "fair", create: (options) => fairPolicy(fairnessOptions(options)) },
  { name: "dominant-resource-fairness", create: (options) => dominantFairnessPolicy(fairnessOptions(options)) },
];
