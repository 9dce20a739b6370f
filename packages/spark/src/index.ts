export type { ByteSink } from "./decoders.js";
export type { EventLog, LoggedExecutor, LoggedStage, LoggedTask, StageTotals } from "./event-log.js";
export { type JobProfileOptions, jobProfileOf } from "./profile.js";
export { EventLogReader, parseEventLog } from "./reader.js";
export { type StageSummary, summarizeStages } from "./stages.js";
