import type { Vector } from "@plancast/resources";
import type { Wait } from "./accounts/account.js";
import type { Ending } from "./manager/state.js";
import type { Application } from "./scenario.js";

/** A container was granted, was marked for preemption, or has ended. */
export interface ContainerEvent {
  readonly kind: "granted" | "marked" | Ending;
  readonly ms: number;
  readonly application: Application;
  readonly queue: string;
  /** Counts up within an attempt of the application. */
  readonly serial: number;
  readonly isMaster: boolean;
  readonly priority: number;
  readonly node: string;
  readonly partition: string;
  readonly size: Vector;
  readonly grantedMs: number;
}

/** The state between two events. */
export interface Snapshot {
  readonly ms: number;
  readonly nodes: readonly {
    readonly name: string;
    readonly isAlive: boolean;
    readonly capacity: Vector;
    readonly free: Vector;
  }[];
  readonly queues: readonly {
    readonly path: string;
    readonly partition: string;
    readonly max: Vector;
    readonly used: Vector;
    readonly reserved: Vector;
  }[];
}

/** Each of these slows a run down only if it is given. */
export interface Observer {
  container?(event: ContainerEvent): void;
  /** A spell of waiting for one cause has ended. */
  waited?(application: Application, wait: Omit<Wait, "ms">, sinceMs: number, ms: number): void;
  afterEvent?(snapshot: Snapshot): void;
  /** Now and then. */
  progress?(state: {
    readonly ms: number;
    readonly allocations: number;
    readonly ended: number;
    readonly applications: number;
  }): void;
}
