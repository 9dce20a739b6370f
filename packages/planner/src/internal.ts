// For the other Plancast packages, which pin this one's exact version. It is no API, and may change in any release.
export { detectMode, modeFor } from "./detect-mode.js";
export { liftUnsizedBlocks } from "./lift-plan.js";
