/** The cut of an account that has met much varied good mail. */
const LOWEST_CUT = 0.45;
/** Unfamiliar good mail is what gets junked. The cut starts higher by `rise`, and by half that at `half` senders. */
const INEXPERIENCE = { rise: 0.6, half: 6 };
/** What a further good message from a sender adds to experience. */
const FAMILIAR_WORTH = 0.1;
/** A quartile, unlike a maximum, is not moved by a few spam among the good mail. */
const STRANGERS = { kept: 100, quantile: 0.75, clearance: 0.7 };
/** With this many spam lessons, a text's score counts half. */
const HALF_TRUST = 4;

const TESTED = { half: 10, untested: 0.15 };

export interface SavedCalibration {
  spam: number;
  /** How much varied good mail has been learnt, in senders. */
  experience: number;
  /** The same, but good mail counts little if no spam had been learnt before it. */
  tested: number;
  /** The latest good mail from new senders, as it scored before it was learnt: its text alone, and in all. */
  strangers: { text: number; score: number }[];
}

function upperQuartile(values: number[]): number | undefined {
  return Float64Array.from(values).sort()[Math.floor(STRANGERS.quantile * (values.length - 1))];
}

/** Sets the scale of scores and the cut by good mail from senders that the model had not seen. */
export class Calibration {
  readonly #seen: SavedCalibration;
  #quartiles: { text: number; score: number } | undefined;

  constructor(saved?: SavedCalibration) {
    this.#seen = structuredClone(saved) ?? { spam: 0, experience: 0, tested: 0, strangers: [] };
  }

  /** The score above which a stranger's mail is spam. */
  get cut(): number {
    const inexperience = INEXPERIENCE.rise / (1 + (this.#seen.experience / INEXPERIENCE.half) ** 2);
    return Math.max(LOWEST_CUT + inexperience, this.#usual().score + STRANGERS.clearance);
  }

  /**
   * A learner that has seen little spam takes any common word for a good sign. Until it has seen more, a text can
   * only tell how much more familiar it is than a stranger's usually is.
   */
  scaled(text: number): number {
    const trust = this.#seen.spam / (this.#seen.spam + HALF_TRUST);
    const scaled = trust * text + (1 - trust) * Math.min(0, text - Math.min(0, this.#usual().text));
    return scaled > 0 ? scaled * (this.#seen.tested / (this.#seen.tested + TESTED.half)) : scaled;
  }

  noteSpam(): void {
    this.#seen.spam++;
  }

  noteFamiliar(): void {
    this.#seen.experience += FAMILIAR_WORTH;
    this.#seen.tested += FAMILIAR_WORTH * (this.#seen.spam > 0 ? 1 : TESTED.untested);
  }

  /** `text` is not scaled, and `score` is all that the message got. */
  noteStranger(text: number, score: number): void {
    this.#seen.experience++;
    this.#seen.tested += this.#seen.spam > 0 ? 1 : TESTED.untested;
    if (this.#seen.strangers.push({ text, score }) > STRANGERS.kept) this.#seen.strangers.shift();
    this.#quartiles = undefined;
  }

  save(): SavedCalibration {
    return structuredClone(this.#seen);
  }

  #usual(): { text: number; score: number } {
    const { strangers } = this.#seen;
    this.#quartiles ??= {
      text: upperQuartile(strangers.map(({ text }) => text)) ?? 0,
      score: upperQuartile(strangers.map(({ score }) => score)) ?? -1,
    };
    return this.#quartiles;
  }
}
