import { type Diagnostic, InputError, isInputError, type SourcePosition } from "@plancast/diagnostics";
import type { NamedQuantities, ResourceTypes, Vector } from "@plancast/resources";
import type { Application } from "@plancast/simulator";
import type { NodeList } from "../nodes/node-list.js";

const MAX_APPLICATIONS = 1_000_000;
const MAX_CONTAINERS = 100_000_000;
/** Room for times since 1970. */
export const MAX_MS = 2 ** 42;
/** That of Hadoop's load simulator. */
export const DEFAULT_CONTAINER = { "memory-mb": 1024, vcores: 1 };

/** The applications of a trace, or of recurring jobs. */
export interface Workload {
  readonly kind: "sls-trace" | "apps-reply" | "recurring-jobs";
  /** The nodes that a trace brings with it. */
  readonly nodes?: NodeList;
  /** When it starts and when it stops submitting, on its own clock. */
  readonly startMs: number;
  readonly endMs: number;
  /** Only recurring jobs have one. */
  readonly seed?: number;
  /** Only an `/apps` reply has these: how long each application really waited for its master, by its id. */
  readonly recordedStartWaitMs?: ReadonlyMap<string, number>;
  readonly diagnostics: readonly Diagnostic[];
  /** Only recurring jobs depend on the seed, and without one they take their file's. */
  applications(types: ResourceTypes, seed?: number): Application[];
}

/** Turns named quantities into vectors, with one vector for all that are equal. */
export function createSizes(types: ResourceTypes): (quantities: NamedQuantities, at: () => SourcePosition) => Vector {
  const vectors = new Map<string, Vector>();
  return (quantities, at) => {
    const key = JSON.stringify(quantities);
    try {
      const vector = vectors.get(key) ?? types.amount(quantities);
      vectors.set(key, vector);
      return vector;
    } catch (error) {
      throw isInputError(error) ? new InputError(error.diagnostics.map((fault) => ({ ...fault, ...at() }))) : error;
    }
  };
}

export function requireWithinLimits(applications: number, containers: number, at: () => SourcePosition): void {
  if (applications <= MAX_APPLICATIONS && containers <= MAX_CONTAINERS) return;
  const message = `the workload has more than ${MAX_APPLICATIONS} applications or ${MAX_CONTAINERS} containers`;
  throw new InputError({ code: "workload-too-large", message, fix: "simulate a shorter time", ...at() });
}
