export type { Cell, Cells, MatrixBlock, SpillFile } from "./data.js";
export { type MapFigures, type ReblockFigures, roundFigures } from "./figures.js";
export { BlockGrid, type BlockSize, type MatrixShape } from "./grid.js";
export { ENGINES, type Engine, type ReblockJob, type ResolvedReblock, resolveReblock } from "./job.js";
export { CELL_ORDERS, type CellOrder } from "./predict/mappers.js";
export { type PredictedJob, predictReblock } from "./predict/predict.js";
export type { DensityMap } from "./run/density-map.js";
export { DUPLICATE_POLICIES, DuplicateCellError, type DuplicatePolicy } from "./run/duplicates.js";
export type { Transform } from "./run/input.js";
export { type CellPlacement, type PlacedCells, placeCells } from "./run/placement.js";
export { MAX_INDEX, Reblocker, type ReblockerOptions } from "./run/reblocker.js";
export type { MapperCount, ReblockCount } from "./run/tally.js";
export { type ReblockTask, runReblockTask } from "./run/tasks.js";
export { countMappers, HDFS_SPLIT_BYTES } from "./splits.js";
export {
  type MeasureJobs,
  measureSweep,
  predictSweep,
  type Recommendation,
  type Sweep,
  type SweepPoint,
  type SweepSizes,
} from "./sweep.js";
