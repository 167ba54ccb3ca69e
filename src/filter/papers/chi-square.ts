import type { Classifier, Example } from '../classifier.ts';
import { evidenceOf, lengthOf, UNDECIDED, verdictOf, type Word } from './verdict.ts';
import { WordCounts } from './word-counts.ts';

/** Robinson's s: how many messages' worth of belief there is that a word is neutral. */
const STRENGTH = 0.5;
/** Words closer than this to one half are left out. */
const MIN_DEVIATION = 0.25;
/** One level of caution, in ln H - ln S a word. */
const STEP = 0.15;

/** ln P(X > 2 * half) for a chi-square X with 2 * terms degrees of freedom. The tail itself would underflow. */
function logTail(half: number, terms: number): number {
  let term = -half;
  let total = term;
  for (let index = 1; index < terms; index++) {
    term += Math.log(half / index);
    total = Math.max(total, term) + Math.log1p(Math.exp(-Math.abs(total - term)));
  }
  return total;
}

/** Robinson counts the messages that hold a word, not its occurrences. */
function distinctWords(words: Word[]): Word[] {
  const seen = new Set<number>();
  return words.filter(({ key }) => !seen.has(key) && seen.add(key));
}

export function chiSquare(saved?: unknown): Classifier<Word[]> {
  const counts = new WordCounts(saved);

  /** Robinson's f(w), or one half for a word that is left out. */
  const belief = (key: number): number => {
    const slot = counts.find(key);
    const ham = counts.count(slot, 'ham');
    const spam = counts.count(slot, 'spam');
    if (!counts.ready || ham + spam === 0) return 0.5;
    const inSpam = spam / counts.messages.spam;
    const share = inSpam / (inSpam + ham / counts.messages.ham);
    // Where ham is scarce, a word's absence from it proves little.
    const seen = ham + spam * Math.min(counts.messages.ham / counts.messages.spam, 1);
    const smoothed = (STRENGTH / 2 + seen * share) / (STRENGTH + seen);
    return Math.abs(smoothed - 0.5) < MIN_DEVIATION ? 0.5 : smoothed;
  };
  const learn = ({ input: words, label }: Example<Word[]>) => counts.add(distinctWords(words), label);

  return {
    judge(words, caution) {
      const beliefs = distinctWords(words)
        .map(({ key }) => belief(key))
        .filter((value) => value !== 0.5);
      if (beliefs.length === 0) return UNDECIDED;
      const fisher = (values: number[]) =>
        logTail(-values.reduce((sum, value) => sum + Math.log(value), 0), values.length);
      // Robinson's indicator (1 + H - S) / 2 passes one half just where ln H - ln S passes zero, but rounds to 0 or 1.
      const odds = fisher(beliefs) - fisher(beliefs.map((value) => 1 - value));
      return verdictOf(odds / lengthOf(beliefs.length), caution, STEP);
    },
    learn,
    pretrain: learn,
    explain: (words, count) =>
      evidenceOf(distinctWords(words), (key) => Math.log(belief(key) / (1 - belief(key))), count),
    save: () => counts.save(),
  };
}
