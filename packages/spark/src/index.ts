export type { ByteSink } from "./decoders.js";
export type { EventLog, LoggedExecutor, LoggedStage, LoggedTask, StageTotals } from "./event-log.js";
export { latenciesOf } from "./latencies.js";
export { type ProfileOptions, peakSlots, profileOf, replaySeconds } from "./profile.js";
export { EventLogReader, holdsEvents, isEventLog, parseEventLog } from "./reader.js";
export { type StageSummary, summarizeStages } from "./stages.js";
