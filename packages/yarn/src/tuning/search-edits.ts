import type { Property } from "../configuration/property.js";
import type { Verdict } from "./judge.js";
import { type Complaint, type Lever, stepsToTry } from "./levers.js";

/** A lever at one of its steps. */
export interface Move {
  readonly lever: Lever;
  readonly step: number;
}

/** What a search needs to know of the cluster. */
export interface SearchSpace {
  /** `upcoming` lists the edits that will probably be judged next. */
  judge(edits: readonly Property[], upcoming?: readonly (readonly Property[])[]): Verdict;
  leversFor(complaint: Complaint): readonly Lever[];
}

const MAX_ROUNDS = 8;
const COMPLAINTS_HEARD = 4;
/** A move that closes less of the miss than this is noise. */
const LEAST_GAIN = 0.02;

export function editsOf(moves: readonly Move[]): Property[] {
  return moves.flatMap(({ lever, step }) => lever.steps[step] ?? []);
}

/**
 * Searches from `start` for moves under which every limit holds. Each round tries the levers against the main causes
 * of waiting, and keeps the move that helps most. Returns the best moves that it found, which may still miss.
 */
export function searchEdits(space: SearchSpace, start: readonly Move[] = []): readonly Move[] {
  const missOf = (moves: readonly Move[]) => space.judge(editsOf(moves)).miss;
  let moves = start;
  for (let round = 0; round < MAX_ROUNDS && missOf(moves) > 0; round++) {
    const complaints = space.judge(editsOf(moves)).complaints.slice(0, COMPLAINTS_HEARD);
    const levers = complaints.flatMap((complaint) => space.leversFor(complaint));
    const enough = missOf(moves) * (1 - LEAST_GAIN);
    const best =
      findBest(listSingleMoves(moves, levers), space, enough) ?? findBest(listJointMoves(moves, levers), space, enough);
    if (!best) break;
    moves = best;
  }
  return moves;
}

/** The candidate that misses least, and by less than `below`. The first that does not miss at all ends the search. */
function findBest(candidates: readonly Move[][], space: SearchSpace, below: number): Move[] | undefined {
  let best: Move[] | undefined;
  let least = below;
  const edits = candidates.map(editsOf);
  for (const [index, candidate] of candidates.entries()) {
    const { miss } = space.judge(editsOf(candidate), edits.slice(index + 1));
    if (miss < least) [best, least] = [candidate, miss];
    if (least === 0) break;
  }
  return best;
}

const keyCountOf = ({ steps }: Lever) => steps[0]?.length ?? 0;
const withMove = (moves: readonly Move[], move: Move) => [
  ...moves.filter(({ lever }) => lever.name !== move.lever.name),
  move,
];

/** Each lever at its largest, middle and smallest step, with those that edit fewest keys first. Then each move undone. */
function listSingleMoves(moves: readonly Move[], levers: readonly Lever[]): Move[][] {
  const tried = [...levers, ...moves.map(({ lever }) => lever)].sort((a, b) => keyCountOf(a) - keyCountOf(b));
  const added = tried.flatMap((lever) =>
    stepsToTry(lever)
      .reverse()
      .map((step) => withMove(moves, { lever, step })),
  );
  return [...added, ...moves.map((move) => moves.filter((other) => other !== move))];
}

/** Where several limits bind at once, lifting one gains nothing. So the first two, three and four are lifted together. */
function listJointMoves(moves: readonly Move[], levers: readonly Lever[]): Move[][] {
  const distinct = levers.filter((lever, index) => levers.findIndex(({ name }) => name === lever.name) === index);
  return [2, 3, 4].map((count) =>
    distinct
      .slice(0, count)
      .reduce((joint, lever) => withMove(joint, { lever, step: lever.steps.length - 1 }), [...moves]),
  );
}

/** Drops each move that is not needed for `holds` to stay true, those with the most keys first. */
export function dropMoves(moves: readonly Move[], holds: (edits: readonly Property[]) => boolean): readonly Move[] {
  let kept = moves;
  for (const move of moves.toSorted((a, b) => keyCountOf(b.lever) - keyCountOf(a.lever))) {
    const without = kept.filter((other) => other !== move);
    if (holds(editsOf(without))) kept = without;
  }
  return kept;
}

/** Takes each move to the smallest step at which `holds` stays true. */
export function shrinkMoves(moves: readonly Move[], holds: (edits: readonly Property[]) => boolean): readonly Move[] {
  let kept = moves;
  for (const move of moves) {
    const at = (step: number) => kept.map((other) => (other === move ? { ...move, step } : other));
    kept = at(move.lever.steps.findIndex((_, step) => step === move.step || holds(editsOf(at(step)))));
  }
  return kept;
}
