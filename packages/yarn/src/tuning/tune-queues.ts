import type { ApplicationAccount } from "@plancast/simulator";
import type { Property } from "../configuration/property.js";
import type { NodeEntry } from "../nodes/node-list.js";
import type { LoadedScheduler } from "../queues/load-scheduler.js";
import { requireFaithfulReplay } from "./faithful-replay.js";
import { checkGoals } from "./goals.js";
import { findLevers } from "./levers.js";
import { readPins } from "./pins.js";
import { type Proposal, UNCHANGED } from "./proposal.js";
import { bisect, findUsualNode } from "./resize-nodes.js";
import { dropMoves, editsOf, type Move, type SearchSpace, searchEdits, shrinkMoves } from "./search-edits.js";
import { partitionOf, type Sample, Trials, type TuningQuestion } from "./trials.js";

/** The answer of `tuneQueues`. */
export interface Tuning {
  /** `already` and `edits` need no more nodes. With `unreachable`, the edits are those that came nearest. */
  readonly outcome: "already" | "edits" | "nodes" | "unreachable";
  readonly edits: readonly Property[];
  /** The configuration with the edits, on the nodes as they are. */
  readonly loaded: LoadedScheduler;
  /** The kind of node that `addedNodes` and `spareNodes` count. */
  readonly usualNode?: NodeEntry;
  readonly addedNodes: number;
  /** If the goals are met already, the most nodes that can go. */
  readonly spareNodes?: number;
  /** The run on the first seed, without the changes and with them. */
  readonly before: readonly ApplicationAccount[];
  readonly after: readonly ApplicationAccount[];
  /** If nodes are needed: the run with the edits that came nearest without them. */
  readonly withoutNodes?: readonly ApplicationAccount[];
  /** For recurring jobs, the runs with the changes on seeds that they were not chosen on. */
  readonly confirmation?: {
    readonly seeds: readonly number[];
    readonly accounts: readonly ApplicationAccount[];
    readonly holds: boolean;
  };
  readonly simulations: number;
}

const SEEDS_PER_CONFIRMATION = 3;
/** An answer that fails on new seeds is chosen again on those too, up to this many times in all. */
const MAX_ATTEMPTS = 3;
/** The most nodes to add, as a multiple of those that there are. */
const MAX_GROWTH = 8;

/**
 * Searches for few and small edits under which a workload meets its goals, and no other queue gets worse than the
 * tolerance. If it finds none, it searches for the fewest nodes to add. It is a heuristic, so better edits may exist.
 */
export function tuneQueues(question: TuningQuestion): Tuning {
  const { workload, loaded, goals } = question;
  const isPinned = readPins(question);
  const trials = new Trials(question);
  const usualNode = findUsualNode(question.nodeList, partitionOf(question));
  const seed = workload.seed === undefined ? undefined : (question.seed ?? workload.seed);
  const before = trials.baselineOn([seed]).accounts;
  requireFaithfulReplay(goals, workload, loaded.tree, before);
  checkGoals(goals, before);

  const samples: Sample[] = [[seed]];
  const spaceWith = (addedNodes: number): SearchSpace => ({
    judge: (edits, upcoming = []) =>
      trials.judge(
        { edits, addedNodes },
        samples,
        upcoming.map((edits) => ({ edits, addedNodes })),
      ),
    leversFor: (complaint) => findLevers(loaded, complaint).filter(({ steps }) => !steps.flat().some(isPinned)),
  });
  const nodeCount = usualNode?.count ?? 0;
  let choice: Choice = { moves: [], addedNodes: 0, isMet: false };
  let seeds: number[] = [];
  const proposalOf = ({ moves, addedNodes }: Choice): Proposal => ({ edits: editsOf(moves), addedNodes });
  const holds = (proposal: Proposal, on: readonly Sample[]) => trials.judge(proposal, on).miss === 0;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    if (seeds.length > 0) samples.push(seeds);
    const found = choose(spaceWith, MAX_GROWTH * nodeCount);
    choice = found;
    const first = (seed ?? 0) + 1 + attempt * SEEDS_PER_CONFIRMATION;
    seeds =
      seed === undefined || !choice.isMet
        ? []
        : Array.from({ length: SEEDS_PER_CONFIRMATION }, (_, index) => first + index);
    if (!found.isMet) break;
    const stillHolds = (edits: readonly Property[]) => holds({ edits, addedNodes: found.addedNodes }, samples);
    // The smallest values have no margin. If they fail on the new seeds, the values that the search found are kept.
    const confirmed = [{ ...found, moves: shrinkMoves(found.moves, stillHolds) }, found].find(
      (candidate) => seeds.length === 0 || holds(proposalOf(candidate), [seeds]),
    );
    choice = confirmed ?? found;
    if (confirmed) break;
  }

  const proposal = proposalOf(choice);
  const { edits, addedNodes } = proposal;
  const outcome = !choice.isMet ? "unreachable" : addedNodes > 0 ? "nodes" : edits.length > 0 ? "edits" : "already";
  const isTooFew = (removed: number) =>
    !holds({ ...UNCHANGED, addedNodes: -removed }, seeds.length > 0 ? [...samples, seeds] : samples);
  const changed = trials.load(proposal);
  return {
    outcome,
    edits,
    loaded: trials.load({ edits, addedNodes: 0 }),
    usualNode,
    addedNodes,
    spareNodes: outcome === "already" ? bisect(0, Math.max(1, nodeCount), isTooFew) - 1 : undefined,
    before,
    after: outcome === "already" ? before : trials.run(changed, [seed]),
    withoutNodes: choice.nearest && trials.run(trials.load(proposalOf(choice.nearest)), [seed]),
    confirmation:
      seeds.length > 0 ? { seeds, accounts: trials.run(changed, seeds), holds: holds(proposal, [seeds]) } : undefined,
    simulations: trials.count,
  };
}

interface Choice {
  readonly moves: readonly Move[];
  readonly addedNodes: number;
  readonly isMet: boolean;
  /** If nodes are added, the best that was found without them. */
  readonly nearest?: Choice;
}

/** Edits alone if they will do. Otherwise the nodes are doubled until some edits will, and then bisected. */
function choose(spaceWith: (addedNodes: number) => SearchSpace, mostNodes: number): Choice {
  const searchWith = (addedNodes: number, from: readonly Move[]): Choice => {
    const space = spaceWith(addedNodes);
    const holds = (edits: readonly Property[]) => space.judge(edits).miss === 0;
    const moves = searchEdits(space, from);
    const isMet = holds(editsOf(moves));
    return { moves: isMet ? dropMoves(moves, holds) : moves, addedNodes, isMet };
  };
  const nearest = searchWith(0, []);
  let choice = nearest;
  let tooFew = 0;
  while (!choice.isMet && choice.addedNodes < mostNodes) {
    tooFew = choice.addedNodes;
    choice = searchWith(Math.min(mostNodes, Math.max(2 * tooFew, Math.ceil(mostNodes / MAX_GROWTH / 4))), choice.moves);
  }
  if (!choice.isMet) return nearest;
  const willDo = (addedNodes: number) => {
    const fewer = searchWith(addedNodes, choice.moves);
    if (fewer.isMet) choice = fewer;
    return fewer.isMet;
  };
  bisect(tooFew, choice.addedNodes, willDo);
  // The edits that work on more nodes are a new start, from which a count that failed before may succeed.
  while (choice.addedNodes > 0 && willDo(choice.addedNodes - 1));
  return choice.addedNodes > 0 ? { ...choice, nearest } : choice;
}
