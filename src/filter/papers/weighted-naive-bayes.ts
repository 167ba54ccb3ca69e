import * as z from 'zod/mini';
import type { Classifier, Example } from '../classifier.ts';
import { Unigram } from './unigram.ts';
import { evidenceOf, lengthOf, UNDECIDED, verdictOf, type Word } from './verdict.ts';

/** About what it takes to turn a naive Bayes score into log odds. */
const FIRST_WEIGHT = 4;
/** The step size of the gradient ascent. */
const RATE = 0.1;
/** A weight stays positive: more spam-leaning words never make a message less like spam. */
const MIN_WEIGHT = 0.1;
/** One level of caution, in fitted log odds. */
const STEP = 1.5;

const Saved = z.object({ weights: z.object({ spam: z.number(), ham: z.number() }), model: z.looseObject({}) });

export function weightedNaiveBayes(saved?: unknown): Classifier<Word[]> {
  const state = z.optional(Saved).parse(saved);
  const model = new Unigram(state?.model);
  const weights = state?.weights ?? { spam: FIRST_WEIGHT, ham: FIRST_WEIGHT };

  /** The log likelihood ratio of each component, and the log odds that they give together. */
  const weigh = (words: Word[]) => {
    const length = lengthOf(words.length);
    const sums = { spam: 0, ham: 0 };
    for (const { key } of words) {
      const ratio = model.logRatio(key) / length;
      if (ratio > 0) sums.spam += ratio;
      else sums.ham += ratio;
    }
    return { sums, odds: model.priorOdds / length + weights.spam * sums.spam + weights.ham * sums.ham };
  };

  /** One step up the conditional likelihood, taken before the words are counted so that it sees new mail. */
  const learn = ({ input: words, label }: Example<Word[]>) => {
    const { sums, odds } = weigh(words);
    const surprise = Number(label === 'spam') - 1 / (1 + Math.exp(-odds));
    for (const component of ['spam', 'ham'] as const) {
      weights[component] = Math.max(weights[component] + RATE * surprise * sums[component], MIN_WEIGHT);
    }
    model.add(words, label);
  };

  const weightOf = (key: number) => model.logRatio(key) * (model.logRatio(key) > 0 ? weights.spam : weights.ham);

  return {
    judge: (words, caution) => (model.ready ? verdictOf(weigh(words).odds, caution, STEP) : UNDECIDED),
    learn,
    pretrain: learn,
    explain: (words, count) => evidenceOf(words, weightOf, count),
    save: () => ({ weights: { ...weights }, model: model.save() }),
  };
}
