/** The questions as callers get them. Each report and input error leaves through `withoutSecrets`. */

import { withoutSecrets } from "@plancast/diagnostics";
import type {
  CalibrateReport,
  CompareReport,
  EstimateReport,
  ForecastReport,
  KitReport,
  OptimizeReport,
  QueuesReport,
  ReblockReport,
  SimulateReport,
  TuneReport,
} from "@plancast/report";
import * as calibration from "./calibrate/calibrate.js";
import type { CalibrateRequest, KitRequest } from "./calibrate/request.js";
import * as comparison from "./compare/compare.js";
import type { CompareRequest } from "./compare/request.js";
import * as estimation from "./estimate/estimate.js";
import type { EstimateRequest } from "./estimate/request.js";
import * as forecasting from "./forecast/forecast.js";
import type { ForecastRequest } from "./forecast/request.js";
import type { JobOptions } from "./jobs/read-script.js";
import * as optimization from "./optimize/optimize.js";
import type { OptimizeOptions, OptimizeRequest } from "./optimize/request.js";
import * as queueing from "./queues/queues.js";
import type { QueuesRequest } from "./queues/request.js";
import * as reblocking from "./reblock/reblock.js";
import type { ReblockOptions, ReblockRequest } from "./reblock/request.js";
import type { SimulateRequest } from "./simulate/request.js";
import type { SimulationOptions } from "./simulate/setup.js";
import * as simulation from "./simulate/simulate.js";
import type { ThreadOptions } from "./threads.js";
import type { TuneRequest } from "./tune/request.js";
import * as tuning from "./tune/tune.js";
import type { WritingOptions } from "./write-queues.js";

/** How long a job takes on a cluster, what it costs, and where the time goes. Bad input throws an `InputError`. */
export function estimate(request: EstimateRequest, options?: JobOptions): EstimateReport {
  return withoutSecrets(request, () => estimation.estimate(request, options));
}

/** Which cluster suits a job, what the others would take, and why they lose. Bad input throws an `InputError`. */
export function optimize(request: OptimizeRequest, options?: OptimizeOptions): OptimizeReport {
  return withoutSecrets(request, () => optimization.optimize(request, options));
}

/** Whether a CapacityScheduler configuration loads, what each queue gets, and what a change would do. */
export function queues(request: QueuesRequest, options?: WritingOptions): QueuesReport {
  return withoutSecrets(request, () => queueing.queues(request, options));
}

/** Runs a workload on a CapacityScheduler configuration: who waits, how long, and for what. */
export function simulate(request: SimulateRequest, options?: SimulationOptions): SimulateReport {
  return withoutSecrets(request, () => simulation.simulate(request, options));
}

/** The edits to a CapacityScheduler configuration, or the nodes, with which a workload meets its goals. */
export function tune(request: TuneRequest, options?: tuning.TuneOptions): TuneReport {
  return withoutSecrets(request, () => tuning.tune(request, options));
}

/** When a job finishes in a queue of a shared cluster, what it costs, and what holds it up. */
export function forecast(
  request: ForecastRequest,
  options?: SimulationOptions & JobOptions & ThreadOptions,
): ForecastReport {
  return withoutSecrets(request, () => forecasting.forecast(request, options));
}

/** What turning a matrix into blocks takes: counted from its cells if they are given, and predicted if not. */
export function reblock(request: ReblockRequest, options?: ReblockOptions): Promise<ReblockReport> {
  return withoutSecrets(request, () => reblocking.reblock(request, options));
}

/** Fits a profile of a cluster's machines to real runs on it. Bad input throws an `InputError`. */
export function calibrate(request: CalibrateRequest, options?: JobOptions): CalibrateReport {
  return withoutSecrets(request, () => calibration.calibrate(request, options));
}

/** Short DML programs that suit a cluster's size, and a script that runs them and keeps the consoles for `calibrate`. */
export function calibrationKit(request: KitRequest, options?: JobOptions): KitReport {
  return withoutSecrets(request, () => calibration.calibrationKit(request, options));
}

/** What was predicted for a job beside what a real run of it took. Bad input throws an `InputError`. */
export function compare(request: CompareRequest, options?: JobOptions): CompareReport {
  return withoutSecrets(request, () => comparison.compare(request, options));
}
