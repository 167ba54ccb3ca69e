import * as z from 'zod/mini';
import type { Classifier, Example } from '../classifier.ts';
import { Bag, meanOf } from './bag.ts';
import { DecisionTree } from './decision-tree.ts';
import { UNDECIDED, verdictOf } from './verdict.ts';

const STEP = 1;

const Saved = z.object({ bag: z.array(z.unknown()), tree: z.looseObject({}) });

export function baggingTree(saved?: unknown): Classifier {
  const state = z.optional(Saved).parse(saved);
  const bag = new Bag(state?.bag);
  const tree = new DecisionTree(state?.tree);

  /** The tree learns from what the members said before the lesson, as they will about new mail. */
  const learn = (example: Example) => {
    if (bag.ready) {
      const scores = bag.scores(example.excerpt).map((score) => Math.round(score * 1000) / 1000 || 0);
      tree.add({ scores, spam: example.label === 'spam' });
    }
    bag.learn(example);
  };

  return {
    judge(excerpt, caution) {
      if (!bag.ready) return UNDECIDED;
      const scores = bag.scores(excerpt);
      const { ham, spam } = tree.leaf(scores);
      // The leaf's majority gives the sign. The members' mean ranks the messages on each side, or all would tie.
      const side = spam > ham ? 1 : -1;
      return verdictOf(side * Math.log1p(Math.exp(3 * side * meanOf(scores))), caution, STEP);
    },
    learn,
    pretrain: learn,
    explain: (excerpt, count) => bag.explain(excerpt, count),
    save: () => ({ bag: bag.save(), tree: tree.save() }),
  };
}
