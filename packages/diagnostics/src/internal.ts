// For the other Plancast packages, which pin this one's exact version. It is no API, and may change in any release.
export { closestName } from "./closest-name.js";
export { formatExcerpt } from "./diagnostic.js";
export { positionsIn } from "./positions.js";
export { shellWord } from "./shell-word.js";
export { requireLength, withinStack } from "./source.js";
export { validate } from "./validate.js";
