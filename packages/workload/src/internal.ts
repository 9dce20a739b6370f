// For the other Plancast packages, which pin this one's exact version. It is no API, and may change in any release.
export { stretchProfile, waves } from "./job-profile.js";
export { scalingOf } from "./scaling.js";
