import type { Account } from '../config/account.ts';
import type { Ending, Story } from '../learning/stories.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { type Event, readHistory } from '../store/history.ts';
import { openStateDir } from '../store/state-dir.ts';

export const RECENT_DAYS = 30;

/** How many messages ended each way. */
export type Tally = Record<Ending, number>;

/** Oldest first. */
export function eventsOf(account: Account): Promise<Event[]> {
  return readHistory(openStateDir(account.stateDir));
}

/** The local midnight that began one of the recent days: 0 is the first, and the last is today. */
export function startOfRecentDay(now: number, index = 0): number {
  const today = new Date(now);
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() + index + 1 - RECENT_DAYS).getTime();
}

/** The messages that `status`, the charts and the metrics all count. */
export function recentStories(stories: Map<string, Story>, now: number): Story[] {
  const start = startOfRecentDay(now);
  return [...stories.values()].filter(({ end }) => end && end.at >= start);
}

export function tallyOf(stories: Story[]): Tally {
  const tally = { kept: 0, moved: 0, wouldMove: 0, rescued: 0, missed: 0 };
  for (const { end } of stories) if (end) tally[end.ending]++;
  return tally;
}

/** What is known of a message's place, and what the owner can do about it. */
export interface Whereabouts {
  /** `waiting`: a move that the owner asked for is still to be made. */
  state?: 'waiting' | 'trashed' | 'gone';
  correction?: 'not-spam' | 'spam';
}

/** The ledger has no word of a lesson from `train`, or of old mail. */
export function whereaboutsOf(ledger: Ledger, { latest, end }: Story): Whereabouts {
  const entry = ledger.entries.get(latest.id);
  if (!entry) return {};
  const takenForSpam = entry.side !== 'kept' || (end?.ending === 'wouldMove' && !entry.pinned);
  const correction = takenForSpam ? 'not-spam' : 'spam';
  if (entry.errand) return { state: 'waiting', correction };
  if (!entry.uid) return { state: 'gone' };
  return { correction };
}

/** Whether a message is still worth the owner's look. */
export const isOpen = ({ state, correction }: Whereabouts): boolean => correction !== undefined && state !== 'trashed';
