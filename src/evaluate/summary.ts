import { withCommas } from '../base/counted.ts';
import type { ClassifierRun, Evaluation } from './evaluation.ts';
import type { Estimate } from './intervals.ts';
import type { Measures } from './measures.ts';

/** A percentage, and its confidence interval if it has one. */
export interface Figure {
  value: string;
  interval: string;
}

const NO_FIGURE: Figure = { value: 'n/a', interval: '' };

export const HEADINGS = ['Ham lost %', 'Spam missed %', 'LAM %', '1-ROCA %', 'Missed % at 0.1%'];

function figureOf(estimate: Estimate | null, digits: number): Figure {
  if (!estimate) return NO_FIGURE;
  const [value = '', low, high] = [estimate.value, estimate.low, estimate.high].map((part) =>
    (part * 100).toFixed(digits),
  );
  return { value, interval: `(${low}-${high})` };
}

/** In step with `HEADINGS`. */
export function figuresOf(measures: Measures): Figure[] {
  const strict = measures.spamMissedAtStrictCut;
  return [
    figureOf(measures.hamMisclassification, 2),
    figureOf(measures.spamMisclassification, 2),
    figureOf(measures.lam, 2),
    figureOf(measures.oneMinusRoca, 3),
    strict === null ? NO_FIGURE : { value: (strict * 100).toFixed(2), interval: '' },
  ];
}

/** What was replayed, and how. */
export function describeEvaluation({ runs, feedback, history, caution, pretrain }: Evaluation): string {
  const { ham = 0, spam = 0 } = runs[0]?.measures ?? {};
  return [
    `${withCommas(ham)} ham and ${withCommas(spam)} spam${history > 0 ? ` after a history of ${withCommas(history)}` : ''}`,
    `${feedback === 'full' ? 'full feedback' : 'feedback from moves'}, ${caution} caution`,
    ...(pretrain === null ? [] : [`pretrained on ${pretrain}`]),
  ].join('; ');
}

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);

/** Names the classifier with the lowest 1-ROCA, and those that this mail is too little to tell from it. */
function bestOf(runs: ClassifierRun[]): string[] {
  const ranked = runs
    .flatMap(({ classifier, measures }) => (measures.oneMinusRoca ? [{ classifier, ...measures.oneMinusRoca }] : []))
    .sort((a, b) => a.value - b.value);
  const [best] = ranked;
  if (!best || ranked.length === 1) return [];
  const names = (some: typeof ranked): string => listed(some.map(({ classifier }) => classifier));
  const close = ranked.filter(({ value, low }) => value > best.value && low <= best.high);
  return [
    `Best on this mail, by 1-ROCA: ${names(ranked.filter(({ value }) => value === best.value))}.`,
    ...(close.length > 0 ? [`The lead over ${names(close)} may be chance, as the intervals overlap.`] : []),
  ];
}

/** How to read the table, a sentence at a time. */
export function footnotesOf({ runs }: Evaluation): string[] {
  const lacking = (['ham', 'spam'] as const).find((label) => runs[0]?.measures[label] === 0);
  return [
    ...bestOf(runs),
    'Lower is better in every column. Brackets hold 95% confidence intervals.',
    'The last column is the spam missed by one fixed cut, chosen in hindsight to lose at most 0.1% of ham.',
    ...(lacking ? [`Most measures need ${lacking}, and none was judged.`] : []),
  ];
}

/** The measures for programs, in percent like the table. */
export function jsonOf({ corpus, feedback, history, caution, pretrain, paths, runs }: Evaluation): object {
  const percent = (fraction: number) => Number((fraction * 100).toPrecision(6));
  const inPercent = (estimate: Estimate | null) =>
    estimate && { percent: percent(estimate.value), low: percent(estimate.low), high: percent(estimate.high) };
  const classifiers = runs.map(({ classifier, measures }) => ({
    name: classifier,
    ...measures,
    hamMisclassification: inPercent(measures.hamMisclassification),
    spamMisclassification: inPercent(measures.spamMisclassification),
    lam: inPercent(measures.lam),
    oneMinusRoca: inPercent(measures.oneMinusRoca),
    spamMissedAtStrictCut:
      measures.spamMissedAtStrictCut === null ? null : { percent: percent(measures.spamMissedAtStrictCut) },
  }));
  return { corpus, feedback, history, caution, pretrain, messages: paths.length, classifiers };
}
