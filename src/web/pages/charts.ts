import { withCommas } from '../../base/counted.ts';
import { groupBy } from '../../base/group.ts';
import { timeText } from '../../base/time.ts';
import { countScale } from '../../evaluate/report/scales.ts';
import type { Ending } from '../../learning/stories.ts';
import { scoreText } from '../../review/words.ts';
import { html, type Markup } from '../markup.ts';
import type { Records } from '../records.ts';

const ENDINGS: { ending: Ending; word: string; meaning: string }[] = [
  { ending: 'kept', word: 'kept', meaning: 'Left in the inbox' },
  { ending: 'wouldMove', word: 'would move', meaning: 'Taken for spam while observing' },
  { ending: 'moved', word: 'moved', meaning: 'Moved to Junk by a sweep' },
  { ending: 'missed', word: 'missed', meaning: 'Moved to Junk by you' },
  { ending: 'rescued', word: 'rescued', meaning: 'Taken out of Junk by you' },
];
/** So that one message does not fill a strip. */
const MIN_PEAK = 4;
const BINS_EACH_SIDE = 18;
/** This share of the scores sets the axis. The rest would squeeze it, and join the outermost bins. */
const SHARE_IN_REACH = 0.99;

interface Bar {
  /** From 0 to 1. */
  height: number;
  look: string;
  tip: string;
}

/** It stretches to any size, so its labels are outside it. */
function bars(label: string, all: Bar[], overlay?: Markup): Markup {
  const shapes = all.map(({ height, look, tip }, x) => {
    const tall = height > 0 ? Math.max(Math.round(height * 100), 6) : 0;
    return html`<g><title>${tip}</title><rect class="slot" x="${x}" width="1" height="100"/>
<rect class="${look}" x="${x + 0.125}" y="${100 - tall}" width="0.75" height="${tall}"/></g>`;
  });
  return html`<svg viewBox="0 0 ${all.length} 100" preserveAspectRatio="none" role="img" aria-label="${label}">${shapes}${overlay}</svg>`;
}

const dayOf = (time: number): string => timeText(time).slice(0, 10);

/** One strip for each count, with a scale of its own: a day's few mistakes would vanish beside its kept mail. */
export function dayChart({ days, tally: totals }: Records): Markup {
  const endings = ENDINGS.filter(({ ending }) => ending !== 'wouldMove' || totals.wouldMove > 0);
  const strips = endings.map(({ ending, word, meaning }) => {
    const peak = Math.max(MIN_PEAK, ...days.map(({ tally }) => tally[ending]));
    const look = ending === 'wouldMove' ? 'waiting' : ending;
    const all = days.map(({ start, tally }) => ({
      height: tally[ending] / peak,
      look,
      tip: `${dayOf(start)}: ${tally[ending]} ${word}`,
    }));
    return html`<span class="total ${look}" title="${meaning}"><b>${withCommas(totals[ending])}</b> ${word}</span>
${bars(`${meaning}, by day`, all)}`;
  });
  const lines = days
    .filter(({ tally }) => Object.values(tally).some(Boolean))
    .reverse()
    .map(
      ({ start, tally }) =>
        html`<tr><th>${dayOf(start)}</th>${endings.map(({ ending }) => html`<td>${tally[ending]}</td>`)}</tr>`,
    );
  return html`<figure class="days"><figcaption>Mail by day <output></output></figcaption>
<div class="strips">${strips}<span></span><div class="axis"><span>${dayOf(days[0]?.start ?? 0)}</span><span>today</span></div></div>
<details><summary>Each day's counts</summary>
<table><tr><th>day</th>${endings.map(({ word }) => html`<th>${word}</th>`)}</tr>${lines}</table></details></figure>`;
}

/** The cut moves as the filter learns, so each score is drawn at its distance from the cut of its day. */
export function scoreChart(margins: Float32Array): Markup {
  const caption = html`<figcaption>Scores against the cut <span class="faint">(log scale)</span> <output></output></figcaption>`;
  if (margins.length === 0)
    return html`<figure class="scores">${caption}<p class="none">No mail has been scored yet.</p></figure>`;
  const reach = Float64Array.from(margins, Math.abs).sort()[Math.floor(margins.length * SHARE_IN_REACH)] || 1;
  const width = reach / BINS_EACH_SIDE;
  const binned = groupBy(margins, (margin) =>
    Math.min(Math.max(Math.ceil(margin / width), 1 - BINS_EACH_SIDE), BINS_EACH_SIDE),
  );
  const scale = countScale('Messages', Math.max(...Array.from(binned.values(), ({ length }) => length)));
  const all = Array.from({ length: 2 * BINS_EACH_SIDE }, (_, index): Bar => {
    const bin = index + 1 - BINS_EACH_SIDE;
    const count = binned.get(bin)?.length ?? 0;
    const tip = `${count} at about ${scoreText(Math.abs(bin - 0.5) * width)} ${bin > 0 ? 'over' : 'under'} the cut`;
    return { height: scale.place(count), look: bin > 0 ? 'moved' : 'kept', tip };
  });
  const over = margins.filter((margin) => margin > 0).length;
  const cut = html`<path class="cut" d="M${BINS_EACH_SIDE} 0V100"/>`;
  return html`<figure class="scores">${caption}
<div class="axis"><span class="total kept"><b>${withCommas(margins.length - over)}</b> under</span>
<span class="total moved"><b>${withCommas(over)}</b> over</span></div>
${bars('Messages by their distance from the cut, on a logarithmic scale', all, cut)}
<div class="axis"><span>−${scoreText(reach)}</span><span>the cut</span><span>+${scoreText(reach)}</span></div></figure>`;
}
