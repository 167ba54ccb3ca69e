import type { Classifier } from '../classifier.ts';
import { Bag, medianOf } from './bag.ts';
import { ODDS_STEP, UNDECIDED, verdictOf } from './verdict.ts';

export function baggingVote(saved?: unknown): Classifier {
  const bag = new Bag(saved);
  return {
    judge: (excerpt, caution) => (bag.ready ? verdictOf(medianOf(bag.scores(excerpt)), caution, ODDS_STEP) : UNDECIDED),
    learn: (example) => bag.learn(example),
    pretrain: (example) => bag.learn(example),
    explain: (excerpt, count) => bag.explain(excerpt, count),
    save: () => bag.save(),
  };
}
