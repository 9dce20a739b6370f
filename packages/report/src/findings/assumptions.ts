import type { Cluster } from "@plancast/cluster";
import type { Estimate, MachineProfile } from "@plancast/cost-model";
import { isMeasuredOn } from "@plancast/cost-model";
import { shellWord } from "@plancast/diagnostics";
import type { Assumption } from "@plancast/ir";
import type { EstimateReport } from "../schemas/estimate.js";

/** The kinds of assumption that tend to move an estimate most come first. */
const KIND_ORDER: readonly Assumption["kind"][] = ["iterations", "sparsity", "size", "odds"];
const PLACEMENT_FOLLOWS_SCALE =
  "instructions move between the driver and Spark as their operands fit, so more data can take less time";

export function listAssumptions(
  {
    compiled: {
      mode: { mode, reason },
      scaledInputs: scaled,
    },
    assumptions,
  }: Estimate,
  scale: number,
): EstimateReport["assumptions"] {
  const rank = ({ kind, isUnbounded }: Assumption) => (isUnbounded ? -1 : KIND_ORDER.indexOf(kind));
  return [
    { kind: "mode", value: mode, message: `the job runs in ${mode} mode: ${reason}`, flag: `--exec ${mode}` },
    ...(scale !== 1 && mode === "hybrid"
      ? [{ kind: "scale" as const, value: scale, message: PLACEMENT_FOLLOWS_SCALE, flag: `--scale ${scale}` }]
      : []),
    // A stated size is scaled too, so the value to state is the one before the scale.
    ...scaled.map(({ name, before, after }) => ({
      kind: "size" as const,
      target: name,
      value: `${before.rows}x${before.cols}`,
      message: `${name} is ${before.rows} x ${before.cols}, which the scale makes ${after.rows} x ${after.cols}`,
      flag: `--size ${shellWord(`${name}=${before.rows}x${before.cols}`)}`,
    })),
    ...assumptions
      .toSorted((a, b) => rank(a) - rank(b))
      .map(({ kind, target, value, message }) => ({
        kind,
        target,
        value,
        message,
        flag: `--${kind} ${shellWord(`${target}=${typeof value === "number" && value < 1 ? Number(value.toPrecision(6)) : value}`)}`,
      })),
  ];
}

export function blockSizeAssumptions(blockSize: number | undefined): EstimateReport["assumptions"] {
  if (blockSize === undefined) return [];
  const message = `the job runs with blocks of ${blockSize}, as its binary inputs were written, so none is reblocked`;
  return [{ kind: "blockSize", value: blockSize, message, flag: "--config FILE" }];
}

/** Rates are a guess, unless they were measured on machines like these. */
export function rateAssumptions(profile: MachineProfile | undefined, cluster: Cluster): EstimateReport["assumptions"] {
  if (profile && isMeasuredOn(profile, cluster)) return [];
  const names = [...new Set(profile?.machines.map(({ name }) => name))].join(" and ");
  const [value, message] = profile
    ? [
        "scaled",
        `the rates were measured on ${names}, and are scaled to these machines by their CoreMark and peak GFLOPS`,
      ]
    : ["default", "the machines are not calibrated, which widens the range; plancast calibrate measures them"];
  return [{ kind: "rates", value, message, flag: "--profile FILE" }];
}
