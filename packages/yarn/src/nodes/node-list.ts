import type { Diagnostic } from "@plancast/diagnostics";

/** Quantities by resource name, each in its type's unit. */
export type Resources = Readonly<Record<string, number>>;

/** One node, or several that are alike. */
export interface NodeEntry {
  readonly name?: string;
  readonly rack?: string;
  readonly count: number;
  readonly resources: Resources;
  readonly partition: string;
  /** The partition also serves requests without a label, when it has room to spare. */
  readonly isShared?: boolean;
}

/** The nodes of a cluster. */
export interface NodeList {
  readonly nodes: readonly NodeEntry[];
  /** Each entry is a whole partition, whose nodes are not known. */
  readonly areTotals?: boolean;
  /** The bounds of a container, where the source of the nodes also gives those. */
  readonly minimumAllocation?: Resources;
  readonly maximumAllocation?: Resources;
  readonly diagnostics: readonly Diagnostic[];
}

export const MAX_NODES = 1_000_000;
