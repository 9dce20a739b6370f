export { bestOf, CHANGES, nearestTo, type Retrial, type RunnerUp, retrial, runnersUpOf } from "./alternatives.js";
export { DEFAULT_TIME_WEIGHT, type Goal, qualifies, scoreOf } from "./goal.js";
export { type Candidate, type Offer, offerOf } from "./offer.js";
export { estimateOn, type PlanJob, secondsOn } from "./plan-job.js";
export { PrunedSearcher } from "./pruned-searcher.js";
export { ExhaustiveSearcher, type Searcher } from "./searcher.js";
export { type Slowdown, slowdownOf } from "./slowdown.js";
export { countCandidates, type Space } from "./space.js";
export { Standings } from "./standings.js";
