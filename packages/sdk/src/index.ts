export type { StartedTasks, TaskPool } from "@plancast/diagnostics";
export { type Diagnostic, formatDiagnostic, InputError, isInputError, type Source } from "@plancast/diagnostics";
export type { SpillFile } from "@plancast/reblock";
export {
  type CalibrateReport,
  type CompareReport,
  calibrateReportSchema,
  compareReportSchema,
  type EstimateReport,
  estimateReportSchema,
  type ForecastReport,
  forecastReportSchema,
  type KitReport,
  kitReportSchema,
  type LogEstimateReport,
  type OptimizeReport,
  optimizeReportSchema,
  type PlanEstimateReport,
  type QueuesReport,
  queuesReportSchema,
  type ReblockReport,
  reblockReportSchema,
  type SimulateReport,
  simulateReportSchema,
  type TableEstimateReport,
  type TuneReport,
  tuneReportSchema,
} from "@plancast/report";
export { type EventLog, EventLogReader } from "@plancast/spark";
export { type MatrixFile, type ScriptLibrary, scriptsInJar } from "@plancast/systemds";
export {
  calibrate,
  calibrationKit,
  compare,
  estimate,
  forecast,
  optimize,
  queues,
  reblock,
  simulate,
  tune,
} from "./answers.js";
export {
  type CalibrateRequest,
  calibrateRequestSchema,
  type KitRequest,
  kitRequestSchema,
} from "./calibrate/request.js";
export { type CompareRequest, compareRequestSchema } from "./compare/request.js";
export { type EstimateRequest, estimateRequestSchema } from "./estimate/request.js";
export { type ForecastRequest, forecastRequestSchema } from "./forecast/request.js";
export type { JobOptions } from "./jobs/read-script.js";
export { type OptimizeOptions, type OptimizeRequest, optimizeRequestSchema } from "./optimize/request.js";
export type { InstructionSample } from "./plugins/check-instructions.js";
export { checkPlugin, type PluginSamples } from "./plugins/check-plugin.js";
export { joinPlugins } from "./plugins/join.js";
export { PLUGIN_API_VERSION, type Plugin, pluginOf } from "./plugins/plugin.js";
export { type QueuesRequest, queuesRequestSchema } from "./queues/request.js";
export { type ReblockOptions, type ReblockRequest, reblockRequestSchema } from "./reblock/request.js";
export type { SharedClusterOptions } from "./shared-cluster.js";
export { type SimulateRequest, simulateRequestSchema } from "./simulate/request.js";
export type { SimulationOptions } from "./simulate/setup.js";
export { MAX_SOURCE_LENGTH } from "./source.js";
export { createTaskRunner, type ThreadOptions, type ThreadSetup } from "./threads.js";
export { type TuneRequest, tuneRequestSchema } from "./tune/request.js";
export type { TuneOptions } from "./tune/tune.js";
export { ask } from "./uploads/ask.js";
export { describeQuestions, type QuestionSchemas } from "./uploads/describe.js";
export type { QuestionName, ReportOf } from "./uploads/questions.js";
export type { WritingOptions } from "./write-queues.js";
