import type { Classifier, Example } from '../classifier.ts';
import { sumOver, Unigram } from './unigram.ts';
import { evidenceOf, lengthOf, ODDS_STEP, UNDECIDED, verdictOf, type Word } from './verdict.ts';

/** Equation 2 of the naive Bayes paper, over the message's length. */
export function naiveBayesScore(model: Unigram, words: Word[]): number {
  return (model.priorOdds + sumOver(words, model.logRatio)) / lengthOf(words.length);
}

export function naiveBayes(saved?: unknown): Classifier<Word[]> {
  const model = new Unigram(saved);
  const learn = ({ input: words, label }: Example<Word[]>) => model.add(words, label);
  return {
    judge: (words, caution) => (model.ready ? verdictOf(naiveBayesScore(model, words), caution, ODDS_STEP) : UNDECIDED),
    learn,
    pretrain: learn,
    explain: (words, count) => evidenceOf(words, model.logRatio, count),
    save: () => model.save(),
  };
}
