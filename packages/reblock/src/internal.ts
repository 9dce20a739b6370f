// For the other Plancast packages, which pin this one's exact version. It is no API, and may change in any release.
export { Grid } from "./grid.js";
export { ENGINES, JobRules } from "./job.js";
export { CELL_ORDERS } from "./predict/mappers.js";
export { DUPLICATE_POLICIES, DuplicateCellError } from "./run/duplicates.js";
export { MAX_INDEX } from "./run/reblocker.js";
export { recommend, type SweepPoint, sweepSizes } from "./sweep.js";
