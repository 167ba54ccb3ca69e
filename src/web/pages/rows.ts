import type { Account } from '../../config/account.ts';
import { CAUSES } from '../../learning/causes.ts';
import type { correctionFor } from '../../review/activity.ts';
import { actionText, reasonText, scoreText, timeText } from '../../review/words.ts';
import type { Event } from '../../store/history.ts';
import { html, linkTo, type Markup } from '../markup.ts';

export interface Row {
  account: Account;
  event: Event;
  correction: ReturnType<typeof correctionFor>;
}

export interface RowOptions {
  /** There are several accounts. */
  named?: boolean;
  /** What came of a click. */
  outcome?: Markup;
  /** The explanation, if the row is open. */
  why?: Markup;
}

export const newestFirst = (a: Row, b: Row): number => b.event.at - a.event.at;

export const KEYS = html`<p class="keys"><kbd>j</kbd> <kbd>k</kbd> next and previous <kbd>Enter</kbd> why
<kbd>n</kbd> not spam <kbd>s</kbd> spam</p>`;

function badge(event: Event): Markup {
  const { action, cause } = event;
  const isSpam = cause ? CAUSES[cause].label === 'spam' : action === 'moved' || action === 'observed';
  return html`<span class="badge ${isSpam ? 'spam' : 'good'} ${action}">${actionText(event)}</span>`;
}

function grounds(event: Event): Markup {
  if (event.rule !== 'score') return html`${reasonText(event)}`;
  return html`score <b>${scoreText(event.score)}</b>, cut ${scoreText(event.cut)}`;
}

export function row({ account, event, correction }: Row, { named, outcome, why }: RowOptions = {}): Markup {
  const { id, at, sender } = event;
  const subject = event.subject.trim() || '(no subject)';
  const message = { account: account.name, id };
  const label = correction === 'spam' ? 'Spam' : 'Not spam';
  const button =
    correction &&
    html`<form method="post" action="${linkTo(correction, message)}">
<button class="${correction}" aria-description="${subject}">${label}</button></form>`;
  return html`<li class="row" data-message="${linkTo('', message)}"><div class="line">
<div class="what">
<a class="subject" href="${linkTo('message', message)}"><bdi>${subject}</bdi></a>
<div class="from"><bdi>${sender || '(no sender)'}</bdi>${named && html`<bdi class="account">${account.name}</bdi>`}
<time datetime="${new Date(at).toISOString()}">${timeText(at)}</time></div>
</div>
<div class="verdict">${badge(event)}<span>${grounds(event)}</span></div>
<div class="act">${button}</div>
</div><div class="outcome" role="status">${outcome}</div>${why}</li>`;
}

export function rowList(rows: Row[], named: boolean): Markup {
  return html`<ul class="card rows">${rows.map((each) => row(each, { named }))}</ul>`;
}
