import type { Caution } from '../../config/account.ts';
import type { Evidence, Verdict } from '../classifier.ts';
import { heaviest } from '../evidence.ts';
import type { Word } from './words.ts';

/** `normal` is each paper's own rule. */
const STEPS: Record<Caution, number> = { low: -0.5, normal: 0, high: 1, highest: 2 };

/** One level of caution, for a score in log odds a word. */
export const ODDS_STEP = 0.3;

/** A classifier that lacks ham or spam to learn from leaves all mail alone. */
export const UNDECIDED: Verdict = { score: 0, cut: 0, spam: false };

/** `step` is how far one level of caution moves the cut from the paper's `threshold`. */
export function verdictOf(score: number, caution: Caution, step: number, threshold = 0): Verdict {
  const cut = threshold + STEPS[caution] * step;
  return { score, cut, spam: score > cut };
}

/**
 * What a sum over `words` words is divided by, which keeps its sign. Words are far from independent, so the bare sum
 * ranks messages by length. The ten extra words keep a very short message from ranking high on one word.
 */
export function lengthOf(words: number): number {
  return (words + 10) ** 0.9;
}

/** Adds up the weight of each different word, and gives up to `count` each way, heaviest first. */
export function evidenceOf(words: Word[], weightOf: (key: number) => number, count: number): Evidence[] {
  const byKey = new Map<number, Evidence>();
  for (const { key, text, where } of words) {
    const evidence = byKey.get(key) ?? { feature: text, where, weight: 0 };
    evidence.weight += weightOf(key);
    byKey.set(key, evidence);
  }
  return heaviest([...byKey.values()], count);
}
