import type { Label } from '../classifier.ts';

/** A view with this many features has half the weight of a long one. */
const HALF_WEIGHT = 100;
/** A view whose spam and ham score this far apart has its full weight, as each has on most mail. */
const FULL_GAP = 1;
const MIN_WEIGHT = 0.1;
/** The means start as if from a few lessons that were a full gap apart, and then follow the latest. */
const LESSONS = { first: 3, most: 100 };

export type SavedViewWeights = Record<Label, { lessons: number; means: number[] }>;

/**
 * Each view's part in the average. A learner fits even noise, so a view that has not told the labels apart, such as
 * the header where all mail comes by one route, must not drown those that have.
 */
export class ViewWeights {
  readonly #scores: SavedViewWeights;

  constructor(views: number, saved?: SavedViewWeights) {
    const start = (mean: number) => ({ lessons: LESSONS.first, means: new Array<number>(views).fill(mean) });
    this.#scores = structuredClone(saved) ?? { ham: start(-FULL_GAP / 2), spam: start(FULL_GAP / 2) };
  }

  of(views: Int32Array[]): number[] {
    const { ham, spam } = this.#scores;
    const weights = views.map(({ length }, view) => {
      const gap = (spam.means[view] as number) - (ham.means[view] as number);
      return (Math.max(MIN_WEIGHT, Math.min(1, gap / FULL_GAP)) * length) / (length + HALF_WEIGHT);
    });
    const all = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / (all || 1));
  }

  average(views: Int32Array[], scores: number[]): number {
    return this.of(views).reduce((sum, weight, view) => sum + weight * (scores[view] as number), 0);
  }

  /** `scores` are from before the lesson. */
  note(label: Label, scores: number[]): void {
    const seen = this.#scores[label];
    seen.lessons = Math.min(seen.lessons + 1, LESSONS.most);
    seen.means = seen.means.map((mean, view) => mean + ((scores[view] as number) - mean) / seen.lessons);
  }

  save(): SavedViewWeights {
    return structuredClone(this.#scores);
  }
}
