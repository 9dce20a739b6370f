import type { MeasuredLatencies } from "@plancast/workload";
import type { Rates } from "../rates.js";

/** One time that was measured. */
export interface Observation {
  readonly actualSeconds: number;
  /** A difference well below this is noise, whatever its ratio. */
  readonly noiseSeconds: number;
  /** 1 for a whole run, and its share of the run for a part. */
  readonly weight: number;
}

/** What one real run says about the rates. */
export interface Evidence {
  readonly observations: readonly Observation[];
  /** Which of a profile's spreads its misses count towards, if any. */
  readonly engine?: "driver" | "spark";
  /** The model's figure for each observation. */
  predict(rates: Rates): readonly number[];
}

const LATENCY_MODELS: Readonly<Record<keyof MeasuredLatencies, (rates: Rates) => number>> = {
  startSeconds: (rates) => rates.sparkStartSeconds,
  executorStartSeconds: (rates) => rates.executorStartSeconds,
  betweenJobsSeconds: (rates) => rates.jobSeconds + rates.stageSeconds,
  betweenStagesSeconds: (rates) => rates.stageSeconds,
  taskSeconds: (rates) => rates.taskSeconds,
};
/** Spark logs whole milliseconds. */
const LOG_NOISE_SECONDS = 0.001;

/** An event log does not say what its tasks compute, so it bears on the latencies alone. */
export function latencyEvidence(latencies: MeasuredLatencies): Evidence {
  const shown = Object.entries(LATENCY_MODELS).flatMap(([name, model]) => {
    const actualSeconds = latencies[name as keyof MeasuredLatencies];
    return actualSeconds === undefined ? [] : [{ actualSeconds, model }];
  });
  return {
    observations: shown.map(({ actualSeconds }) => ({ actualSeconds, noiseSeconds: LOG_NOISE_SECONDS, weight: 1 })),
    predict: (rates) => shown.map(({ model }) => model(rates)),
  };
}
