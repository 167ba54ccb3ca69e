import { printable } from '../../base/printable.ts';
import { timeText } from '../../base/time.ts';
import { type Evidence, heaviest } from '../../filter/classifier.ts';
import type { Excerpt } from '../../mail/excerpt.ts';
import { addressesIn } from '../../mail/origin.ts';
import { readableHeader } from '../../mail/readable-header.ts';
import type { Corrected, Correction } from '../../review/correct.ts';
import type { Explanation } from '../../review/explain.ts';
import { actionText, outlookText, reasonText, scoreText } from '../../review/words.ts';
import type { Event } from '../../store/history.ts';
import { highlight } from '../highlight.ts';
import { html, type Markup } from '../markup.ts';
import { page } from './layout.ts';
import { listButtons, standingEntries } from './lists.ts';
import { type Row, type RowOptions, row, senderMarkup } from './rows.ts';

const MAX_REASONS_EACH_WAY = 4;
const SHOWN_EACH_WAY = 8;
/** Far more than are shown, or the header's evidence would leave none to mark in the text. */
export const EVIDENCE_EACH_WAY = 200;

function reasonList(heading: string, look: string, reasons: Explanation['reasons']): Markup | undefined {
  if (reasons.length === 0) return undefined;
  const items = reasons.slice(0, MAX_REASONS_EACH_WAY).map(({ sentence }) => html`<li>${printable(sentence)}</li>`);
  return html`<div class="reasons ${look}"><h3>${heading}</h3><ul>${items}</ul></div>`;
}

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

/** Lessons of the first version keep no date, so the server's stands in. */
function envelope(excerpt: Excerpt, received: number | undefined): Markup {
  const { header, recipient = addressesIn(header, 'To')[0], date } = excerpt;
  const [label, time] = date ? ['Date', date] : ['Received', received];
  return html`<dl class="envelope"><dt>From</dt><dd>${senderMarkup(excerpt)}</dd>
${recipient && html`<dt>To</dt><dd><bdi>${recipient}</bdi></dd>`}
${time ? html`<dt>${label}</dt><dd>${timeText(time)}</dd>` : ''}</dl>`;
}

function body({ text, makeup }: Excerpt, evidence: Evidence[]): Markup {
  const alt = makeup?.altText && !text.includes(makeup.altText) && makeup.altText;
  const notes = [
    !text && !makeup?.padded && 'It has no text.',
    alt && html`Its images are described as: <bdi>${alt}</bdi>`,
    makeup?.padded
      ? 'The text is cut short: so much else comes before it that it was not all reached.'
      : makeup?.cutShort && 'The text is cut short: only its start was read.',
  ];
  return html`${text && html`<div class="text" tabindex="0">${highlight(text.replace(/\n\s*\n/g, '\n\n'), evidence)}</div>`}
${notes.map((note) => note && html`<p class="faint">${note}</p>`)}`;
}

function letter(excerpt: Excerpt, { evidence, place }: Explanation, buttons: Markup): Markup {
  const shown = (test: (piece: Evidence) => boolean): Evidence[] => heaviest(evidence.filter(test), SHOWN_EACH_WAY);
  const inBody = shown(({ where }) => where === 'body');
  const inHeader = shown(({ where }) => where === 'header');
  const forSpam = shown(({ weight }) => weight > 0);
  const againstSpam = shown(({ weight }) => weight < 0);
  // The filter keeps only the time zone of the date.
  const header = readableHeader(excerpt.header).replace(/^date:/im, 'Time zone:');
  return html`<div class="reading"><div class="letter">
<p dir="auto"><b>${highlight(excerpt.subject, [...inBody, ...inHeader])}</b></p>
${envelope(excerpt, place?.received)}${body(excerpt, inBody)}
${excerpt.attachments.map((attachment) => html`<p class="faint">Attached: <bdi>${highlight(attachment, inBody)}</bdi></p>`)}
<details><summary>What the filter reads of the header</summary>
<div class="text header" tabindex="0">${highlight(header, inHeader)}</div></details>
</div>${buttons}<div class="evidence">
${weighed('Words for spam', 'spam', forSpam)}
${weighed('Words against', 'good', againstSpam)}
</div></div>`;
}

function onlyRow(message: Row, options: RowOptions): Markup {
  return page('Message', html`<ul class="card rows">${row(message, { named: true, ...options })}</ul>`);
}

export function messagePage(message: Row, explanation: Explanation): Markup {
  const { events, place, excerpt, reasons, verdict } = explanation;
  const lists = [
    reasonList(
      'For spam',
      'spam',
      reasons.filter(({ weight }) => weight > 0),
    ),
    reasonList(
      'Against spam',
      'good',
      reasons.filter(({ weight }) => weight < 0),
    ),
  ];
  const why = html`<div class="why">${verdict?.spam ? lists : lists.toReversed()}<dl>${events.map(step)}
<dt>Now</dt><dd>${outlookText(explanation)}</dd>
${place && html`<dt>Last seen</dt><dd>in <bdi>${place.folder}</bdi>${place.pinned && '; no sweep will move it'}</dd>`}</dl>
${excerpt ? letter(excerpt, explanation, listButtons(message)) : listButtons(message)}</div>`;
  return onlyRow(message, { why });
}

function outcomeOf(correction: Correction, { outcome, folder, error }: Corrected): Markup {
  const place = html`<bdi>${folder}</bdi>`;
  switch (outcome) {
    case 'done':
      return html`<p class="fine">Now in ${place}, and learnt as ${correction === 'spam' ? 'spam' : 'good'}.</p>`;
    case 'already':
      return html`<p class="fine">Already in ${place}.</p>`;
    case 'pending':
      return html`<p class="waiting">Saved, but the server has not confirmed the move. The next sweep finishes it.
<span class="cause faint">${error}</span></p>`;
    case 'trashed':
      return html`<p class="bad">It has been deleted, and is in ${place}. Your mail app can move it back.</p>`;
    case 'gone':
      return html`<p class="bad">Not found: it has been deleted or purged, or moved to a folder that is not watched.</p>`;
    case 'failed':
      return html`<p class="bad">Not moved: ${error}</p>`;
  }
}

export function correctedPage(message: Row, correction: Correction, corrected: Corrected): Markup {
  const standing = standingEntries(message, correction === 'spam' ? 'allow' : 'block');
  return onlyRow(message, { outcome: html`${outcomeOf(correction, corrected)}${standing}` });
}

export function listChangedPage(message: Row, outcome: Markup): Markup {
  return onlyRow(message, { outcome, why: html`<div class="why">${listButtons(message)}</div>` });
}
