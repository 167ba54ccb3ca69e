import * as z from 'zod/mini';
import type { Classifier, Example } from '../classifier.ts';
import { Bag, meanOf, medianOf } from './bag.ts';
import { DecisionTree } from './decision-tree.ts';
import { ODDS_STEP, UNDECIDED, verdictOf, type Word } from './verdict.ts';

const SHARPNESS = 6;

const Saved = z.object({ bag: z.array(z.unknown()), tree: z.looseObject({}) });

/** Rises with `value` and stays above zero: close to `value` where that is large, and to zero where it is negative. */
function softplus(value: number): number {
  return Math.log1p(Math.exp(SHARPNESS * value)) / SHARPNESS;
}

export function baggingTree(saved?: unknown): Classifier<Word[]> {
  const state = z.optional(Saved).parse(saved);
  const bag = new Bag(state?.bag);
  const tree = new DecisionTree(state?.tree);

  /** The tree learns from what the members said before the lesson, as they will about new mail. */
  const learn = (example: Example<Word[]>) => {
    if (bag.ready) {
      // Three decimals keep the saved tree small, and JSON has no negative zero.
      const scores = bag.scores(example.input).map((score) => Math.round(score * 1000) / 1000 || 0);
      tree.add({ scores, spam: example.label === 'spam' });
    }
    bag.learn(example);
  };

  return {
    judge(words, caution) {
      if (!bag.ready) return UNDECIDED;
      const scores = bag.scores(words);
      const side = (tree.saysSpam(scores) ?? medianOf(scores) > 0) ? 1 : -1;
      // The tree gives the sign. The members' mean ranks the messages on each side, where a whole leaf would tie.
      return verdictOf(side * softplus(side * meanOf(scores)), caution, ODDS_STEP);
    },
    learn,
    pretrain: learn,
    explain: (words, count) => bag.explain(words, count),
    save: () => ({ bag: bag.save(), tree: tree.save() }),
  };
}
