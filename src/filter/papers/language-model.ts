import * as z from 'zod/mini';
import type { Classifier, Label } from '../classifier.ts';
import { sumOver, Unigram } from './unigram.ts';
import { evidenceOf, lengthOf, ODDS_STEP, UNDECIDED, verdictOf, type Word } from './verdict.ts';

/** How far a mistake moves the threshold. It settles where five spam are missed for each ham lost. */
const AFTER_LOST_HAM = 0.05;
const AFTER_MISSED_SPAM = -0.01;
/** The threshold stays within this of zero, so that a run of wrong labels cannot send it out of reach. */
const FURTHEST_THRESHOLD = 1;

/** The background's weight falls from `first` to `last` over the messages between `from` and `to` of a label. */
const BACKGROUND = { first: 0.5, last: 0.05, from: 10, to: 1000 };

const Saved = z.object({ threshold: z.number(), incoming: z.looseObject({}), background: z.looseObject({}) });

function backgroundWeight(messages: number): number {
  const { first, last, from, to } = BACKGROUND;
  return first + (last - first) * Math.min(Math.max((messages - from) / (to - from), 0), 1);
}

/** Equation 6. A label with no words of its own yet is all background. */
function interpolated(incoming: Unigram, background: Unigram): (key: number) => number {
  return (key) => {
    const own = incoming.find(key);
    const other = background.find(key);
    if (!incoming.knows(own) && !background.knows(other)) return 0;
    const probability = (label: Label) => {
      const general = background.probability(other, label);
      if (incoming.tokens[label] === 0) return general;
      const weight = backgroundWeight(incoming.messages[label]);
      return (1 - weight) * incoming.probability(own, label) + weight * general;
    };
    return Math.log(probability('spam') / probability('ham'));
  };
}

/** Pretraining goes into the `incoming` models (pucrs0 and pucrs1) or into `background` models apart (pucrs2). */
export function languageModel(pretrainInto: 'incoming' | 'background', saved?: unknown): Classifier<Word[]> {
  const state = z.optional(Saved).parse(saved);
  const models = { incoming: new Unigram(state?.incoming), background: new Unigram(state?.background) };
  const { incoming, background } = models;
  let threshold = state?.threshold ?? 0;

  const logRatio = () => (background.ready ? interpolated(incoming, background) : incoming.logRatio);
  const judge: Classifier<Word[]>['judge'] = (words, caution) => {
    if (!incoming.ready && !background.ready) return UNDECIDED;
    return verdictOf(sumOver(words, logRatio()) / lengthOf(words.length), caution, ODDS_STEP, threshold);
  };

  return {
    judge,
    learn({ input: words, label }) {
      const verdict = judge(words, 0);
      if (verdict !== UNDECIDED && verdict.spam !== (label === 'spam')) {
        const moved = threshold + (verdict.spam ? AFTER_LOST_HAM : AFTER_MISSED_SPAM);
        threshold = Math.min(Math.max(moved, -FURTHEST_THRESHOLD), FURTHEST_THRESHOLD);
      }
      incoming.add(words, label);
    },
    pretrain: ({ input: words, label }) => models[pretrainInto].add(words, label),
    explain: (words, count) => evidenceOf(words, logRatio(), count),
    save: () => ({ threshold, incoming: incoming.save(), background: background.save() }),
  };
}
