// For the other Plancast packages, which pin this one's exact version. It is no API, and may change in any release.
export { formatExcerpt, shellWord } from "@plancast/diagnostics/internal";
export { holdsEvents, isEventLog } from "@plancast/spark/internal";
export { isDml } from "@plancast/systemds/internal";
export { CONFIGURATION_FILES } from "@plancast/yarn/internal";
export { formatBytes, formatDollars, formatSeconds } from "./format.js";
export { joinPlugins } from "./plugins/join.js";
export { pluginOf } from "./plugins/plugin.js";
export type { SimulatedRun } from "./simulate/report.js";
export { MAX_SOURCE_LENGTH } from "./source.js";
export { describeQuestions, type QuestionSchemas } from "./uploads/describe.js";
