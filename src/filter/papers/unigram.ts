import type { Label } from '../classifier.ts';
import type { Word } from './verdict.ts';
import { WordCounts } from './word-counts.ts';

/** What is added to every count: λ in the expected-likelihood estimate. */
const DISCOUNT = 0.1;

/** A unigram model of ham and one of spam, which are also the two halves of multinomial naive Bayes. */
export class Unigram extends WordCounts {
  knows(slot: number): boolean {
    return this.count(slot, 'ham') + this.count(slot, 'spam') > 0;
  }

  /** Equation 4 of the language-model paper. */
  probability(slot: number, label: Label): number {
    return (this.count(slot, label) + DISCOUNT) / (this.tokens[label] + this.types * DISCOUNT);
  }

  /** log P(word | spam) - log P(word | ham). A new word says nothing: smoothing would give it to the rarer label. */
  readonly logRatio = (key: number): number => {
    const slot = this.find(key);
    if (!this.ready || !this.knows(slot)) return 0;
    return Math.log(this.probability(slot, 'spam') / this.probability(slot, 'ham'));
  };

  /** log P(spam) - log P(ham), from the messages so far. */
  get priorOdds(): number {
    return this.ready ? Math.log(this.messages.spam / this.messages.ham) : 0;
  }
}

export function sumOver(words: Word[], weightOf: (key: number) => number): number {
  return words.reduce((sum, { key }) => sum + weightOf(key), 0);
}
