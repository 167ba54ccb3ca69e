import { withCommas } from '../../base/counted.ts';
import { matcherFor, NOT_IN_HISTORY } from '../../review/search.ts';
import { faultMarkup, html, type Markup, type Query } from '../markup.ts';
import { KINDS } from '../packed-history.ts';
import type { Overview } from '../records.ts';
import { blank, page, pageNumberOf, pager } from './layout.ts';
import { KEYS, type Row, rowList } from './rows.ts';

const PAGE_SIZE = 50;

/** For each account, the indexes of the rows that the query asks for, newest first. */
function search(overviews: Overview[], { q, show, until }: Query): number[][] {
  const matches = q ? matcherFor(q) : undefined;
  const latest = Number(until) || Number.POSITIVE_INFINITY;
  return overviews.map(({ history }) =>
    history
      .find(show, matches)
      .filter((index) => history.timeAt(index) <= latest)
      .sort((a, b) => history.timeAt(b) - history.timeAt(a)),
  );
}

/** Merges the accounts' finds by time, and unpacks only the rows of one page. */
function rowsOf(overviews: Overview[], finds: number[][], number: number): Row[] {
  const end = number * PAGE_SIZE;
  return overviews
    .flatMap((overview, position) =>
      (finds[position] ?? []).slice(0, end).map((index) => ({ overview, index, at: overview.history.timeAt(index) })),
    )
    .sort((a, b) => b.at - a.at)
    .slice(end - PAGE_SIZE, end)
    .map(({ overview: { account, history }, index }) => ({ ...history.rowAt(index), account }));
}

function choice(name: string, any: string, choices: { value: string; text: string }[], query: Query): Markup {
  const options = choices.map(
    ({ value, text }) => html`<option value="${value}" ${value === query[name] && 'selected'}>${text}</option>`,
  );
  return html`<select name="${name}" aria-label="${name}"><option value="">${any}</option>${options}</select>`;
}

export function historyPage(all: Overview[], query: Query): Markup {
  const overviews = all.filter(({ account }) => !query.account || account.name === query.account);
  const finds = search(overviews, query);
  const total = finds.reduce((sum, { length }) => sum + length, 0);
  const pages = Math.ceil(total / PAGE_SIZE);
  const number = Math.min(pageNumberOf(query), pages);
  // Later pages leave out what has arrived since the first, so that no row shifts onto two of them.
  const until = rowsOf(overviews, finds, 1)[0]?.event.at;

  const named = all.length > 1;
  const names = all.map(({ account }) => ({ value: account.name, text: account.name }));
  const troubles = overviews.map(
    ({ account, damage }) =>
      damage && html`<p class="card standing bad"><b><bdi>${account.name}</bdi></b> ${faultMarkup(damage)}</p>`,
  );
  const nothing =
    query.q || query.show
      ? blank(
          'Nothing matches',
          html`Try fewer words, or <a href="history">see the whole history</a>. ${NOT_IN_HISTORY}`,
        )
      : blank('No history yet', 'Every verdict and lesson shows here, from the first sweep on.');
  const found = html`<p class="lead">${withCommas(total)} ${total === 1 ? 'entry' : 'entries'}, newest first</p>
${rowList(rowsOf(overviews, finds, number), named)}${pager('history', { ...query, until: String(until) }, number, pages)}${KEYS}`;
  return page(
    'History',
    html`<form class="search" role="search" action="history" autocomplete="off">
<input type="search" name="q" value="${query.q}" placeholder="Name, address or subject" aria-label="Name, address or subject">
${choice('show', 'All kinds', KINDS, query)}${named && choice('account', 'All accounts', names, query)}
<button>Search</button></form>
${troubles}${total > 0 ? found : nothing}`,
  );
}
