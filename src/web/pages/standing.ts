import { shellWord } from '../../base/shell-word.ts';
import type { Condition, Health } from '../../review/health.ts';
import { agoText } from '../../review/words.ts';
import { faultMarkup, html, type Markup } from '../markup.ts';
import type { Records } from '../records.ts';

const CONDITIONS: Record<Condition, string> = {
  ok: 'Working',
  observing: 'Observing',
  learning: 'Still learning',
  new: 'Not swept yet',
  overdue: 'Overdue',
  braked: 'Braked',
  failing: 'Failing',
};

/** State that cannot be read is a failure, even before a sweep has met it. */
export function withTrouble(health: Health, { trouble }: Records): Health {
  return trouble ? { ...health, condition: 'failing', healthy: false, fault: trouble } : health;
}

export function toneOf({ condition, healthy }: Health): 'fine' | 'waiting' | 'bad' {
  if (condition === 'ok') return 'fine';
  return healthy || condition === 'new' ? 'waiting' : 'bad';
}

export function worstFirst(a: Health, b: Health): number {
  const order = ['bad', 'waiting', 'fine'];
  return order.indexOf(toneOf(a)) - order.indexOf(toneOf(b));
}

export function conditionLine(health: Health, now: number): Markup {
  const { condition, last } = health;
  return html`<span class="condition ${toneOf(health)}">${CONDITIONS[condition]}</span>
${last && html`<span class="faint">last sweep ${agoText(last.at, now)}</span>`}`;
}

export function adviceOf({ name, fault, condition }: Health): Markup | undefined {
  if (!fault) return undefined;
  const next = condition === 'failing' && html` <code>mailsweep check ${shellWord(name)}</code> tests the account.`;
  return html`<p class="advice">${faultMarkup(fault)}${next}</p>`;
}
