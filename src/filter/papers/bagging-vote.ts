import type { Classifier } from '../classifier.ts';
import { Bag, MEMBERS } from './bag.ts';
import { ODDS_STEP } from './naive-bayes.ts';
import { UNDECIDED, verdictOf } from './verdict.ts';

export function baggingVote(saved?: unknown): Classifier {
  const bag = new Bag(saved);
  return {
    judge(excerpt, caution) {
      if (!bag.ready) return UNDECIDED;
      // The median is above the cut just when a majority is, and unlike a count of votes it ranks every message.
      const median = bag.scores(excerpt).sort((a, b) => a - b)[(MEMBERS - 1) / 2] ?? 0;
      return verdictOf(median, caution, ODDS_STEP);
    },
    learn: (example) => bag.learn(example),
    pretrain: (example) => bag.learn(example),
    explain: (excerpt, count) => bag.explain(excerpt, count),
    save: () => bag.save(),
  };
}
