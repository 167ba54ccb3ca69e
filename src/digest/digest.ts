import type { Account } from '../config/account.ts';
import { isProbablyGood, rankedCloseCalls, storiesOf } from '../learning/stories.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { type Event, readHistory } from '../store/history.ts';
import { pageAddressOf } from '../store/page-access.ts';
import type { StateDir } from '../store/state-dir.ts';
import { type Digest, isEmpty } from './text.ts';

export interface DigestSources {
  account: Account;
  dir: StateDir;
  ledger: Ledger;
  /** Those of a running sweep, which may not be in the history yet. */
  events?: Event[];
  since?: number;
}

export async function gatherDigest({ account, dir, ledger, events = [], since }: DigestSources): Promise<Digest> {
  const history = [...(await readHistory(dir)), ...events];
  const stories = storiesOf(history);
  // By their order and not their times, which a clock that was wrong has upset.
  const unreported = new Set(history.slice(history.findLastIndex(({ action }) => action === 'digest') + 1));
  const isNew = (event: Event): boolean => unreported.has(event);
  const newestFirst = (found: Event[]): Event[] => found.filter(isNew).sort((a, b) => b.at - a.at);
  const latest = [...stories.values()].map((story) => story.latest);
  // What the owner has corrected since has another ending.
  const ended = (ending: 'moved' | 'wouldMove'): Event[] =>
    newestFirst(
      [...stories.values()].flatMap(({ verdict, end }) => (verdict && end?.ending === ending ? verdict : [])),
    );
  const isInJunk = ({ id }: Event): boolean => {
    const entry = ledger.entries.get(id);
    return Boolean(entry?.uid) && entry?.folder === ledger.junk?.folder;
  };
  return {
    account: account.name,
    since,
    page: await pageAddressOf(account),
    probablyGood: newestFirst(latest.filter((event) => isProbablyGood(event) && isInJunk(event))),
    broughtBack: newestFirst(latest.filter(({ action }) => action === 'auto-rescued')),
    closeCalls: rankedCloseCalls(stories)
      .map(({ event }) => event)
      .filter(isNew),
    moved: ended('moved'),
    wouldMove: ended('wouldMove'),
  };
}

/** The message to deliver, unless there is nothing to say. */
export async function prepareDigest(sources: DigestSources & { now: number }): Promise<Buffer | undefined> {
  const digest = await gatherDigest(sources);
  if (isEmpty(digest)) return undefined;
  const { messageOf } = await import('./message.ts');
  return messageOf(digest, sources.account.user, sources.now);
}
