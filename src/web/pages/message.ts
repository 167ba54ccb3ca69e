import { type Evidence, heaviest } from '../../filter/classifier.ts';
import type { Excerpt } from '../../mail/excerpt.ts';
import type { Corrected, Correction } from '../../review/correct.ts';
import type { Explanation } from '../../review/explain.ts';
import { actionText, outlookText, reasonText, scoreText, timeText } from '../../review/words.ts';
import type { Event } from '../../store/history.ts';
import { highlight } from '../highlight.ts';
import { html, type Markup } from '../markup.ts';
import { page } from './layout.ts';
import { type Row, type RowOptions, row } from './rows.ts';

const SHOWN_EACH_WAY = 10;
/** Far more than are shown, or the header's evidence would leave none to mark in the text. */
export const EVIDENCE_EACH_WAY = 200;

function step(event: Event): Markup {
  const { at, score, cut } = event;
  const scores = score !== undefined && ` (score ${scoreText(score)}, cut ${scoreText(cut)})`;
  return html`<dt>${timeText(at)}</dt><dd><b>${actionText(event)}</b>, because ${reasonText(event)}${scores}</dd>`;
}

function weighed(heading: string, look: string, evidence: Evidence[]): Markup {
  const items = evidence.map(
    ({ feature, where, weight }) =>
      html`<li title="In the ${where}: ${feature}"><mark class="${look}"><bdi>${feature}</bdi></mark><span>${Math.abs(weight).toFixed(3)}</span></li>`,
  );
  return html`<div><h3>${heading}</h3>${items.length > 0 ? html`<ul>${items}</ul>` : html`<p class="faint">Nothing.</p>`}</div>`;
}

function letter({ subject, text, header, attachments }: Excerpt, evidence: Evidence[]): Markup {
  const shown = (test: (piece: Evidence) => boolean): Evidence[] => heaviest(evidence.filter(test), SHOWN_EACH_WAY);
  const inBody = shown(({ where }) => where === 'body');
  const inHeader = shown(({ where }) => where === 'header');
  const forSpam = shown(({ weight }) => weight > 0);
  const againstSpam = shown(({ weight }) => weight < 0);
  const body = text.replace(/\n\s*\n/g, '\n\n');
  return html`<div class="reading"><div class="letter">
<p dir="auto"><b>${highlight(subject, [...inBody, ...inHeader])}</b></p>
<div class="text" dir="auto" tabindex="0">${body ? highlight(body, inBody) : html`<i class="faint">It has no text.</i>`}</div>
${attachments.map((attachment) => html`<p class="faint">Attached: <bdi>${highlight(attachment, inBody)}</bdi></p>`)}
<details><summary>Header${inHeader.length > 0 && ', with its evidence'}</summary>
<div class="text header" tabindex="0">${highlight(header, inHeader)}</div></details>
</div><div class="evidence">
${weighed('For spam', 'spam', forSpam)}
${weighed('Against spam', 'good', againstSpam)}
</div></div>`;
}

function onlyRow(message: Row, options: RowOptions): Markup {
  return page('Message', html`<ul class="card rows">${row(message, { named: true, ...options })}</ul>`);
}

export function messagePage(message: Row, explanation: Explanation): Markup {
  const { events, place, excerpt, evidence } = explanation;
  const why = html`<div class="why"><dl>${events.map(step)}
<dt>Now</dt><dd>${outlookText(explanation)}</dd>
${place && html`<dt>Last seen</dt><dd>in <bdi>${place.folder}</bdi>${place.pinned && '; no sweep will move it'}</dd>`}</dl>
${excerpt && letter(excerpt, evidence)}</div>`;
  return onlyRow(message, { why });
}

function outcomeOf(correction: Correction, { outcome, folder, error }: Corrected): Markup {
  if (outcome === 'failed') return html`<p class="bad">Not moved: ${error}</p>`;
  if (outcome === 'gone') return html`<p class="bad">Not found: it has been deleted or purged.</p>`;
  if (outcome === 'already') return html`<p class="fine">Already in <bdi>${folder}</bdi>.</p>`;
  return html`<p class="fine">Now in <bdi>${folder}</bdi>, and learnt as ${correction === 'spam' ? 'spam' : 'good'}.</p>`;
}

export function correctedPage(message: Row, correction: Correction, corrected: Corrected): Markup {
  return onlyRow(message, { outcome: outcomeOf(correction, corrected) });
}
