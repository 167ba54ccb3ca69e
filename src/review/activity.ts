import type { Account } from '../config/account.ts';
import type { Ending, Story } from '../learning/stories.ts';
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
