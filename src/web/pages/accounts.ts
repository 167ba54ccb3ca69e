import { counted } from '../../base/counted.ts';
import { agoText } from '../../base/time.ts';
import { RECENT_DAYS } from '../../review/activity.ts';
import { html, linkTo, type Markup, type Query } from '../markup.ts';
import type { Overview } from '../records.ts';
import { dayChart, scoreChart } from './charts.ts';
import { blank, page, pageNumberOf, pager } from './layout.ts';
import { adviceOf, conditionLine, type Moment, toneOf, worstFirst } from './standing.ts';

const PAGE_SIZE = 10;

function card(overview: Overview, moment: Moment): Markup {
  const { health, tally, margins } = overview;
  const { name, condition, succeeded, lessons, said, inferred, totals } = health;
  const facts = [
    ...(condition === 'failing'
      ? [succeeded ? `Last worked ${agoText(succeeded, moment.now)}` : 'No sweep has worked yet']
      : []),
    `${counted(totals.sweeps, 'sweep')} in all${totals.failures > 0 ? `, ${totals.failures} failed` : ''}`,
    `${counted(lessons.ham, 'good lesson')} and ${counted(lessons.spam, 'spam lesson')}, ${said.ham + said.spam} by your own word`,
    `${inferred.ham + inferred.spam} more inferred`,
  ];
  return html`<section class="card account-card">
<div class="standing ${toneOf(health)}"><div class="heading"><h2><bdi>${name}</bdi></h2>${conditionLine(health, moment.now)}</div>
${adviceOf(overview, moment, 'accounts')}</div>
${Object.values(tally).some(Boolean) && html`<div class="charts">${dayChart(overview)}${scoreChart(margins)}</div>`}
<p class="facts">${facts.map((fact) => html`<span>${fact}</span>`)}<a href="${linkTo('history', { account: name })}">History</a></p>
</section>`;
}

export function accountsPage(all: Overview[], query: Query, moment: Moment): Markup {
  const overviews = all.filter(({ account }) => account.name === (query.account ?? account.name)).sort(worstFirst);
  const pages = Math.ceil(overviews.length / PAGE_SIZE);
  const number = Math.min(pageNumberOf(query), pages);
  const cards = overviews.slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE).map((overview) => card(overview, moment));
  return page(
    'Accounts',
    html`<p class="lead">Each message of the last ${RECENT_DAYS} days counts once, by where it ended.
Missed mail is what you moved to Junk, and rescued mail what you took out.</p>
${cards.length > 0 ? cards : blank('No such account', 'It is not in the config.')}${pager('accounts', query, number, pages)}`,
  );
}
