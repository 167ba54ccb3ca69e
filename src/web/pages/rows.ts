import { printable } from '../../base/printable.ts';
import { timeText } from '../../base/time.ts';
import type { Account } from '../../config/account.ts';
import { isAboutMessage } from '../../learning/stories.ts';
import { actionText, isByScore, leansToSpam, reasonText, scoreText } from '../../review/words.ts';
import type { Event } from '../../store/history.ts';
import { html, linkTo, type Markup, type Query } from '../markup.ts';
import type { Listed } from '../packed-history.ts';

export interface Row extends Listed {
  account: Account;
}

export interface RowOptions {
  /** There are several accounts. */
  named?: boolean;
  /** What came of a click. */
  outcome?: Markup;
  /** The explanation, if the row is open. */
  why?: Markup;
}

export const KEYS = html`<p class="keys"><kbd>j</kbd> <kbd>k</kbd> next and previous <kbd>Enter</kbd> why
<kbd>n</kbd> not spam <kbd>s</kbd> spam</p>`;

/** What names a row's message in a link. */
export const queryOf = ({ account, event }: Row): Query => ({ account: account.name, id: event.id });

/** A name can be made to look like an address, so the real one is always there in full. */
export function senderMarkup({ name, sender }: Pick<Event, 'name' | 'sender'>): Markup {
  const address = html`<bdi class="address">${printable(sender) || 'no address'}</bdi>`;
  return name && name !== sender ? html`<bdi class="name">${name}</bdi> <span>&lt;${address}&gt;</span>` : address;
}

function verdict(event: Event): Markup {
  const grounds = isByScore(event)
    ? html`score <b>${scoreText(event.score)}</b>, cut ${scoreText(event.cut)}`
    : reasonText(event);
  return html`<span class="badge ${leansToSpam(event) ? 'spam' : 'good'} ${event.action}">${actionText(event)}</span><span>${grounds}</span>`;
}

function act(message: Row, subject: string): Markup | undefined {
  const { correction, state } = message;
  const note = (state === 'trashed' && 'In Trash') || (state === 'gone' && 'Not found');
  if (!correction) return note ? html`<span class="faint">${note}</span>` : undefined;
  return html`<form method="post" action="${linkTo(correction, queryOf(message))}">
<button class="${correction}" aria-description="${subject}">${correction === 'spam' ? 'Spam' : 'Not spam'}</button></form>`;
}

export function row(message: Row, { named, outcome, why }: RowOptions = {}): Markup {
  const { account, event, state } = message;
  const stamp = html`${named && html`<bdi class="account">${account.name}</bdi>`}
<time datetime="${new Date(event.at).toISOString()}">${timeText(event.at)}</time>`;
  if (!isAboutMessage(event)) {
    return html`<li class="note"><b>${actionText(event)}</b>: ${reasonText(event)}<div class="from">${stamp}</div></li>`;
  }
  const subject = event.subject.trim() || '(no subject)';
  const waiting =
    state === 'waiting' && html`<p class="waiting">You asked for this to be moved. The next sweep does it.</p>`;
  return html`<li class="row" data-message="${linkTo('', queryOf(message))}"><div class="line">
<div class="what">
<a class="subject" href="${linkTo('message', queryOf(message))}"><bdi>${subject}</bdi></a>
<div class="from">${senderMarkup(event)}${stamp}</div>
</div>
<div class="verdict">${verdict(event)}</div>
<div class="act">${act(message, subject)}</div>
</div><div class="outcome" role="status">${outcome ?? waiting}</div>${why}</li>`;
}

export function rowList(rows: Row[], named: boolean): Markup {
  return html`<ul class="card rows">${rows.map((each) => row(each, { named }))}</ul>`;
}
