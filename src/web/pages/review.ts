import { counted } from '../../base/counted.ts';
import { RECENT_DAYS } from '../../review/activity.ts';
import { html, linkTo, type Markup } from '../markup.ts';
import type { Listed } from '../packed-history.ts';
import type { Overview } from '../records.ts';
import { blank, page } from './layout.ts';
import { KEYS, type Row, rowList } from './rows.ts';
import { adviceOf, conditionLine, type Moment, toneOf, worstFirst } from './standing.ts';

const MAX_PROBABLY_GOOD = 12;
const MAX_CLOSE_CALLS = 12;
const MAX_MOVES = 20;
const MAX_ACCOUNTS = 6;

const newestFirst = (a: Row, b: Row): number => b.event.at - a.event.at;

function standings(overviews: Overview[], moment: Moment): Markup {
  const shown = overviews
    .toSorted(worstFirst)
    .slice(0, MAX_ACCOUNTS)
    .map((overview) => {
      const { health } = overview;
      return html`<li class="card standing ${toneOf(health)}"><div class="heading">
<a href="${linkTo('accounts', { account: health.name })}"><bdi>${health.name}</bdi></a>${conditionLine(health, moment.now)}</div>
${adviceOf(overview, moment)}</li>`;
    });
  const more = overviews.length - shown.length;
  return html`<ul class="standings">${shown}</ul>
${more > 0 && html`<p class="more"><a href="accounts">${counted(more, 'more account')}</a></p>`}`;
}

export function reviewPage(overviews: Overview[], moment: Moment): Markup {
  const rowsOf = <Item extends Listed>(list: (overview: Overview) => Item[]): (Item & Row)[] =>
    overviews.flatMap((overview) => list(overview).map((item) => ({ ...item, account: overview.account })));
  const good = rowsOf(({ probablyGood }) => probablyGood).sort(newestFirst);
  const closest = rowsOf(({ closeCalls }) => closeCalls)
    .sort((a, b) => a.share - b.share)
    .slice(0, MAX_CLOSE_CALLS);
  const others = rowsOf(({ moves }) => moves)
    .filter((move) => !closest.some(({ event }) => event === move.event))
    .sort(newestFirst)
    .slice(0, MAX_MOVES);

  const named = overviews.length > 1;
  const probablyGood = html`<section id="probably-good"><h2>Probably good, in Junk</h2>
<p class="lead">Your provider junked these, and they do not look like spam.
${good.length > MAX_PROBABLY_GOOD && html`The history has <a href="history?show=probably-good">more</a>.`}</p>
${rowList(good.slice(0, MAX_PROBABLY_GOOD), named)}</section>`;
  const noCalls = blank('No close calls', `Nothing in the last ${RECENT_DAYS} days is in doubt.`);
  const noMoves = blank(
    closest.length > 0 ? 'No other moves' : 'No moves to review',
    'Spam that a sweep moves to Junk shows here, with a button to bring it back.',
  );
  return page(
    'Review',
    html`${standings(overviews, moment)}${good.length > 0 && probablyGood}
<section id="close-calls"><h2>Close calls</h2>
<p class="lead">The mail that scored nearest the cut between good mail and spam. Open a row to see why.</p>
${closest.length > 0 ? rowList(closest, named) : noCalls}</section>
<section id="moves"><h2>Recently moved</h2>
<p class="lead">The history has <a href="history?show=moved">every move</a>, and <a href="history?show=kept">the mail that was kept</a>.</p>
${others.length > 0 ? rowList(others, named) : noMoves}</section>
${good.length + closest.length + others.length > 0 && KEYS}`,
  );
}
