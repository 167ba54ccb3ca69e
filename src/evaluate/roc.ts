import type { Label } from '../filter/classifier.ts';
import { type Estimate, proportion, withVariance } from './intervals.ts';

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
export function areaAbove({ ham, spam }: Ranking): Estimate {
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
