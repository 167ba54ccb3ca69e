import type { Label } from '../classifier.ts';
import { type Features, perView, VIEW_NAMES, type ViewName } from './views.ts';

/** A view with this many features has half the say of a long one. */
const HALF_SAY = 100;
/** A view whose spam and ham score this far apart has its full say, as each has on most mail. */
const FULL_GAP = 1;
const MIN_SAY = 0.1;
/** The means start as if from a few lessons that were a full gap apart, and then follow the latest. */
const LESSONS = { first: 3, most: 100 };

export type SavedViewWeights = Record<Label, { lessons: number; means: Record<ViewName, number> }>;

/**
 * Each view's part in the average. A learner fits even noise, so a view that has not told the labels apart, such as
 * the header where all mail comes by one route, must not drown those that have.
 */
export class ViewWeights {
  readonly #scores: SavedViewWeights;

  constructor(saved?: SavedViewWeights) {
    const start = (mean: number) => ({ lessons: LESSONS.first, means: perView(() => mean) });
    this.#scores = structuredClone(saved) ?? { ham: start(-FULL_GAP / 2), spam: start(FULL_GAP / 2) };
  }

  of(features: Features): Record<ViewName, number> {
    const { ham, spam } = this.#scores;
    const says = perView((name) => {
      const merit = Math.max(MIN_SAY, Math.min(1, (spam.means[name] - ham.means[name]) / FULL_GAP));
      return (merit * features[name].length) / (features[name].length + HALF_SAY);
    });
    const all = says.header + says.opening + says.body;
    return perView((name) => says[name] / all);
  }

  average(features: Features, scores: Record<ViewName, number>): number {
    const says = this.of(features);
    return VIEW_NAMES.reduce((sum, name) => sum + says[name] * scores[name], 0);
  }

  /** `scores` are from before the lesson. */
  note(label: Label, scores: Record<ViewName, number>): void {
    const seen = this.#scores[label];
    seen.lessons = Math.min(seen.lessons + 1, LESSONS.most);
    for (const name of VIEW_NAMES) seen.means[name] += (scores[name] - seen.means[name]) / seen.lessons;
  }

  save(): SavedViewWeights {
    return structuredClone(this.#scores);
  }
}
