import {
  type Classifier,
  type ClassifierFactory,
  type Evidence,
  type Example,
  heaviest,
  type Label,
  type Verdict,
} from '../classifier.ts';
import { Cut, type SavedCut } from './cut.ts';
import type { View } from './features.ts';
import { contradicts, knownWell, Learner, type SavedLearner } from './learner.ts';
import { NearCopies, type Sketched } from './near-copies.ts';
import { checksumOf } from './packing.ts';
import { Samples, type SavedSamples } from './samples.ts';
import { type SavedViewWeights, ViewWeights } from './view-weights.ts';

/** How far one lesson may move a score. Kept mail that looks just like spam often is spam, so it moves least. */
const REACH: Record<Label, { weak: number; strong: number }> = {
  spam: { weak: 2, strong: 2.5 },
  ham: { weak: 1.2, strong: 1.6 },
};
/** How many samples of a label are kept, and how many are gone over after a lesson of the other. */
const SAMPLES = { ham: { kept: 64, rehearsed: 4 }, spam: { kept: 32, rehearsed: 2 } };
const REHEARSAL_REACH = 1.2;
const CAUTION_STEP = { down: 0.4, up: 0.3 };
const RESCUE_SHIFT = 2;

export interface Viewed {
  /** The same views of every message, in the same order. Near-copies are known by the last. */
  views: View[];
  /** Messages of one source are alike. It may be empty. */
  source: string;
}

interface Model {
  learners: SavedLearner[];
  samples: Record<Label, SavedSamples>;
  viewWeights: SavedViewWeights;
  cut: SavedCut;
  nearCopies: Sketched[];
}

const slotsOf = ({ views }: Viewed): Int32Array[] => views.map(({ slots }) => slots);

/** The default classifier: the average of several views of a message. See docs/classifier.md. */
class Fusion implements Classifier<Viewed> {
  readonly #learners: Learner[];
  readonly #samples: Record<Label, Samples>;
  readonly #viewWeights: ViewWeights;
  readonly #cut: Cut;
  readonly #nearCopies: NearCopies;

  constructor(views: number, saved?: Model) {
    this.#learners = Array.from({ length: views }, (_, view) => new Learner(saved?.learners[view]));
    this.#samples = {
      ham: new Samples(SAMPLES.ham.kept, saved?.samples.ham),
      spam: new Samples(SAMPLES.spam.kept, saved?.samples.spam),
    };
    this.#viewWeights = new ViewWeights(views, saved?.viewWeights);
    this.#cut = new Cut(saved?.cut);
    this.#nearCopies = new NearCopies(saved?.nearCopies);
  }

  judge(input: Viewed, caution: number): Verdict {
    const views = slotsOf(input);
    const score = this.#viewWeights.average(
      views,
      this.#each(views, (learner, slots) => learner.score(slots)),
    );
    const copyOf = this.#nearCopies.labelOf(views.at(-1) as Int32Array);
    const usual = copyOf === 'spam' ? 0 : this.#cut.value + (copyOf === 'ham' ? RESCUE_SHIFT : 0);
    const cut = Math.max(0, usual + caution * CAUTION_STEP[caution < 0 ? 'down' : 'up']);
    return { score, cut, spam: score > cut };
  }

  learn(example: Example<Viewed>): void {
    const { input, label, strong } = example;
    const views = slotsOf(input);
    const score = this.#teach(example);
    const familiar = this.#cut.note(label, input.source, score);
    if (strong) this.#nearCopies.add(views.at(-1) as Int32Array, label);
    const samples = this.#samples[label];
    if (!contradicts(score, label) && !(familiar && samples.full)) samples.add(views);
    if (!knownWell(score, label)) this.#rehearse(label === 'spam' ? 'ham' : 'spam');
  }

  /** Other people's mail says nothing of how the owner's will score, so the cut stays as it is. */
  pretrain(example: Example<Viewed>): void {
    this.#teach(example);
  }

  explain(input: Viewed, count: number): Evidence[] {
    const weights = this.#viewWeights.of(slotsOf(input));
    const pieces = input.views.flatMap(({ slots, weigh }, view) =>
      weigh((this.#learners[view] as Learner).shares(slots, weights[view] as number)),
    );
    return heaviest(pieces, count);
  }

  save(): unknown {
    const model: Model = {
      learners: this.#learners.map((learner) => learner.save()),
      samples: { ham: this.#samples.ham.save(), spam: this.#samples.spam.save() },
      viewWeights: this.#viewWeights.save(),
      cut: this.#cut.save(),
      nearCopies: this.#nearCopies.save(),
    };
    return { ...model, checksum: checksumOf(model) };
  }

  #each<T>(views: Int32Array[], use: (learner: Learner, slots: Int32Array) => T): T[] {
    return this.#learners.map((learner, view) => use(learner, views[view] as Int32Array));
  }

  /** Gives the score from before the lesson. */
  #teach({ input, label, strong }: Example<Viewed>): number {
    const views = slotsOf(input);
    const reach = REACH[label][strong ? 'strong' : 'weak'];
    const scores = this.#each(views, (learner, slots) => learner.learn(slots, label, reach));
    const score = this.#viewWeights.average(views, scores);
    this.#viewWeights.note(label, scores);
    return score;
  }

  #rehearse(label: Label): void {
    for (const views of this.#samples[label].next(SAMPLES[label].rehearsed)) {
      this.#each(views, (learner, slots) => learner.rehearse(slots, label, REHEARSAL_REACH));
    }
  }
}

export const fusion = (views: number): ClassifierFactory<Viewed> => ({
  revision: 7,
  create(saved) {
    if (saved === undefined) return new Fusion(views);
    const { checksum, ...model } = saved as Model & { checksum: number };
    if (checksum !== checksumOf(model)) throw new Error('The saved model is damaged');
    return new Fusion(views, model);
  },
});
