import { shellWord } from '../../base/shell-word.ts';
import { agoText } from '../../base/time.ts';
import type { Condition, Health } from '../../review/health.ts';
import { retryText } from '../../review/words.ts';
import { faultMarkup, html, linkTo, type Markup } from '../markup.ts';
import type { Overview } from '../records.ts';

const CONDITIONS: Record<Condition, string> = {
  ok: 'Working',
  observing: 'Observing',
  learning: 'Still learning',
  new: 'Not swept yet',
  overdue: 'Overdue',
  braked: 'Braked',
  failing: 'Failing',
};

/** What a page is drawn for. */
export interface Moment {
  now: number;
  /** The page is served by the service itself. */
  inService: boolean;
}

export function toneOf({ condition, healthy, warnings }: Health): 'fine' | 'waiting' | 'bad' {
  if (condition === 'ok' && warnings.length === 0) return 'fine';
  return healthy || condition === 'new' ? 'waiting' : 'bad';
}

export function worstFirst(a: Overview, b: Overview): number {
  const order = ['bad', 'waiting', 'fine'];
  return order.indexOf(toneOf(a.health)) - order.indexOf(toneOf(b.health));
}

export function conditionLine(health: Health, now: number): Markup {
  const { condition, last } = health;
  return html`<span class="condition ${toneOf(health)}">${CONDITIONS[condition]}</span>
${last && html`<span class="faint">last sweep ${agoText(last.at, now)}</span>`}`;
}

/** What is wrong or awaited, and what to do. `from` is the page to come back to after a sweep. */
export function adviceOf({ health, damage }: Overview, { now, inService }: Moment, from?: string): Markup {
  const { name, fault, warnings, condition, retryAt } = health;
  const isAwaited = condition === 'new' || condition === 'overdue';
  if (isAwaited && inService) return html`<p class="advice">The service is sweeping it, or is about to.</p>`;
  const faults = [fault ?? [], warnings].flat().map((each) => html`<p class="advice">${faultMarkup(each)}</p>`);
  if (damage || !(isAwaited || condition === 'failing')) return html`${faults}`;
  const next = retryAt
    ? retryText(retryAt, now)
    : !isAwaited && html`<code>mailsweep check ${shellWord(name)}</code> tests the account.`;
  return html`${faults}<form class="retry" method="post" action="${linkTo('sweep', { account: name, from })}">
<button>${isAwaited ? 'Sweep now' : 'Try now'}</button><span role="status">${next}</span></form>`;
}
