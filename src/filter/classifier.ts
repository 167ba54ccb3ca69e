import type { Caution } from '../config/account.ts';
import type { Excerpt } from '../mail/excerpt.ts';

export type Label = 'ham' | 'spam';

export interface Example {
  excerpt: Excerpt;
  label: Label;
  /** The owner corrected the filter, rather than let something stand. */
  strong: boolean;
}

export interface Verdict {
  /** Higher is more like spam. */
  score: number;
  cut: number;
  spam: boolean;
}

export interface Evidence {
  /** Readable text, such as a word or a piece of a header. */
  feature: string;
  where: 'header' | 'body';
  /** Positive for spam, negative for ham. */
  weight: number;
}

/** What every classifier implements. The same examples in the same order give the same verdicts. */
export interface Classifier {
  judge(excerpt: Excerpt, caution: Caution): Verdict;
  learn(example: Example): void;
  /** Learns from a corpus of other people's mail, before any lesson. */
  pretrain(example: Example): void;
  /** The features that weighed most, up to `count` each way, heaviest first. */
  explain(excerpt: Excerpt, count: number): Evidence[];
  /** Plain JSON that the classifier's factory takes back. */
  save(): unknown;
}

export interface ClassifierFactory {
  /** Raised whenever a saved model stops being valid, so that it is rebuilt from the lessons. */
  revision: number;
  /** Throws if `saved` is not what `save` gave. */
  create(saved?: unknown): Classifier;
}

/** Up to `count` each way, heaviest first. */
export function heaviest(evidence: Evidence[], count: number): Evidence[] {
  const left = { spam: count, ham: count };
  return evidence
    .toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .filter(({ weight }) => weight !== 0 && left[weight > 0 ? 'spam' : 'ham']-- > 0);
}
