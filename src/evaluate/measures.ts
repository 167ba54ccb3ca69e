import type { Label, Verdict } from '../filter/classifier.ts';
import { type Estimate, logisticMean, proportion, withVariance } from './intervals.ts';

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

/** The scores of each label, lowest first. */
export type Ranking = Record<Label, Float64Array>;

export function rank(outcomes: Iterable<{ label: Label; score: number }>): Ranking {
  const scores: Record<Label, number[]> = { ham: [], spam: [] };
  for (const { label, score } of outcomes) scores[label].push(score);
  return { ham: new Float64Array(scores.ham).sort(), spam: new Float64Array(scores.spam).sort() };
}

/** For each score, the share of `others` below it, with a tie counting half. Both are sorted. */
function placements(scores: Float64Array, others: Float64Array): Float64Array {
  let below = 0;
  let notAbove = 0;
  return scores.map((score) => {
    while ((others[below] ?? Number.NaN) < score) below++;
    while ((others[notAbove] ?? Number.NaN) <= score) notAbove++;
    return (below + notAbove) / 2 / others.length;
  });
}

function mean(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function varianceOfMean(values: Float64Array): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** 1-ROCA: the chance that a ham outscores a spam, with DeLong's variance. Needs both labels. */
function areaAbove({ ham, spam }: Ranking): Estimate {
  const ofHam = placements(ham, spam);
  const area = mean(ofHam);
  const variance = varianceOfMean(ofHam) + varianceOfMean(placements(spam, ham));
  if (variance > 0) return withVariance(area, variance);
  // A perfect ranking or a lone message shows no spread: bound the area by the pairs that share no message.
  const pairs = Math.min(ham.length, spam.length);
  return proportion(area * pairs, pairs);
}

/** The share of spam missed by the lowest cut that loses at most `lost` of the ham. Needs both labels. */
export function spamMissedAt({ ham, spam }: Ranking, lost: number): number {
  const cut = ham[ham.length - 1 - Math.floor(lost * ham.length)] ?? Number.NEGATIVE_INFINITY;
  return (spam.findLastIndex((score) => score <= cut) + 1) / spam.length;
}
