import type { Evidence } from '../filter/classifier.ts';
import { html, type Markup } from './markup.ts';

const LETTER = /[\p{L}\p{N}]/u;

/** Where a feature stands in `text`: as whole words if it ever does, since "art" is not what weighed in "party". */
function spansOf(feature: string, text: string): [start: number, end: number][] {
  const words = feature.match(/\S+/g)?.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  if (!words) return [];
  // Some classifiers know words only in lower case.
  const found = text.matchAll(new RegExp(words.join('\\s+'), feature === feature.toLowerCase() ? 'gi' : 'g'));
  const spans = Array.from(found, ({ 0: match, index }): [number, number] => [index, index + match.length]);
  const whole = spans.filter(([start, end]) => !LETTER.test(text.charAt(start - 1) + text.charAt(end)));
  return whole.length > 0 ? whole : spans;
}

function withBreaks(text: string): Markup[] {
  return text.split(/\r?\n/).map((line, index) => (index > 0 ? html`<br>${line}` : html`${line}`));
}

/** `text` with its evidence marked. Where features overlap, their sum decides. */
export function highlight(text: string, evidence: Evidence[]): Markup {
  const weights = new Array<number>(text.length).fill(0);
  for (const { feature, weight } of evidence) {
    for (const [start, end] of spansOf(feature, text)) {
      for (let at = start; at < end; at++) weights[at] = (weights[at] ?? 0) + weight;
    }
  }
  const signs = weights.map(Math.sign);
  const starts = signs.flatMap((sign, at) => (sign === signs[at - 1] ? [] : [at]));
  const runs = starts.map((start, index) => {
    const run = withBreaks(text.slice(start, starts[index + 1]));
    return signs[start] ? html`<mark class="${signs[start] === 1 ? 'spam' : 'good'}">${run}</mark>` : run;
  });
  return html`${runs}`;
}
