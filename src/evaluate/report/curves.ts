import type { ClassifierRun } from '../evaluation.ts';
import { measure, rank, spamMissedAt } from '../measures.ts';
import { chart, type Markup, type Point, type Series } from './chart.ts';
import { countScale, linearScale, logitScale, rangeOf } from './scales.ts';

const CHECKPOINTS = 30;
const BINS = 60;
/** From one point of a ROC curve to the next, the ham lost grows by this factor. */
const ROC_GROWTH = 1.06;

function seriesOf({ classifier }: ClassifierRun, points: Point[], dot?: Point): Series {
  return { name: classifier, look: classifier, points, dot };
}

/** Both labels must have been judged. As in the TREC reports, better is up and to the left. */
export function rocCurves(runs: ClassifierRun[]): Markup {
  const series = runs.map((run) => {
    const { ham, spam, hamLost, spamMissed } = run.measures;
    const ranking = rank(run.log.outcomes());
    const points: Point[] = [];
    for (let lost = 0; lost < ham / 2; ) {
      const missed = spamMissedAt(ranking, (lost + 0.5) / ham);
      points.push([lost / ham, missed]);
      lost = Math.floor(lost * ROC_GROWTH) + 1;
      points.push([Math.min(lost / ham, 1), missed]);
    }
    return seriesOf(run, points, [hamLost / ham, spamMissed / spam]);
  });
  return chart('ROC curves', logitScale('Ham lost %', 0.01, 50), logitScale('Spam missed %', 90, 0.01), series);
}

const LEARNT = [
  ['oneMinusRoca', '1-ROCA'],
  ['hamMisclassification', 'Ham lost'],
  ['spamMisclassification', 'Spam missed'],
] as const;

/** Each measure over all the messages so far. */
export function learningCurves(runs: ClassifierRun[], total: number): Markup[] {
  const counts = Array.from({ length: CHECKPOINTS }, (_, index) => Math.ceil((total * (index + 1)) / CHECKPOINTS));
  const measured = runs.map((run) => ({
    run,
    checkpoints: counts.map((count) => ({ count, ...measure(run.log.outcomes(count)) })),
  }));
  return LEARNT.map(([key, name]) => {
    const series = measured.map(({ run, checkpoints }) =>
      seriesOf(
        run,
        checkpoints.flatMap(({ count, [key]: estimate }): Point[] => (estimate ? [[count, estimate.value]] : [])),
      ),
    );
    const range = rangeOf(series.flatMap(({ points }) => points.map(([, value]) => value)));
    const judged = linearScale('Messages judged', 0, Math.max(total, 6));
    return chart(`Learning curve: ${name} so far`, judged, logitScale(`${name} %`, ...range), series);
  });
}

export function scoreDistribution({ classifier, log }: ClassifierRun): Markup {
  const scores = new Float64Array(Array.from(log.outcomes(), ({ score }) => score)).sort();
  const cut = log.lastCut;
  // A few extreme scores would squeeze the rest, so they join the outermost bins.
  const extremes = Math.floor(scores.length / 1000);
  const ends = [scores[extremes], scores.at(-1 - extremes), cut].filter((end): end is number => Number.isFinite(end));
  const span = Math.max(...ends) - Math.min(...ends) || 1;
  const from = Math.min(...ends) - span / BINS;
  const to = from + span + (2 * span) / BINS;
  const x = linearScale('Score', from, to);

  const bins = { ham: new Array<number>(BINS).fill(0), spam: new Array<number>(BINS).fill(0) };
  for (const { label, score } of log.outcomes()) {
    const bin = Math.min(Math.floor(x.place(score) * BINS), BINS - 1);
    bins[label][bin] = (bins[label][bin] ?? 0) + 1;
  }
  const edge = (bin: number) => from + ((to - from) * bin) / BINS;
  const series = Object.entries(bins).map(([label, counts]): Series => {
    const steps = counts.flatMap((count, bin) => [bin, bin + 1].map((side): Point => [edge(side), count]));
    return { name: label, look: `area ${label}`, points: [[from, 0], ...steps, [to, 0]] };
  });
  const line = [0, Number.POSITIVE_INFINITY].map((height): Point => [cut, height]);
  const y = countScale('Messages', Math.max(...bins.ham, ...bins.spam));
  return chart(classifier, x, y, [{ name: 'the last cut', look: 'cut', points: line }, ...series], 240);
}
