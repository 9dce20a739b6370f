export { calibrateReport } from "./findings/calibrate.js";
export { type Caveats, describeEndlessLoops } from "./findings/caveats.js";
export {
  type Comparison,
  compareReport,
  describeConsoleComparison,
  describeLogComparison,
} from "./findings/compare.js";
export { estimateReport } from "./findings/estimate.js";
export { type FolderEntry, folderReport } from "./findings/folder.js";
export { type ForecastedJob, type ForecastInput, forecastReport } from "./findings/forecast.js";
export type { GateLimits } from "./findings/gates.js";
export { type LearntHistory, withHistory } from "./findings/history.js";
export type { FindingsOptions, JobFindings } from "./findings/job-findings.js";
export { describeLog, type EstimatedLog } from "./findings/log.js";
export { optimizeReport, type SearchedJob, type SearchQuestion } from "./findings/optimize.js";
export { describePlan, type EstimatedPlan } from "./findings/plan.js";
export { type ExaminedQueues, queuesReport } from "./findings/queues.js";
export { reblockAssumptions, reblockDiagnostics } from "./findings/reblock.js";
export { describeSlowdown, type SlowdownExplainer } from "./findings/runners-up.js";
export { type SimulatedWorkload, simulateReport } from "./findings/simulate.js";
export { describeSizing } from "./findings/sizing.js";
export { describeTable } from "./findings/table.js";
export { tuneReport } from "./findings/tune.js";
export { formatBytes, formatDollars, formatSeconds } from "./format.js";
export { asFlags, type NamedOption, OPTION_NAMES, type OptionStyle, showFlags, showOptions } from "./options.js";
export { type CalibrateReport, calibrateReportSchema, type KitReport, kitReportSchema } from "./schemas/calibrate.js";
export { type CompareReport, compareReportSchema } from "./schemas/compare.js";
export {
  type EstimateReport,
  estimateReportSchema,
  type LogEstimateReport,
  type PlanEstimateReport,
  type TableEstimateReport,
} from "./schemas/estimate.js";
export { type FolderReport, folderReportSchema } from "./schemas/folder.js";
export { type ForecastReport, forecastReportSchema } from "./schemas/forecast.js";
export { type OptimizeReport, optimizeReportSchema } from "./schemas/optimize.js";
export { type QueueRow, type QueuesReport, queuesReportSchema } from "./schemas/queues.js";
export { type ReblockAssumption, type ReblockReport, reblockReportSchema } from "./schemas/reblock.js";
export { diagnosticSchema } from "./schemas/shared.js";
export { type SimulatedRun, type SimulateReport, simulateReportSchema } from "./schemas/simulate.js";
export { type TuneReport, tuneReportSchema } from "./schemas/tune.js";
export {
  formatCount,
  formatMs,
  formatPercent,
  formatProbability,
  formatResources,
  formatShare,
  pluralize,
  type ResourceAmounts,
} from "./text/amounts.js";
export { calibrateHeadline, calibrationRunTable, fittedRateTable, listUndeterminedRates } from "./text/calibrate.js";
export { commandLineOf, inputsText } from "./text/command-line.js";
export { compareHeadline, correctionOverview, missTable } from "./text/compare.js";
export { clusterOverview, estimateHeadline, listShortages, type Shortage } from "./text/estimate.js";
export { folderHeadline, folderTable } from "./text/folder.js";
export { delayTable, forecastHeadline, forecastOverview, queueForecastTable } from "./text/forecast.js";
export { pastRunTable } from "./text/history.js";
export { rangeLine } from "./text/job.js";
export { type Advice, HEADINGS, type Overview, type TextTable } from "./text/layout.js";
export { listFindings, loggedRunOverview, scalingTable, stageTable } from "./text/log.js";
export {
  changesOverview,
  formatTimeAndCost,
  launchOverview,
  missedLimitText,
  optimizeHeadline,
  runnerUpTitle,
  sensitivityOverview,
  submitCommand,
} from "./text/optimize.js";
export { COMPONENT_NAMES, type InstructionPosition, instructionTable, scriptLinesText } from "./text/plan.js";
export {
  changedKeyTable,
  limitChangeTable,
  listQueueRows,
  partitionTitle,
  queuesHeadline,
  queueTable,
} from "./text/queues.js";
export {
  densitySteps,
  densityTitle,
  ENGINE_NAMES,
  mapperTable,
  matrixOverview,
  type RankedMapper,
  rankMappers,
  reblockHeadline,
  reblockOverview,
  recommendedFlags,
  sweepTable,
} from "./text/reblock.js";
export { type TimedLine, timeScriptLines } from "./text/script-lines.js";
export {
  beforeAfterLine,
  beforeAfterTable,
  listUnfinished,
  listWaiting,
  queueAndUserTables,
  recordedWaitTable,
  simulationHeadline,
  waitAdviceLines,
  waitTable,
} from "./text/simulate.js";
export { containerNotes, containerOverview, listSparkFits, sparkFitTable } from "./text/spark-fit.js";
export { triedFixLine } from "./text/tried-fixes.js";
export { tuningHeadline, tuningTables } from "./text/tune.js";
