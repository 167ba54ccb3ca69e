import { crc32 } from 'node:zlib';
import type { Label } from '../classifier.ts';
import { pack, unpack } from './packing.ts';

/** Just above the learners' own boundary, and just below the score of spam that they know well. */
const LOWEST = 0.08;
const HIGHEST = 1.5;

/** What a good message adds to experience. Mail from a known source says little about the unfamiliar. */
const WORTH = { newSource: 1, knownSource: 0.04, noSource: 0.25 };
/** Good mail that came before any spam never tested the model. */
const UNTESTED_WORTH = 1 / 6;
const SOURCE_BITS = 1 << 16;

/** Each term is `rise` at first and half of that at `half`. */
const FEW_SPAM = { rise: 0.15, half: 10 };
const LITTLE_EXPERIENCE = { rise: 2, half: 5 };
const OUTNUMBERED = { rise: 3, half: 30 };
/** Online learners lean to the label that they saw most of lately. */
const LEAN = { rise: 1.13, mostShare: 0.35, lessons: 200 };
/** A run of spam lessons leaves a model that no good mail has tested. Each good lesson keeps this much of the run. */
const RUN = { rise: 0.7, half: 40, kept: 0.7 };
/** A quartile, unlike a maximum, is not moved by a few spam among the good mail. */
const STRANGERS = { kept: 100, quantile: 0.75, clearance: 0.7 };

interface Tally {
  spam: number;
  lessons: number;
  /** The share of spam among recent lessons. */
  share: number;
  run: number;
  /** How much varied good mail the model has met. */
  experience: number;
  /** The latest scores of good mail from new sources, each from before it was learnt. */
  strangers: number[];
}

export type SavedCut = Tally & { sources: string };

/** The score above which mail is spam. It starts strict and relaxes with evidence: see docs/classifier.md. */
export class Cut {
  readonly #tally: Tally = { spam: 0, lessons: 0, share: 0, run: 0, experience: 0, strangers: [] };
  readonly #sources = new Uint8Array(SOURCE_BITS / 8);
  #value: number | undefined;

  constructor(saved?: SavedCut) {
    if (!saved) return;
    const { sources, ...tally } = saved;
    unpack(sources, this.#sources);
    this.#tally = structuredClone(tally);
  }

  get value(): number {
    this.#value ??= Math.max(this.#byEvidence(), this.#byStrangers());
    return this.#value;
  }

  /** `score` is what the message got before it was learnt. Says whether it is good mail from a known source. */
  note(label: Label, source: string, score: number): boolean {
    const tally = this.#tally;
    const spam = Number(label === 'spam');
    this.#value = undefined;
    tally.spam += spam;
    tally.share += (spam - tally.share) / Math.min(++tally.lessons, LEAN.lessons);
    tally.run = spam ? tally.run + 1 : tally.run * RUN.kept;
    if (spam) return false;

    const kind = this.#meet(source);
    tally.experience += WORTH[kind] * (tally.spam > 0 ? 1 : UNTESTED_WORTH);
    if (kind === 'knownSource') return true;
    if (tally.spam > 0 && tally.strangers.push(score) > STRANGERS.kept) tally.strangers.shift();
    return false;
  }

  save(): SavedCut {
    return { ...structuredClone(this.#tally), sources: pack(this.#sources) };
  }

  #meet(source: string): keyof typeof WORTH {
    if (!source) return 'noSource';
    const bit = crc32(source) % SOURCE_BITS;
    const before = this.#sources[bit >> 3] as number;
    this.#sources[bit >> 3] = before | (1 << (bit & 7));
    return before === this.#sources[bit >> 3] ? 'knownSource' : 'newSource';
  }

  #byEvidence(): number {
    const { spam, share, run, experience } = this.#tally;
    const fading = ({ rise, half }: typeof FEW_SPAM, evidence: number) => rise / (1 + (evidence / half) ** 2);
    const rise =
      fading(FEW_SPAM, spam) +
      fading(LITTLE_EXPERIENCE, experience) +
      fading(OUTNUMBERED, experience) * Math.max(0, share - 0.5) +
      (RUN.rise - fading(RUN, run)) +
      LEAN.rise * Math.min(share, LEAN.mostShare);
    return Math.min(HIGHEST, LOWEST + rise);
  }

  #byStrangers(): number {
    const scores = Float64Array.from(this.#tally.strangers).sort();
    return (scores[Math.floor(STRANGERS.quantile * (scores.length - 1))] ?? -1) + STRANGERS.clearance;
  }
}
