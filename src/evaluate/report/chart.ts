import { html } from 'hono/html';
import { groupBy } from '../../base/group.ts';
import { listed } from '../summary.ts';
import type { Scale } from './scales.ts';

/** HTML in which every value has been escaped. */
export type Markup = ReturnType<typeof html>;

export type Point = [x: number, y: number];

export interface Series {
  /** The tooltip. */
  name: string;
  /** Classes of the style sheet. */
  look: string;
  points: Point[];
  dot?: Point;
}

const WIDTH = 520;
const MARGIN = { left: 66, right: 30, top: 10, bottom: 46 };

export function chart(title: string, x: Scale, y: Scale, series: Series[], height = 360): Markup {
  const { left, top } = MARGIN;
  const right = WIDTH - MARGIN.right;
  const bottom = height - MARGIN.bottom;
  const across = (value: number) => (left + x.place(value) * (right - left)).toFixed(1);
  const up = (value: number) => (bottom - y.place(value) * (bottom - top)).toFixed(1);

  const columns = x.ticks.map(
    ({ value, text }) =>
      html`<path class="grid" d="M${across(value)} ${top}V${bottom}"/><text x="${across(value)}" y="${bottom + 18}">${text}</text>`,
  );
  const rows = y.ticks.map(
    ({ value, text }) =>
      html`<path class="grid" d="M${left} ${up(value)}H${right}"/><text class="row" x="${left - 8}" y="${up(value)}">${text}</text>`,
  );
  const traceOf = ({ points }: Series): string => points.map(([a, b]) => `${across(a)},${up(b)}`).join(' ');
  const hidden = [...groupBy(series, traceOf)].filter(([trace, same]) => trace !== '' && same.length > 1);
  const notes = hidden.map(([, same]) => html`<p>${listed(same.map(({ name }) => name))} have the same curve.</p>`);
  // The first series is drawn last, over the others.
  const lines = series.toReversed().map(
    (line) => html`<g class="series ${line.look}"><title>${line.name}</title>
<polyline points="${traceOf(line)}"/>
${line.dot && html`<circle cx="${across(line.dot[0])}" cy="${up(line.dot[1])}" r="4.5"/>`}</g>`,
  );

  return html`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${title}: ${y.title} against ${x.title}">
${columns}${rows}
<rect class="grid" x="${left}" y="${top}" width="${right - left}" height="${bottom - top}"/>
<text x="${(left + right) / 2}" y="${height - 6}">${x.title}</text>
<text transform="translate(13 ${(top + bottom) / 2}) rotate(-90)">${y.title}</text>
${lines}
</svg>${notes}</figure>`;
}
