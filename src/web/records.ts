import pLimit from 'p-limit';
import { type Fault, faultOf } from '../base/failure.ts';
import { groupBy } from '../base/group.ts';
import type { Account } from '../config/account.ts';
import { isProbablyGood, marginOf, rankedCloseCalls, type Story, storiesOf } from '../learning/stories.ts';
import { LEDGER } from '../ledger/format.ts';
import { WISHES } from '../ledger/wishes.ts';
import { RECENT_DAYS, recentStories, startOfRecentDay, type Tally, tallyOf } from '../review/activity.ts';
import { type Health, healthOf, inspectState, VITAL_FILES } from '../review/health.ts';
import { isOpen, openWhereabouts } from '../review/whereabouts.ts';
import { type Event, HISTORY } from '../store/history.ts';
import { openStateDir } from '../store/state-dir.ts';
import { type Listed, PackedHistory } from './packed-history.ts';

/** More than any list on the Review page shows. */
const MAX_LISTED = 40;

/** What the page knows of an account's mail. Its lists are of recent mail that is still open to a correction. */
export interface Records {
  history: PackedHistory;
  /** Nearest the cut first. */
  closeCalls: (Listed & { share: number })[];
  /** These two are newest first. */
  moves: Listed[];
  probablyGood: Listed[];
  tally: Tally;
  days: { start: number; tally: Tally }[];
  /** Of the messages in `tally`, how far each was above the cut. */
  margins: Float32Array;
  damage?: Fault;
}

export interface Overview extends Records {
  account: Account;
  health: Health;
}

function daysOf(stories: Story[], now: number): Records['days'] {
  const starts = Array.from({ length: RECENT_DAYS }, (_, index) => startOfRecentDay(now, index));
  const byStart = groupBy(stories, ({ end }) => starts.findLast((start) => start <= (end?.at ?? 0)));
  return starts.map((start) => ({ start, tally: tallyOf(byStart.get(start) ?? []) }));
}

async function read(account: Account, now: number): Promise<Records> {
  let { events, damage } = await inspectState(
    account,
    VITAL_FILES.filter((format) => format !== LEDGER),
  );
  const whereaboutsOf = await openWhereabouts(openStateDir(account.stateDir)).catch((error: unknown) => {
    damage ??= faultOf(error);
  });
  const stories = storiesOf(events);
  const listed = (event: Event): Listed => {
    const story = stories.get(event.id);
    return { event, ...(whereaboutsOf && story && whereaboutsOf(story)) };
  };
  const rows = events.map(listed);
  const start = startOfRecentDay(now);
  const isDue = (row: Listed): boolean =>
    isOpen(row) && row.event.at >= start && stories.get(row.event.id)?.latest === row.event;
  const newest = (test: (event: Event) => boolean): Listed[] =>
    rows
      .filter((row) => test(row.event) && isDue(row))
      .slice(-MAX_LISTED)
      .reverse();
  const closeCalls = rankedCloseCalls(stories).map(({ event, share }) => ({ ...listed(event), share }));
  const recent = recentStories(stories, now);
  return {
    history: new PackedHistory(rows),
    closeCalls: closeCalls.filter(isDue).slice(0, MAX_LISTED),
    moves: newest(({ action }) => action === 'moved' || action === 'observed' || action === 'auto-rescued'),
    probablyGood: newest(isProbablyGood),
    tally: tallyOf(recent),
    days: daysOf(recent, now),
    margins: Float32Array.from(recent.flatMap(({ verdict }) => (verdict && marginOf(verdict)) ?? [])),
    damage,
  };
}

/** Keeps the records of every account at hand, and reads an account's files again when one of them changes. */
export class RecordCache {
  readonly #cached = new Map<string, { stamp: string; records: Promise<Records> }>();
  /** Reading a full account takes tens of megabytes. */
  readonly #inTurn = pLimit(1);

  /** Never throws: one account's damaged state must not hide the others. */
  async overviewOf(account: Account, now = Date.now()): Promise<Overview> {
    const dir = openStateDir(account.stateDir);
    const stamps = await Promise.all(
      [HISTORY, WISHES, ...VITAL_FILES].map(({ name }) => dir.stamp(name).catch(() => '')),
    );
    const stamp = [startOfRecentDay(now), ...stamps].join();
    let cached = this.#cached.get(account.stateDir);
    if (cached?.stamp !== stamp) {
      cached = { stamp, records: this.#inTurn(read, account, now) };
      this.#cached.set(account.stateDir, cached);
    }
    const records = await cached.records;
    // A file that could not be read may be mended without being written, as by chmod.
    if (records.damage) cached.stamp = '';
    return { ...records, account, health: await healthOf(account, records.damage, now) };
  }

  /** `accounts` are all that there are, so the records of any other are dropped. */
  overviewsOf(accounts: Account[], now = Date.now()): Promise<Overview[]> {
    const current = new Set(accounts.map(({ stateDir }) => stateDir));
    for (const stateDir of this.#cached.keys()) if (!current.has(stateDir)) this.#cached.delete(stateDir);
    return pLimit(16).map(accounts, (account) => this.overviewOf(account, now));
  }
}
