import { withCommas } from '../../base/counted.ts';
import { matcherFor, NOT_IN_HISTORY } from '../../review/search.ts';
import { faultMarkup, html, type Markup, type Query } from '../markup.ts';
import { KINDS } from '../packed-history.ts';
import type { Overview } from '../records.ts';
import { blank, page, pageNumberOf, pager } from './layout.ts';
import { KEYS, type Row, rowList } from './rows.ts';

const PAGE_SIZE = 50;

interface Finds {
  /** For each account, the indexes of its rows. */
  indexes: number[][];
  /** Of all those rows, newest first. */
  times: Float64Array;
}

function search(overviews: Overview[], { q, show, until }: Query): Finds {
  const matches = q ? matcherFor(q) : undefined;
  const latest = Number(until) || Number.POSITIVE_INFINITY;
  const indexes = overviews.map(({ history }) =>
    history.find(show, matches).filter((index) => history.timeAt(index) <= latest),
  );
  const times = new Float64Array(indexes.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const [position, { history }] of overviews.entries()) {
    for (const index of indexes[position] ?? []) times[filled++] = history.timeAt(index);
  }
  return { indexes, times: times.sort().reverse() };
}

/** Merges and unpacks only the rows from the span of time that one page covers. */
function rowsOf(overviews: Overview[], { indexes, times }: Finds, number: number): Row[] {
  const start = (number - 1) * PAGE_SIZE;
  const [newest = 0, oldest = 0] = [times[start], times[start + PAGE_SIZE - 1]];
  const onEarlierPages = start - times.indexOf(newest);
  return overviews
    .flatMap(({ account, history }, position) =>
      (indexes[position] ?? [])
        .filter((index) => history.timeAt(index) <= newest && history.timeAt(index) >= oldest)
        .map((index) => ({ account, history, index })),
    )
    .sort((a, b) => b.history.timeAt(b.index) - a.history.timeAt(a.index))
    .slice(onEarlierPages, onEarlierPages + PAGE_SIZE)
    .map(({ account, history, index }) => ({ ...history.rowAt(index), account }));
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
  const total = finds.times.length;
  const pages = Math.ceil(total / PAGE_SIZE);
  const number = Math.min(pageNumberOf(query), pages);
  // Later pages leave out what has arrived since the first, so that no row shifts onto two of them.
  const until = finds.times[0];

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
