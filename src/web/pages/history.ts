import { withCommas } from '../../base/counted.ts';
import type { Account } from '../../config/account.ts';
import { matches } from '../../review/activity.ts';
import type { Event } from '../../store/history.ts';
import { faultMarkup, html, type Markup, type Query } from '../markup.ts';
import { recordsOf } from '../records.ts';
import { blank, page, pageNumberOf, pager } from './layout.ts';
import { KEYS, newestFirst, type Row, rowList } from './rows.ts';

const PAGE_SIZE = 50;

const KINDS: { value: string; text: string; actions: Event['action'][] }[] = [
  { value: 'moved', text: 'Moved', actions: ['moved', 'observed'] },
  { value: 'kept', text: 'Kept', actions: ['kept', 'returned'] },
  { value: 'learnt', text: 'Learnt', actions: ['learnt'] },
];

/** The newest `most` rows that the query asks for, and how many there are in all. */
async function search(accounts: Account[], { q = '', show, account: name }: Query, most: number) {
  const kind = KINDS.find(({ value }) => value === show);
  const isWanted = (event: Event): boolean =>
    (kind?.actions.includes(event.action) ?? true) && (!q || matches(event, q));
  const troubles: Markup[] = [];
  let rows: Row[] = [];
  let total = 0;
  for (const account of accounts.filter((each) => !name || each.name === name)) {
    const { events, corrections, trouble } = await recordsOf(account);
    if (trouble)
      troubles.push(
        html`<p class="card standing bad"><bdi>${account.name}</bdi> is left out: ${faultMarkup(trouble)}</p>`,
      );
    const wanted = events.filter(isWanted).reverse();
    total += wanted.length;
    const found = wanted.map((event) => ({ account, event, correction: corrections.get(event.id) }));
    rows = rows.concat(found).sort(newestFirst).slice(0, most);
  }
  return { rows, total, troubles };
}

function choice(name: string, any: string, choices: { value: string; text: string }[], query: Query): Markup {
  const options = choices.map(
    ({ value, text }) => html`<option value="${value}" ${value === query[name] && 'selected'}>${text}</option>`,
  );
  return html`<select name="${name}" aria-label="${name}"><option value="">${any}</option>${options}</select>`;
}

export async function historyPage(accounts: Account[], query: Query): Promise<Markup> {
  const asked = pageNumberOf(query);
  const { rows, total, troubles } = await search(accounts, query, asked * PAGE_SIZE);
  const pages = Math.ceil(total / PAGE_SIZE);
  const number = Math.min(asked, pages);
  const named = accounts.length > 1;
  const names = accounts.map(({ name }) => ({ value: name, text: name }));
  const nothing =
    query.q || query.show
      ? blank('Nothing matches', html`Try fewer words, or <a href="history">see everything</a>.`)
      : blank('No history yet', 'Every verdict and lesson shows here, from the first sweep on.');
  const found = html`<p class="lead">${withCommas(total)} ${total === 1 ? 'entry' : 'entries'}, newest first</p>
${rowList(rows.slice((number - 1) * PAGE_SIZE), named)}${pager('history', query, number, pages)}${KEYS}`;
  return page(
    'History',
    html`<form class="search" role="search" action="history">
<input type="search" name="q" value="${query.q}" placeholder="Sender or subject" aria-label="Sender or subject">
${choice('show', 'Everything', KINDS, query)}${named && choice('account', 'All accounts', names, query)}
<button>Search</button></form>
${troubles}${total > 0 ? found : nothing}`,
  );
}
