export { type Diagnostic, formatDiagnostic, InputError, isInputError } from "@plancast/diagnostics";
export type { SpillFile } from "@plancast/reblock";
export { type EventLog, EventLogReader, holdsEvents, isEventLog } from "@plancast/spark";
export type { MatrixFile } from "@plancast/systemds";
export { CONFIGURATION_FILES } from "@plancast/yarn";
export { type EstimateOptions, estimate } from "./estimate/estimate.js";
export {
  type EstimateReport,
  estimateReportSchema,
  type LogEstimateReport,
  type PlanEstimateReport,
} from "./estimate/report.js";
export { type EstimateRequest, estimateRequestSchema } from "./estimate/request.js";
export { forecast } from "./forecast/forecast.js";
export { type ForecastReport, forecastReportSchema } from "./forecast/report.js";
export { type ForecastRequest, forecastRequestSchema } from "./forecast/request.js";
export { formatBytes, formatDollars, formatSeconds } from "./format.js";
export { optimize } from "./optimize/optimize.js";
export { type OptimizeReport, optimizeReportSchema } from "./optimize/report.js";
export { type OptimizeOptions, type OptimizeRequest, optimizeRequestSchema } from "./optimize/request.js";
export { checkPlugin, PLUGIN_API_VERSION, type Plugin } from "./plugin.js";
export { queues } from "./queues/queues.js";
export { type QueuesReport, queuesReportSchema } from "./queues/report.js";
export { type QueuesRequest, queuesRequestSchema } from "./queues/request.js";
export { reblock } from "./reblock/reblock.js";
export { type ReblockReport, reblockReportSchema } from "./reblock/report.js";
export { type ReblockOptions, type ReblockRequest, reblockRequestSchema } from "./reblock/request.js";
export type { SharedClusterOptions } from "./shared-cluster.js";
export { type SimulatedRun, type SimulateReport, simulateReportSchema } from "./simulate/report.js";
export { type SimulateRequest, simulateRequestSchema } from "./simulate/request.js";
export type { SimulationOptions } from "./simulate/setup.js";
export { simulate } from "./simulate/simulate.js";
export { MAX_SOURCE_LENGTH, type Source } from "./source.js";
