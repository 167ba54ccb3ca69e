import { crc32 } from 'node:zlib';
import { Authors, type SavedAuthors } from '../../filter/authors.ts';
import { Calibration, type SavedCalibration } from '../../filter/calibration.ts';
import type { Classifier, ClassifierFactory, Label } from '../../filter/classifier.ts';
import { type Original, Originals } from '../../filter/near-copies.ts';
import { type SavedSignalWeights, SignalWeights } from '../../filter/signal-weights.ts';
import type { Excerpt } from '../../mail/excerpt.ts';
import type { Grade } from '../../store/lessons.ts';
import { authorOf, type Facts, factsOf } from './facts.ts';
import { isSignedByWellKnown, type Sighting, sightingsOf } from './sightings.ts';
import { SIGNALS } from './signals.ts';
import { type Assessment, type Reason, SIGNAL_WEIGHT, sumOf } from './verdict.ts';
import { sketchOf } from './views.ts';

export interface LabelledExcerpt {
  excerpt: Excerpt;
  label: Label;
  /** The owner corrected the filter, rather than let something stand. */
  strong: boolean;
  /** How sure the label is. Without one, a strong lesson is `said` and any other `seen`. */
  grade?: Grade;
  /** It is a lesson of another account. */
  shared?: boolean;
  /** Rises with each lesson. It tells which of two corrections is the later, in whatever order they are learnt. */
  sequence?: number;
}

/** How far a lesson may move the classifier. */
const WORTH = { said: 1, seen: 1, inferred: 0.5, shared: 0.7 };
/** Spam that scores under `score` is just like good mail, and may be. Learnt in full, it would take its like along. */
const LIKE_GOOD_MAIL = { score: -0.8, said: 0.8, seen: 0.25, inferred: 0.25 };
/** The first spam from a well-known firm is mostly the form of all its mail, its receipts too. */
const WELL_KNOWN_WORTH = 0.3;
/** What a sender's further messages count for in the weights of the signals. */
const FAMILIAR_WORTH = 0.1;
/** Where mail has no sender, one message in this many is taken for a stranger's. */
const UNNAMED_TURN = 4;
/** Puts another account's corrections below all of the owner's own. */
const SHARED_RANK = -(2 ** 50);
/** What one step of caution adds to the cut. */
const CAUTION_STEP = 0.3;

export interface TextClassifier extends ClassifierFactory<Excerpt> {
  /** A classifier from the papers keeps its own score and cut. This is the score with which it is sure. */
  unit?: number;
}

export interface SavedScorer {
  learnt: Record<Label, number>;
  classifier: unknown;
  signalWeights: SavedSignalWeights;
  calibration: SavedCalibration;
  originals: Original[];
  authors: SavedAuthors;
}

/** A list's lessons are counted as an author's are. */
const listOf = ({ source }: Excerpt): string => `list ${source}`;

/** All that is learnt from lessons. The same lessons in the same order give the same model. */
export class Scorer {
  readonly learnt: Record<Label, number>;
  readonly classifier: Classifier<Excerpt>;
  readonly #unit: number | undefined;
  readonly #signalWeights: SignalWeights;
  readonly #calibration: Calibration;
  readonly #originals: Originals;
  readonly #authors: Authors;

  constructor(factory: TextClassifier, saved?: SavedScorer) {
    this.learnt = { ham: 0, spam: 0, ...saved?.learnt };
    this.classifier = factory.create(saved?.classifier);
    this.#unit = factory.unit;
    this.#signalWeights = new SignalWeights(
      SIGNALS.map(({ weight }) => weight),
      saved?.signalWeights,
    );
    this.#calibration = new Calibration(saved?.calibration);
    this.#originals = new Originals(saved?.originals);
    this.#authors = new Authors(saved?.authors);
  }

  /** `caution` is in steps. The signals come without their sentences, which a sweep never shows. */
  assess(excerpt: Excerpt, caution: number): Assessment {
    const own = this.classifier.judge(excerpt, caution);
    const text = this.#scaled(own.score);
    const facts = factsOf(excerpt);
    const author = authorOf(facts);
    const signals = this.#weighed(sightingsOf(facts), this.#authors.habitsOf(author));
    const inKnownList = facts.listed && this.#authors.lessons(listOf(excerpt), 'ham') > 0;
    const original = this.#unit || this.#originals.empty ? undefined : this.#originals.find(sketchOf(excerpt));
    return {
      text,
      cut: this.#calibration.cutFor(text, SIGNAL_WEIGHT * sumOf(signals), inKnownList),
      caution: caution * CAUTION_STEP,
      signals,
      stranger: this.#authors.lessons(author, 'ham') === 0,
      copyOf: original && {
        label: original.label,
        sameSender: excerpt.sender !== '' && original.source === crc32(excerpt.sender),
      },
      own: this.#unit ? own : undefined,
    };
  }

  learn(lesson: LabelledExcerpt): void {
    const { excerpt, label, strong, shared, grade = strong ? 'said' : 'seen' } = lesson;
    const facts = factsOf(excerpt);
    const sightings = sightingsOf(facts);
    const author = authorOf(facts);
    const familiar = author ? this.#authors.lessons(author, label) > 0 : this.learnt[label] % UNNAMED_TURN > 0;
    const doubt = label === 'spam' ? this.#worthOfSpam(excerpt, facts, grade, familiar) : 1;
    const worth = WORTH[grade] * (shared ? WORTH.shared : 1) * doubt;
    if (facts.listed) this.#authors.note(listOf(excerpt), label, []);
    if (author)
      this.#authors.note(
        author,
        label,
        sightings.flatMap((found, signal) => (found && (SIGNALS[signal]?.weight ?? 0) > 0 ? signal : [])),
      );
    this.#calibration.note(
      label,
      facts.listed,
      label === 'ham' && !familiar ? this.#scoresOf(excerpt, sightings) : undefined,
    );
    // Spam is inferred where the signals accuse it, so they must not learn from it that they are right.
    const isCircular = grade === 'inferred' && label === 'spam';
    if (!isCircular) this.#signalWeights.learn(sightings, label, familiar ? FAMILIAR_WORTH : 1);
    const stands = strong && !this.#unit ? this.#noteCorrection(lesson) : true;
    if (stands) this.classifier.learn({ input: excerpt, label, strong, worth, familiar });
    this.learnt[label]++;
  }

  save(): SavedScorer {
    return {
      learnt: { ...this.learnt },
      classifier: this.classifier.save(),
      signalWeights: this.#signalWeights.save(),
      calibration: this.#calibration.save(),
      originals: this.#originals.save(),
      authors: this.#authors.save(),
    };
  }

  #worthOfSpam(excerpt: Excerpt, facts: Facts, grade: Grade, familiar: boolean): number {
    if (!familiar && isSignedByWellKnown(facts)) return WELL_KNOWN_WORTH;
    return this.#scaled(this.#textOf(excerpt)) < LIKE_GOOD_MAIL.score ? LIKE_GOOD_MAIL[grade] : 1;
  }

  #textOf(excerpt: Excerpt): number {
    return this.classifier.judge(excerpt, 0).score;
  }

  #scoresOf(excerpt: Excerpt, sightings: Sighting[]): { text: number; score: number } {
    const text = this.#textOf(excerpt);
    return { text, score: this.#scaled(text) + SIGNAL_WEIGHT * sumOf(this.#weighed(sightings)) };
  }

  #scaled(score: number): number {
    return this.#unit ? score / this.#unit : this.#calibration.scaled(score);
  }

  #weighed(sightings: Sighting[], habits: number[] = []): Reason[] {
    const found: Reason[] = [];
    SIGNALS.forEach(({ name }, signal) => {
      if (!sightings[signal] || habits.includes(signal)) return;
      found.push({ name, sentence: '', weight: this.#signalWeights.of(signal) });
    });
    return found;
  }

  /** Says whether it stands, as it does unless a later correction of a near-copy says the opposite. */
  #noteCorrection({ excerpt, label, shared, sequence = this.learnt.ham + this.learnt.spam }: LabelledExcerpt): boolean {
    const sketch = sketchOf(excerpt);
    this.#originals.add({ sketch, label, source: crc32(excerpt.sender), rank: sequence + (shared ? SHARED_RANK : 0) });
    return (this.#originals.find(sketch)?.label ?? label) === label;
  }
}
