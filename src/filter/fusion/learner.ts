import type { Label } from '../classifier.ts';
import { pack, unpack } from '../packing.ts';
import { SLOTS } from './features.ts';

// A cell holds all that is known of a feature, so that judging reads memory once for each:
// its weight (16 bits, signed), and how many counted ham (8 bits) and spam (8 bits) had it.
const WEIGHT_UNIT = 4096;
const MAX_WEIGHT = 0x7fff;
const MAX_COUNT = 0xff;
const ONE: Record<Label, number> = { spam: 1, ham: 0x100 };

/** Imagined messages that have every feature, shared between the labels as the real ones are. */
const SMOOTHING = 0.7;
const IMAGINED_MESSAGES = 0.3;
/** The score of a unanimous vote, and the doubt that it starts with and gains with each feature. */
const VOTE = { score: 1.5, doubt: 25, doubtPerFeature: 0.15 };
/** What a feature that leans neither way is worth to the weights. */
const MIN_VALUE = 0.4;
/** Keeps the weights of a few features from deciding much. */
const MIN_SQUARES = 10;

/** Until a label has this many, even a message that is known well is counted. */
const ALWAYS_COUNTED = 30;

const SIGN: Record<Label, number> = { spam: 1, ham: -1 };
/** How far from zero a lesson's score is brought. Good mail is kept further off. */
const MARGIN: Record<Label, number> = { spam: 1.1, ham: 1.3 };
const WELL_PAST = 0.45;
const FAR_WRONG = -0.5;

/** The change that takes a score to its label's margin, or as near as `reach` allows. */
function stepOf(score: number, label: Label, reach: number): number {
  return SIGN[label] * Math.max(0, Math.min(reach, MARGIN[label] - SIGN[label] * score));
}

/** Such a message teaches nothing, so that a busy list cannot outvote all other mail. */
export function knownWell(score: number, label: Label): boolean {
  return SIGN[label] * score >= MARGIN[label] + WELL_PAST;
}

/** Such a message may have the wrong label. */
export function contradicts(score: number, label: Label): boolean {
  return SIGN[label] * score < FAR_WRONG;
}

export interface SavedLearner {
  ham: number;
  spam: number;
  cells: string;
}

/**
 * Scores one view: a naive Bayes vote, which is good from the first lessons, plus passive-aggressive weights that
 * learn what the vote gets wrong. A feature's value to the weights is the size of its log ratio.
 */
export class Learner {
  readonly #cells = new Int32Array(SLOTS);
  readonly #counted = { ham: 0, spam: 0 };
  /** By count, the two sides of a feature's log ratio. */
  readonly #logs = { ham: new Float64Array(MAX_COUNT), spam: new Float64Array(MAX_COUNT) };
  /** What the last `score` divided its two sums by. */
  #length = 1;
  #turnout = 1;
  /** A lesson is often scored just before it is learnt. */
  #last: { slots: Int32Array; score: number } | undefined;

  constructor(saved?: SavedLearner) {
    if (saved) {
      unpack(saved.cells, this.#cells);
      this.#counted = { ham: saved.ham, spam: saved.spam };
    }
    this.#fillLogs();
  }

  score(slots: Int32Array): number {
    if (this.#last?.slots === slots) return this.#last.score;
    const cells = this.#cells;
    const { ham, spam } = this.#logs;
    let votes = 0;
    let turnout = VOTE.doubt + VOTE.doubtPerFeature * slots.length;
    let weighted = 0;
    let squares = MIN_SQUARES;
    for (let index = 0; index < slots.length; index++) {
      const cell = cells[slots[index] as number] as number;
      const ratio = ratioOf(cell, spam, ham);
      const value = Math.abs(ratio) + MIN_VALUE;
      votes += ratio;
      turnout += Math.abs(ratio);
      weighted += (cell >> 16) * value;
      squares += value * value;
    }
    this.#length = Math.sqrt(squares);
    this.#turnout = turnout;
    this.#last = { slots, score: this.#scoreOf(votes, weighted) };
    return this.#last.score;
  }

  /** What each feature adds to the score, times `say`. */
  shares(slots: Int32Array, say: number): Map<number, number> {
    this.score(slots);
    const shareOf = (cell: number): number => {
      const ratio = ratioOf(cell, this.#logs.spam, this.#logs.ham);
      return this.#scoreOf(ratio, (cell >> 16) * (Math.abs(ratio) + MIN_VALUE));
    };
    return new Map(Array.from(slots, (slot) => [slot, say * shareOf(this.#cells[slot] as number)]));
  }

  /** Moves the score of `slots` towards the label's margin by at most `reach`, and gives what it was before. */
  learn(slots: Int32Array, label: Label, reach: number): number {
    const score = this.score(slots);
    if (slots.length > 0 && !(knownWell(score, label) && this.#counted[label] >= ALWAYS_COUNTED)) {
      this.#update(slots, stepOf(score, label, reach), ONE[label]);
      this.#counted[label]++;
      this.#fillLogs();
    }
    return score;
  }

  /** Like `learn`, for a message that was learnt before and must not count twice. */
  rehearse(slots: Int32Array, label: Label, reach: number): void {
    const step = stepOf(this.score(slots), label, reach);
    if (step !== 0) this.#update(slots, step, 0);
  }

  save(): SavedLearner {
    return { ...this.#counted, cells: pack(this.#cells) };
  }

  /** Follows a `score` of the same slots, and changes it by about `step`. */
  #update(slots: Int32Array, step: number, one: number): void {
    const cells = this.#cells;
    const { ham, spam } = this.#logs;
    this.#last = undefined;
    const rate = (step * WEIGHT_UNIT) / this.#length;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] as number;
      const cell = cells[slot] as number;
      const weight = (cell >> 16) + Math.floor(rate * (Math.abs(ratioOf(cell, spam, ham)) + MIN_VALUE) + 0.5);
      let counts = (cell & 0xffff) + one;
      // Halving both keeps their ratio, however long the stream.
      if ((counts & MAX_COUNT) === MAX_COUNT || counts >> 8 === MAX_COUNT) counts = (counts >> 1) & 0x7f7f;
      cells[slot] = (Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, weight)) << 16) | counts;
    }
  }

  #scoreOf(votes: number, weighted: number): number {
    return (VOTE.score * votes) / this.#turnout + weighted / WEIGHT_UNIT / this.#length;
  }

  #fillLogs(): void {
    const all = this.#counted.ham + this.#counted.spam + 2 * IMAGINED_MESSAGES;
    for (const label of ['ham', 'spam'] as const) {
      const smoothing = (SMOOTHING * (this.#counted[label] + IMAGINED_MESSAGES)) / all;
      const logs = this.#logs[label];
      for (let count = 1; count < MAX_COUNT; count++) logs[count] = Math.log(1 + count / smoothing);
    }
  }
}

function ratioOf(cell: number, spam: Float64Array, ham: Float64Array): number {
  return (spam[cell & MAX_COUNT] as number) - (ham[(cell >> 8) & MAX_COUNT] as number);
}
