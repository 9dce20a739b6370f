export { type ConfiguredPlan, configurePlan } from "./config/configure-plan.js";
export { parseConfig, type SystemdsConfig } from "./config/parse-config.js";
export type { DmlCall, DmlFunction, DmlInput, DmlValue } from "./dml/definition.js";
export type { ScriptLibrary } from "./dml/files.js";
export { scriptsInJar } from "./dml/jar.js";
export { checkDmlSyntax, type ParseDmlOptions, parseDml, type ScriptPlan } from "./dml/parse-dml.js";
export { isDml } from "./dml/recognize.js";
export { type ExplainedPlan, type ParseExplainOptions, parseExplain } from "./explain/parse-explain.js";
export { parsePastConsole } from "./explain/past-console.js";
export { parseStatistics } from "./explain/statistics.js";
export { type KitTarget, kitFiles } from "./kit/kit.js";
export { writeBinaryBlocks } from "./matrix/binary/write.js";
export { type ByteChunks, type MatrixFile, matrixFileOf } from "./matrix/bytes.js";
export type { MatrixFindings, MatrixReader, MatrixReadOptions, MatrixSink } from "./matrix/matrix-reader.js";
export {
  MATRIX_FORMATS,
  type MatrixFormat,
  type MatrixMetadata,
  parseMetadata,
  stringifyMetadata,
} from "./matrix/metadata.js";
export { openMatrix } from "./matrix/open-matrix.js";
export type { CellBatch } from "./matrix/text/cell-writer.js";
export type { DecimalMark } from "./matrix/text/fields.js";
export type { MatrixHints } from "./matrix/text/layout.js";
export { type CountedPlan, countExecutedOpcodes, countOpcodes } from "./opcodes/counts.js";
export type { Backend, InstructionText, OpcodeDefinition, OpcodeReading } from "./opcodes/definition.js";
export { OpcodeTable } from "./opcodes/table.js";
export { type OptimizerOptions, parseOptimizerOptions } from "./optimizer-options.js";
export { startsAsOwnBlocks } from "./own-blocks.js";
export { reblockMatrix } from "./reblock/reblock-matrix.js";
export type { CountedReblock, MatrixReblock, PredictedReblock } from "./reblock/result.js";
export type { ReblockOptions, ReblockSettings } from "./reblock/settings.js";
export { runMatrixTask } from "./reblock/tasks.js";
export { SYSTEMDS_RUNTIME } from "./runtime.js";
