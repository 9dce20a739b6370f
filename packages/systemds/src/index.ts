export type { DmlCall, DmlFunction, DmlInput, DmlValue } from "./dml/definition.js";
export type { ReadScriptFile, ScriptLibrary } from "./dml/files.js";
export { scriptsInJar } from "./dml/jar.js";
export { checkDmlSyntax, type ReadDmlOptions, readDml, type ScriptPlan } from "./dml/read-dml.js";
export { isDml } from "./dml/recognize.js";
export { type ExplainedPlan, type ReadExplainOptions, readExplain } from "./explain/read-explain.js";
export { readStatistics } from "./explain/statistics.js";
export { calibrationKit, type KitTarget } from "./kit/kit.js";
export { writeBinaryBlocks } from "./matrix/binary/write.js";
export type { MatrixFile } from "./matrix/bytes.js";
export type { Findings, MatrixReader, MatrixSink, ReadOptions } from "./matrix/matrix-reader.js";
export {
  FORMAT_NAMES,
  MATRIX_FORMATS,
  type MatrixFormat,
  type MatrixMetadata,
  readMetadata,
  writeMetadata,
} from "./matrix/metadata.js";
export { openMatrix } from "./matrix/open-matrix.js";
export type { CellBatch } from "./matrix/text/cell-writer.js";
export type { MatrixHints } from "./matrix/text/layout.js";
export type { Backend, InstructionText, OpcodeDefinition, Reading } from "./opcodes/definition.js";
export { OpcodeTable } from "./opcodes/table.js";
