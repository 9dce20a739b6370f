import type { SizedInstruction } from "@plancast/ir";
import type { Load } from "../load.js";
import type { Kernel } from "./warm-up.js";

export interface DriverCharge {
  readonly origin: SizedInstruction;
  readonly load: Load;
  readonly times: number;
  /** Parfor iterations that do it side by side. */
  readonly workers: number;
  readonly isSerial: boolean;
}

/** What an instruction adds to a stage: the load of all its tasks, and how many times that is borne. */
export interface Contribution {
  readonly origin: SizedInstruction;
  readonly load: Load;
  readonly times: number;
  readonly kernel?: Kernel;
}

export interface StageCharge {
  readonly contributions: readonly Contribution[];
  readonly tasks: number;
  readonly times: number;
  /** Concurrent parfor iterations run their stages side by side on the same slots. */
  readonly workers: number;
  readonly concurrentTasks: number;
}

/** Takes down what a run does. */
export interface Account {
  startUp(seconds: number): void;
  onDriver(charge: DriverCharge): void;
  stage(charge: StageCharge): void;
}
