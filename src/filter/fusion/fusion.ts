import {
  type Classifier,
  type ClassifierFactory,
  type Evidence,
  type Example,
  heaviest,
  type Label,
  type Verdict,
} from '../classifier.ts';
import type { View } from './features.ts';
import { contradicts, knownWell, Learner, type SavedLearner } from './learner.ts';
import { Samples, type SavedSamples } from './samples.ts';
import { type SavedUbiquity, Ubiquity } from './ubiquity.ts';
import { type SavedViewWeights, ViewWeights } from './view-weights.ts';

/** How far one lesson may move a score. Kept mail that looks just like spam often is spam, so it moves least. */
const REACH: Record<Label, { weak: number; strong: number }> = {
  spam: { weak: 2, strong: 2.5 },
  ham: { weak: 1.2, strong: 1.6 },
};
/**
 * How many samples of a label are kept, and how many are gone over after a lesson of the other. Without them, twenty
 * drags in a row would teach that everything which spam and good mail have in common is a sign of spam.
 */
const SAMPLES = { ham: { kept: 64, rehearsed: 4 }, spam: { kept: 48, rehearsed: 3 } };
const REHEARSAL_REACH = 1.2;

interface Model {
  learners: SavedLearner[];
  samples: Record<Label, SavedSamples>;
  viewWeights: SavedViewWeights;
  ubiquity: SavedUbiquity;
}

const slotsOf = (views: View[]): Int32Array[] => views.map(({ slots }) => slots);

/**
 * The default classifier: the average of the same views of every message, of which the last is its whole text. Its
 * own cut is 0, and `Calibration` sets a safer one. See docs/classifier.md.
 */
class Fusion implements Classifier<View[]> {
  readonly #learners: Learner[];
  readonly #samples: Record<Label, Samples>;
  readonly #viewWeights: ViewWeights;
  readonly #ubiquity: Ubiquity;

  constructor(views: number, saved?: Model) {
    this.#learners = Array.from({ length: views }, (_, view) => new Learner(saved?.learners[view]));
    this.#samples = {
      ham: new Samples(SAMPLES.ham.kept, saved?.samples.ham),
      spam: new Samples(SAMPLES.spam.kept, saved?.samples.spam),
    };
    this.#viewWeights = new ViewWeights(views, saved?.viewWeights);
    this.#ubiquity = new Ubiquity(saved?.ubiquity);
  }

  judge(input: View[]): Verdict {
    const views = this.#ubiquity.without(slotsOf(input));
    const score = this.#viewWeights.average(
      views,
      this.#each(views, (learner, slots) => learner.score(slots)),
    );
    return { score, cut: 0, spam: score > 0 };
  }

  learn(example: Example<View[]>): void {
    const { input, label, familiar } = example;
    const views = slotsOf(input);
    if (label === 'spam') this.#ubiquity.noteSpam(views);
    const score = this.#teach(example);
    const samples = this.#samples[label];
    if (!contradicts(score, label) && !(label === 'ham' && familiar && samples.full)) samples.add(views);
    if (!knownWell(score, label)) this.#rehearse(label === 'spam' ? 'ham' : 'spam');
  }

  pretrain(example: Example<View[]>): void {
    this.#teach(example);
  }

  explain(input: View[], count: number): Evidence[] {
    const views = this.#ubiquity.without(slotsOf(input));
    const weights = this.#viewWeights.of(views);
    const shares = this.#each(views, (learner, slots, view) => learner.shares(slots, weights[view] as number));
    return heaviest(
      shares.flatMap((ofView, view) => (input[view] as View).weigh(ofView)),
      count,
    );
  }

  save(): Model {
    return {
      learners: this.#learners.map((learner) => learner.save()),
      samples: { ham: this.#samples.ham.save(), spam: this.#samples.spam.save() },
      viewWeights: this.#viewWeights.save(),
      ubiquity: this.#ubiquity.save(),
    };
  }

  #each<T>(views: Int32Array[], use: (learner: Learner, slots: Int32Array, view: number) => T): T[] {
    return this.#learners.map((learner, view) => use(learner, views[view] as Int32Array, view));
  }

  /** Gives the score from before the lesson. */
  #teach({ input, label, strong, worth = 1 }: Example<View[]>): number {
    const views = this.#ubiquity.without(slotsOf(input));
    const reach = worth * REACH[label][strong ? 'strong' : 'weak'];
    const scores = this.#each(views, (learner, slots) => learner.learn(slots, label, reach));
    const score = this.#viewWeights.average(views, scores);
    this.#viewWeights.note(label, scores);
    return score;
  }

  #rehearse(label: Label): void {
    for (const views of this.#samples[label].next(SAMPLES[label].rehearsed)) {
      this.#each(this.#ubiquity.without(views), (learner, slots) => learner.rehearse(slots, label, REHEARSAL_REACH));
    }
  }
}

export const fusion = (views: number): ClassifierFactory<View[]> => ({
  revision: 10,
  create: (saved) => new Fusion(views, saved as Model | undefined),
});
