import type { Label, Verdict } from '../filter/classifier.ts';
import { type Estimate, logisticMean, proportion } from './intervals.ts';
import { areaAbove, rank, spamMissedAt } from './roc.ts';

/** A verdict beside the true label. */
export interface Outcome extends Verdict {
  label: Label;
}

/** The measures of the TREC spam track, as fractions. One is null if a label that it needs never came. */
export interface Measures {
  ham: number;
  spam: number;
  hamLost: number;
  spamMissed: number;
  hamMisclassification: Estimate | null;
  spamMisclassification: Estimate | null;
  /** Logistic average misclassification. */
  lam: Estimate | null;
  oneMinusRoca: Estimate | null;
  /** With the cut set, in hindsight, to lose 0.1% of ham. */
  spamMissedAtStrictCut: number | null;
}

const STRICT_HAM_LOST = 0.001;

/** Goes through `outcomes` twice. */
export function measure(outcomes: Iterable<Outcome>): Measures {
  const ranking = rank(outcomes);
  const ham = ranking.ham.length;
  const spam = ranking.spam.length;
  const wrong = { ham: 0, spam: 0 };
  for (const outcome of outcomes) wrong[outcome.label] += Number(outcome.spam !== (outcome.label === 'spam'));
  const { ham: hamLost, spam: spamMissed } = wrong;
  const mistakes = [
    { count: hamLost, total: ham },
    { count: spamMissed, total: spam },
  ];
  const both = ham > 0 && spam > 0;
  return {
    ham,
    spam,
    hamLost,
    spamMissed,
    hamMisclassification: ham > 0 ? proportion(hamLost, ham) : null,
    spamMisclassification: spam > 0 ? proportion(spamMissed, spam) : null,
    lam: both ? logisticMean(mistakes) : null,
    oneMinusRoca: both ? areaAbove(ranking) : null,
    spamMissedAtStrictCut: both ? spamMissedAt(ranking, STRICT_HAM_LOST) : null,
  };
}
