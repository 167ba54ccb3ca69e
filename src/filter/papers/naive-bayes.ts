import type { Classifier, Example } from '../classifier.ts';
import { sumOver, Unigram } from './unigram.ts';
import { evidenceOf, lengthOf, ODDS_STEP, UNDECIDED, verdictOf } from './verdict.ts';
import { visibleWords, type Word } from './words.ts';

/** Equation 2 of the naive Bayes paper, over the message's length. */
export function naiveBayesScore(model: Unigram, words: Word[]): number {
  return (model.priorOdds + sumOver(words, model.logRatio)) / lengthOf(words.length);
}

export function naiveBayes(saved?: unknown): Classifier {
  const model = new Unigram(saved);
  const learn = ({ excerpt, label }: Example) => model.add(visibleWords(excerpt), label);
  return {
    judge: (excerpt, caution) =>
      model.ready ? verdictOf(naiveBayesScore(model, visibleWords(excerpt)), caution, ODDS_STEP) : UNDECIDED,
    learn,
    pretrain: learn,
    explain: (excerpt, count) => evidenceOf(visibleWords(excerpt), model.logRatio, count),
    save: () => model.save(),
  };
}
