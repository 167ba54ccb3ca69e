import { counted } from '../../base/counted.ts';
import type { Account } from '../../config/account.ts';
import { isRecent, RECENT_DAYS, rankedCloseCalls } from '../../review/activity.ts';
import { type Health, healthOf } from '../../review/health.ts';
import type { Event } from '../../store/history.ts';
import { html, linkTo, type Markup } from '../markup.ts';
import { recordsOf } from '../records.ts';
import { blank, page } from './layout.ts';
import { KEYS, newestFirst, type Row, rowList } from './rows.ts';
import { adviceOf, conditionLine, toneOf, withTrouble, worstFirst } from './standing.ts';

const MAX_CLOSE_CALLS = 12;
const MAX_MOVES = 20;
const MAX_ACCOUNTS = 6;

async function gather(accounts: Account[], now: number) {
  const healths: Health[] = [];
  const calls: (Row & { share: number })[] = [];
  const moves: Row[] = [];
  // One at a time: each history is megabytes.
  for (const account of accounts) {
    const records = await recordsOf(account);
    const { events, latest, corrections } = records;
    const isOpen = (event: Event): boolean => isRecent(event, now) && latest.get(event.id) === event;
    const rowOf = (event: Event): Row => ({ account, event, correction: corrections.get(event.id) });
    healths.push(withTrouble(await healthOf(account, now), records));
    const close = rankedCloseCalls(events).filter(({ event }) => isOpen(event) && corrections.get(event.id));
    calls.push(...close.slice(0, MAX_CLOSE_CALLS).map(({ event, share }) => ({ ...rowOf(event), share })));
    const moved = events.filter((event) => (event.action === 'moved' || event.action === 'observed') && isOpen(event));
    moves.push(
      ...moved
        .slice(-MAX_MOVES - MAX_CLOSE_CALLS)
        .reverse()
        .map(rowOf),
    );
  }
  const closest = calls.sort((a, b) => a.share - b.share).slice(0, MAX_CLOSE_CALLS);
  const others = moves.filter((move) => !closest.some(({ event }) => event === move.event));
  return { healths: healths.sort(worstFirst), closest, others: others.sort(newestFirst).slice(0, MAX_MOVES) };
}

function standings(healths: Health[], now: number): Markup {
  const shown = healths.slice(0, MAX_ACCOUNTS).map(
    (health) => html`<li class="card standing ${toneOf(health)}"><div class="heading">
<a href="${linkTo('accounts', { account: health.name })}"><bdi>${health.name}</bdi></a>${conditionLine(health, now)}</div>
${adviceOf(health)}</li>`,
  );
  const more = healths.length - shown.length;
  return html`<ul class="standings">${shown}</ul>
${more > 0 && html`<p class="more"><a href="accounts">${counted(more, 'more account')}</a></p>`}`;
}

export async function reviewPage(accounts: Account[], now: number): Promise<Markup> {
  const { healths, closest, others } = await gather(accounts, now);
  const named = accounts.length > 1;
  const noCalls = blank('No close calls', `Nothing in the last ${RECENT_DAYS} days is in doubt.`);
  const noMoves = blank(
    closest.length > 0 ? 'No other moves' : 'Nothing has been moved',
    'Spam that a sweep moves to Junk shows here, with a button to bring it back.',
  );
  return page(
    'Review',
    html`${standings(healths, now)}
<section id="close-calls"><h2>Close calls</h2>
<p class="lead">The mail that scored nearest the cut, on either side. Open a row to see why.</p>
${closest.length > 0 ? rowList(closest, named) : noCalls}</section>
<section id="moves"><h2>Recently moved</h2>
<p class="lead">The history has <a href="history?show=moved">every move</a>, and <a href="history?show=kept">the mail that was kept</a>.</p>
${others.length > 0 ? rowList(others, named) : noMoves}</section>
${closest.length + others.length > 0 && KEYS}`,
  );
}
