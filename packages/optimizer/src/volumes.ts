import type { Machine } from "@plancast/cluster";
import { certainDiskBytes, type ExecutorSide, likelyDiskBytes, spreadDiskLoad, withRoomFor } from "@plancast/cluster";
import type { Job } from "@plancast/workload";
import { diskDemandOf } from "@plancast/workload";
import type { Candidate } from "./offer.js";

export interface FitRules {
  /** Accepts a cluster that lacks memory or disk only because of assumed sizes. */
  readonly toleratesDoubt?: boolean;
  /** The machines whose volumes the user has fixed. */
  readonly fixedRoles?: readonly ("driver" | "worker")[];
}

/** Gives a machine volumes that hold its part of a job. Undefined where its disks are too small and cannot be enlarged. */
export type VolumeSizer = (role: "driver" | "worker", machine: Machine) => Machine | undefined;

export function volumeSizerOf(
  side: ExecutorSide,
  { disks }: Job,
  { toleratesDoubt, fixedRoles }: FitRules,
): VolumeSizer {
  const demand = diskDemandOf(disks, side);
  const likely = spreadDiskLoad(demand.likely, side);
  return (role, machine) => {
    const holding = (bytes: number) => {
      const sized = withRoomFor(machine, side.provider, bytes);
      return sized === machine || !fixedRoles?.includes(role) ? sized : undefined;
    };
    const ample = holding(likelyDiskBytes(likely[role]));
    return ample || !toleratesDoubt ? ample : holding(certainDiskBytes(spreadDiskLoad(demand.certain, side)[role]));
  };
}

/** The candidate with volumes that hold the job, if it can have them. */
export function withVolumes({ driver, worker, workers }: Candidate, size: VolumeSizer): Candidate | undefined {
  const sizedDriver = size("driver", driver);
  const sizedWorker = worker && size("worker", worker);
  return sizedDriver && (sizedWorker || !worker) ? { driver: sizedDriver, worker: sizedWorker, workers } : undefined;
}
