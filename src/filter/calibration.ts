import type { Label } from './classifier.ts';

const LOWEST_CUT = 0.1;
/** A learner leans to the label that it saw most of lately: fully to spam once that is `fullShare` of the lessons. */
const LEAN = { rise: 0.48, fullShare: 0.4, lessons: 200 };
/** What the cut is raised by while the signals judge alone. It falls to a half with `half` spam lessons. */
const NO_SPAM = { rise: 0.15, half: 1 };
/** A quartile, unlike a maximum, is not moved by a few spam among the good mail. */
const STRANGERS = { kept: 100, quantile: 0.75, clearance: 0.5 };
/** The score of a text counts half with this many spam lessons, and what it says of good mail with this many senders. */
const HALF_TRUST = { spam: 5, senders: 4 };
/** What a good lesson adds to experience if its sender is familiar, and if no spam was there to test it against. */
const EXPERIENCE = { familiar: 0.15, untested: 0.02, half: 4 };
/** A text that scores far above this is spam even to an inexperienced model. */
const MOST_UNPROVEN = 1.2;

interface Scores {
  text: number;
  score: number;
}

export interface SavedCalibration {
  lessons: number;
  spam: number;
  /** Of spam among the recent lessons. */
  share: number;
  /** How much varied good mail has been learnt, in senders: in all, and since there was spam to tell it from. */
  senders: number;
  tested: number;
  /** Of `tested`, what came from outside any group. */
  testedAlone: number;
  /** The latest good mail from new senders, as it scored before it was learnt: its text alone, and in all. */
  strangers: Scores[];
}

function upperQuartile(values: number[]): number | undefined {
  return Float64Array.from(values).sort()[Math.floor(STRANGERS.quantile * (values.length - 1))];
}

/** Sets the scale of scores and the cut by good mail from senders that the model had not seen. */
export class Calibration {
  readonly #seen: SavedCalibration;
  #quartiles: Scores | undefined;

  constructor(saved?: SavedCalibration) {
    this.#seen = structuredClone(saved) ?? {
      lessons: 0,
      spam: 0,
      share: 0,
      senders: 0,
      tested: 0,
      testedAlone: 0,
      strangers: [],
    };
  }

  /** The score above which a stranger's mail is spam, given the two parts of its score. */
  cutFor(text: number, signals: number, inGroup: boolean): number {
    const { spam, share } = this.#seen;
    // A group's members all write of the same things, so they show nothing of what others write.
    const tested = inGroup ? this.#seen.tested : this.#seen.testedAlone;
    const lean = Math.min(1, share / LEAN.fullShare);
    // Signals do not lean as the text does, so they must clear the full rise in any case.
    const rise = lean * LEAN.rise + (1 - lean) * Math.min(Math.max(0, signals), LEAN.rise);
    const byLessons = LOWEST_CUT + rise + NO_SPAM.rise / (1 + spam / NO_SPAM.half);
    // Unfamiliar good mail is what gets junked, and a model that has met little of it accuses it most.
    const unproven = Math.min(Math.max(0, text), MOST_UNPROVEN) * (EXPERIENCE.half / (tested + EXPERIENCE.half));
    return Math.max(byLessons, this.#usual().score + STRANGERS.clearance) + unproven;
  }

  /**
   * A learner that has seen little spam takes any common word for a good sign. Until it has seen more, a text can
   * only tell how much more familiar it is than a stranger's usually is.
   */
  scaled(text: number): number {
    const { spam, senders } = this.#seen;
    const trust = spam / (spam + HALF_TRUST.spam);
    const familiarity =
      Math.min(0, text - Math.min(0, this.#usual().text)) * (senders / (senders + HALF_TRUST.senders));
    return trust * text + (1 - trust) * familiarity;
  }

  /** For good mail from a new sender, `stranger` has the score of its text, not scaled, and all that it got. */
  note(label: Label, inGroup: boolean, stranger?: Scores): void {
    const seen = this.#seen;
    const spam = Number(label === 'spam');
    seen.spam += spam;
    seen.share += (spam - seen.share) / Math.min(++seen.lessons, LEAN.lessons);
    if (spam) return;
    const worth = stranger ? 1 : EXPERIENCE.familiar;
    seen.senders += worth;
    const tested = worth * (seen.spam > 0 ? 1 : EXPERIENCE.untested);
    seen.tested += tested;
    if (!inGroup) seen.testedAlone += tested;
    if (!stranger) return;
    if (seen.strangers.push(stranger) > STRANGERS.kept) seen.strangers.shift();
    this.#quartiles = undefined;
  }

  save(): SavedCalibration {
    return structuredClone(this.#seen);
  }

  #usual(): Scores {
    const { strangers } = this.#seen;
    this.#quartiles ??= {
      text: upperQuartile(strangers.map(({ text }) => text)) ?? 0,
      score: upperQuartile(strangers.map(({ score }) => score)) ?? -1,
    };
    return this.#quartiles;
  }
}
