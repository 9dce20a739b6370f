import type { Attempt } from "../manager/state.js";
import type { Wait, WaitCause } from "./account.js";
import type { Diagnoser } from "./diagnose.js";

/** With more than this many waiting, their causes are renewed less often in proportion, which keeps a run linear. */
const ATTEMPTS_PER_REVIEW = 100;

interface Spell {
  wait: Wait | undefined;
  sinceMs: number;
}

/**
 * Times every spell of waiting exactly, and books it to a cause. Causes are found when the clock moves on, since only
 * then is the state one that lasts: at once for an attempt that has begun to wait, and for the others at each review.
 */
export class Waits {
  readonly #diagnoser: Diagnoser;
  readonly #reviewMs: number;
  readonly #onSpell: ((attempt: Attempt, wait: Wait, sinceMs: number, ms: number) => void) | undefined;
  readonly #spells = new Map<Attempt, Spell>();
  /** Those whose cause can change without any event of their own. */
  readonly #active = new Set<Attempt>();
  #undiagnosed: Attempt[] = [];
  #reviewedVersion = -1;
  #nextReviewMs = 0;

  constructor(
    diagnoser: Diagnoser,
    reviewMs: number,
    onSpell?: (attempt: Attempt, wait: Wait, sinceMs: number, ms: number) => void,
  ) {
    this.#diagnoser = diagnoser;
    this.#reviewMs = reviewMs;
    this.#onSpell = onSpell;
  }

  /** With `isNews`, the cause may have changed too. */
  note(attempt: Attempt, nowMs: number, isNews: boolean): void {
    const isWaiting = attempt.unmetAsks > 0;
    if (isWaiting && !isNews && attempt.isWaiting) return;
    attempt.isWaiting = isWaiting;
    const spell = this.#spells.get(attempt);
    if (isWaiting) {
      if (!spell) this.#spells.set(attempt, { wait: undefined, sinceMs: nowMs });
      if (attempt.status === "active") this.#active.add(attempt);
      this.#undiagnosed.push(attempt);
    } else if (spell) {
      this.#book(attempt, spell, nowMs);
      this.#spells.delete(attempt);
      this.#active.delete(attempt);
    }
  }

  /** The state at `nowMs` is final, and lasts until `untilMs`. */
  settle(nowMs: number, untilMs: number, version: number): void {
    if (this.#undiagnosed.length > 0) {
      for (const attempt of this.#undiagnosed) this.#diagnose(attempt, nowMs);
      this.#undiagnosed = [];
    }
    if (untilMs <= this.#nextReviewMs || (version === this.#reviewedVersion && untilMs - nowMs <= this.#reviewMs))
      return;
    for (const attempt of this.#active) this.#diagnose(attempt, nowMs);
    this.#reviewedVersion = version;
    this.#nextReviewMs = nowMs + this.#reviewMs * Math.ceil(this.#active.size / ATTEMPTS_PER_REVIEW);
  }

  /** Ends all spells, and returns who was still waiting, and for what. */
  close(nowMs: number): Map<Attempt, WaitCause> {
    for (const [attempt, spell] of this.#spells) this.#book(attempt, spell, nowMs);
    return new Map([...this.#spells.keys()].map((attempt) => [attempt, this.#diagnoser.causeOf(attempt)]));
  }

  #diagnose(attempt: Attempt, nowMs: number): void {
    const spell = this.#spells.get(attempt);
    if (!spell) return;
    const cause = this.#diagnoser.causeOf(attempt);
    const { waits, startedMs } = attempt.account;
    const phase = startedMs === undefined ? "start" : "running";
    const isSame = (wait: Wait) =>
      wait.reason === cause.reason &&
      wait.phase === phase &&
      wait.queue === cause.queue &&
      wait.setting === cause.setting &&
      wait.partition === cause.partition;
    if (spell.wait && isSame(spell.wait)) return;
    this.#book(attempt, spell, nowMs);
    const known = waits.find(isSame);
    spell.wait = known ?? { ...cause, phase, ms: 0 };
    if (!known) waits.push(spell.wait);
  }

  #book(attempt: Attempt, spell: Spell, nowMs: number): void {
    const { wait, sinceMs } = spell;
    spell.sinceMs = nowMs;
    if (!wait || nowMs <= sinceMs) return;
    wait.ms += nowMs - sinceMs;
    this.#onSpell?.(attempt, wait, sinceMs, nowMs - sinceMs);
  }
}
