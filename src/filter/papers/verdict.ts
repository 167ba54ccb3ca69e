import { type Evidence, heaviest, type Verdict } from '../classifier.ts';

/** A word as it occurs in a message. Models know it only by `key`, a hash that is never zero. */
export interface Word {
  text: string;
  where: Evidence['where'];
  key: number;
}

/** One step of caution, for a score in log odds a word. */
export const ODDS_STEP = 0.3;

/** A classifier that lacks ham or spam to learn from leaves all mail alone. */
export const UNDECIDED: Verdict = { score: 0, cut: 0, spam: false };

/** `step` is how far one step of caution moves the cut from the paper's `threshold`. */
export function verdictOf(score: number, caution: number, step: number, threshold = 0): Verdict {
  const cut = threshold + caution * step;
  return { score, cut, spam: score > cut };
}

/**
 * What a sum over `words` words is divided by, which keeps its sign. Words are far from independent, so the bare sum
 * ranks messages by length. The ten extra words keep a very short message from ranking high on one word.
 */
export function lengthOf(words: number): number {
  return (words + 10) ** 0.9;
}

/** A word that is in both header and body is one piece of evidence. */
export function evidenceOf(words: Word[], weightOf: (key: number) => number, count: number): Evidence[] {
  const places = new Map(words.toReversed().map(({ key, where }) => [key, where]));
  const pieces = words.map(({ key, text, where }) => ({
    feature: text,
    where: places.get(key) ?? where,
    weight: weightOf(key),
  }));
  return heaviest(pieces, count);
}
