import { counted } from '../../base/counted.ts';
import type { Account } from '../../config/account.ts';
import { isRecent, RECENT_DAYS } from '../../review/activity.ts';
import type { Health } from '../../review/health.ts';
import { agoText } from '../../review/words.ts';
import { html, linkTo, type Markup, type Query } from '../markup.ts';
import { healthOfAll } from '../monitor.ts';
import { recordsOf } from '../records.ts';
import { dayChart, scoreChart } from './charts.ts';
import { blank, page, pageNumberOf, pager } from './layout.ts';
import { adviceOf, conditionLine, toneOf, withTrouble, worstFirst } from './standing.ts';

const PAGE_SIZE = 10;

async function card(account: Account, known: Health, now: number): Promise<Markup> {
  const records = await recordsOf(account);
  const health = withTrouble(known, records);
  const { name, last, succeeded, lessons, totals } = health;
  const recent = records.events.filter((event) => isRecent(event, now));
  const facts = [
    ...(last?.error ? [succeeded ? `Last worked ${agoText(succeeded, now)}` : 'No sweep has worked yet'] : []),
    `${counted(totals.sweeps, 'sweep')}${totals.failures > 0 ? `, ${totals.failures} failed` : ''}`,
    `${counted(lessons.ham, 'good lesson')} and ${counted(lessons.spam, 'spam lesson')}`,
  ];
  return html`<section class="card account-card">
<div class="standing ${toneOf(health)}"><div class="heading"><h2><bdi>${name}</bdi></h2>${conditionLine(health, now)}</div>
${adviceOf(health)}</div>
${recent.length > 0 && html`<div class="charts">${dayChart(recent, now)}${scoreChart(recent)}</div>`}
<p class="facts">${facts.map((fact) => html`<span>${fact}</span>`)}<a href="${linkTo('history', { account: name })}">History</a></p>
</section>`;
}

export async function accountsPage(all: Account[], query: Query, now: number): Promise<Markup> {
  const accounts = new Map(all.filter(({ name }) => name === (query.account ?? name)).map((it) => [it.name, it]));
  const healths = (await healthOfAll([...accounts.values()], now)).sort(worstFirst);
  const pages = Math.ceil(healths.length / PAGE_SIZE);
  const number = Math.min(pageNumberOf(query), pages);
  const cards: Markup[] = [];
  for (const health of healths.slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE)) {
    const account = accounts.get(health.name);
    if (account) cards.push(html`${await card(account, health, now)}`);
  }
  return page(
    'Accounts',
    html`<p class="lead">The last ${RECENT_DAYS} days. Missed mail is what you moved to Junk, and rescued mail what you took out.</p>
${cards.length > 0 ? cards : blank('No such account', 'It is not in the config.')}${pager('accounts', query, number, pages)}`,
  );
}
