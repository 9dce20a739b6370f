// For the other Plancast packages, which pin this one's exact version. It is no API, and may change in any release.
export { quotasOf } from "./capacity/configured.js";
export { withBuiltins } from "./extensions.js";
export { amLimit, createUserLimit, growthLimit, type UserLimit, userAmLimit, userCap } from "./limits.js";
export { compareRanks } from "./ordering/policy.js";
export { groupNodes } from "./packing.js";
export { canAccess, lineageOf } from "./queue.js";
export { inRefreshOrder } from "./refresh.js";
