import type { Vector } from "@plancast/resources";
import type { Clock } from "../clock.js";
import type { Container, ContainerOwner, Node, ResourceRequest } from "../manager/state.js";

/** What an application's master can do, during one attempt. */
export interface MasterContext {
  readonly clock: Clock;
  /** False once the attempt has ended, after which its timers must do nothing. */
  readonly isLive: boolean;
  /** Opens a request for no containers yet. The size is rounded up as YARN grants it. */
  openRequest(priority: number, size: Vector, owner: ContainerOwner): ResourceRequest;
  requestContainers(request: ResourceRequest, count: number, preferredHost?: string): void;
  release(container: Container): void;
  /** The master's first heartbeat after now. */
  nextHeartbeatMs(): number;
  /** The node's first heartbeat at or after a time. */
  nodeHeartbeatMs(node: Node, ms: number): number;
  /** Ends the application. `exactMs` is its finish time, which may be up to a millisecond before now. */
  finish(exactMs?: number): void;
}

/** The behaviour of an application. One `Master` serves all of the application's attempts. */
export interface Master {
  start(context: MasterContext): void;
  /** Called when the master's container is lost. The attempt's other containers are lost with it. */
  interrupted(): void;
  /** The work that is left and the timers that are set, with times counted from now. Equal states act alike. */
  describe(nowMs: number): readonly unknown[];
}
