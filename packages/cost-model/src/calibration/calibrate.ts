import type { Cluster } from "@plancast/cluster";
import { defaultRates, FITTED_RATES, type FittedRate, labelOfRate, slowed } from "../rates.js";
import type { Evidence } from "./evidence.js";
import { fitRates } from "./fit-rates.js";
import {
  isDetermined,
  type MachineProfile,
  MOST_FACTOR,
  MOST_SPREAD,
  machinesOf,
  PROFILE_FORMAT,
  PROFILE_VERSION,
} from "./profile.js";

export interface RateFinding {
  readonly name: FittedRate;
  readonly label: string;
  /** `joint`: it moved with others, from which the runs cannot tell it apart. `slight` and `unused` keep the default. */
  readonly status: "fitted" | "joint" | "slight" | "unused";
  readonly value: number;
  readonly defaultValue: number;
  /** Its time, over that at the default. */
  readonly timeFactor: number;
  /** By what factor it may be off, as one standard error. */
  readonly errorFactor: number;
}

const rounded = (value: number) => Number(value.toPrecision(4));
const record = (entries: Iterable<readonly [string, number]>, most = Infinity) =>
  Object.fromEntries([...entries].map(([key, value]) => [key, rounded(Math.min(most, value))]));

/** Fits a profile to what was measured on a cluster, and says what became of each rate. */
export function fitProfile(
  evidence: readonly Evidence[],
  cluster: Cluster,
): { profile: MachineProfile; rates: RateFinding[] } {
  const fit = fitRates(evidence);
  // Half the limit, so that rounding cannot carry a rate past it.
  const most = MOST_FACTOR / 2;
  const factors = new Map([...fit.factors].map(([rate, factor]) => [rate, Math.min(most, Math.max(1 / most, factor))]));
  const rates = slowed(defaultRates, factors);
  const profile: MachineProfile = {
    format: PROFILE_FORMAT,
    version: PROFILE_VERSION,
    machines: machinesOf(cluster),
    runs: evidence.length,
    rates: record([...factors.keys()].map((rate) => [rate, rates[rate]])),
    doubts: record(fit.doubts, MOST_SPREAD),
    residuals: record(Object.entries(fit.residuals), MOST_SPREAD),
  };
  const statusOf = (rate: FittedRate): RateFinding["status"] => {
    if (factors.has(rate)) return isDetermined(profile, rate) ? "fitted" : "joint";
    return fit.used.has(rate) ? "slight" : "unused";
  };
  return {
    profile,
    rates: FITTED_RATES.map((name) => ({
      name,
      label: labelOfRate(name),
      status: statusOf(name),
      value: profile.rates[name] ?? defaultRates[name],
      defaultValue: defaultRates[name],
      timeFactor: rounded(factors.get(name) ?? 1),
      errorFactor: rounded(Math.exp(profile.doubts[name] ?? 0)),
    })),
  };
}
