import type { Caution } from '../../config/account.ts';
import type { Excerpt } from '../../mail/excerpt.ts';
import type { Classifier, ClassifierFactory, Evidence, Example, Label, Verdict } from '../classifier.ts';
import { heaviest } from '../evidence.ts';
import { type Correction, Corrections } from './corrections.ts';
import { Cut, type SavedCut } from './cut.ts';
import { weighPieces } from './explain.ts';
import { Learner, type SavedLearner } from './learner.ts';
import { contradicts, knownWell } from './margin.ts';
import { checksumOf } from './packing.ts';
import { Samples, type SavedSamples } from './samples.ts';
import { type SavedViewWeights, ViewWeights } from './view-weights.ts';
import { featuresOf, perView, VIEW_NAMES, type ViewName } from './views.ts';

/** How far one lesson may move a score. Kept mail that looks just like spam often is spam, so it moves least. */
const REACH: Record<Label, { weak: number; strong: number }> = {
  spam: { weak: 2, strong: 2.5 },
  ham: { weak: 1.2, strong: 1.6 },
};
/** How many samples of a label are kept, and how many are gone over after a lesson of the other. */
const SAMPLES = { ham: { kept: 64, rehearsed: 4 }, spam: { kept: 32, rehearsed: 2 } };
const REHEARSAL_REACH = 1.2;
const CAUTION_SHIFT: Record<Caution, number> = { low: -0.2, normal: 0, high: 0.3, highest: 0.6 };
const RESCUE_SHIFT = 2;

interface Model {
  learners: Record<ViewName, SavedLearner>;
  samples: Record<Label, SavedSamples>;
  says: SavedViewWeights;
  cut: SavedCut;
  corrections: Correction[];
}

/** The default classifier: the average of three views of a message. See docs/classifier.md. */
class Fusion implements Classifier {
  readonly #learners: Record<ViewName, Learner>;
  readonly #samples: Record<Label, Samples>;
  readonly #viewWeights: ViewWeights;
  readonly #cut: Cut;
  readonly #corrections: Corrections;

  constructor(saved?: Model) {
    this.#learners = perView((name) => new Learner(saved?.learners[name]));
    this.#samples = {
      ham: new Samples(SAMPLES.ham.kept, saved?.samples.ham),
      spam: new Samples(SAMPLES.spam.kept, saved?.samples.spam),
    };
    this.#viewWeights = new ViewWeights(saved?.says);
    this.#cut = new Cut(saved?.cut);
    this.#corrections = new Corrections(saved?.corrections);
  }

  judge(excerpt: Excerpt, caution: Caution): Verdict {
    const features = featuresOf(excerpt);
    const scores = perView((name) => this.#learners[name].score(features[name]));
    const score = this.#viewWeights.average(features, scores);
    const copyOf = this.#corrections.labelOf(features.body);
    const usual = copyOf === 'spam' ? 0 : this.#cut.value + (copyOf === 'ham' ? RESCUE_SHIFT : 0);
    const cut = Math.max(0, usual + CAUTION_SHIFT[caution]);
    return { score, cut, spam: score > cut };
  }

  learn(example: Example): void {
    const { excerpt, label, strong } = example;
    const features = featuresOf(excerpt);
    const score = this.#teach(example);
    const familiar = this.#cut.note(label, excerpt.source, score);
    if (strong) this.#corrections.add(features.body, label);
    const samples = this.#samples[label];
    if (!contradicts(score, label) && !(familiar && samples.full)) samples.add(features);
    if (!knownWell(score, label)) this.#rehearse(label === 'spam' ? 'ham' : 'spam');
  }

  /** Other people's mail says nothing of how the owner's will score, so the cut stays as it is. */
  pretrain(example: Example): void {
    this.#teach(example);
  }

  explain(excerpt: Excerpt, count: number): Evidence[] {
    const features = featuresOf(excerpt);
    const says = this.#viewWeights.of(features);
    const pieces = weighPieces(excerpt, (name) => this.#learners[name].shares(features[name], says[name]));
    return heaviest(pieces, count);
  }

  save(): unknown {
    const learners = perView((name) => this.#learners[name].save());
    const samples = { ham: this.#samples.ham.save(), spam: this.#samples.spam.save() };
    const model = {
      learners,
      samples,
      says: this.#viewWeights.save(),
      cut: this.#cut.save(),
      corrections: this.#corrections.save(),
    };
    return { ...model, checksum: checksumOf(model) };
  }

  /** Gives the score from before the lesson. */
  #teach({ excerpt, label, strong }: Example): number {
    const features = featuresOf(excerpt);
    const reach = REACH[label][strong ? 'strong' : 'weak'];
    const scores = perView((name) => this.#learners[name].learn(features[name], label, reach));
    const score = this.#viewWeights.average(features, scores);
    this.#viewWeights.note(label, scores);
    return score;
  }

  #rehearse(label: Label): void {
    for (const features of this.#samples[label].next(SAMPLES[label].rehearsed)) {
      for (const name of VIEW_NAMES) this.#learners[name].rehearse(features[name], label, REHEARSAL_REACH);
    }
  }
}

export const fusion: ClassifierFactory = {
  revision: 6,
  create(saved) {
    if (saved === undefined) return new Fusion();
    const { checksum, ...model } = saved as Model & { checksum: number };
    if (checksum !== checksumOf(model)) throw new Error('The saved model is damaged');
    return new Fusion(model);
  },
};
