import { DAY } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { isRescue } from '../learning/causes.ts';
import type { Entry } from '../ledger/format.ts';
import { type Event, readHistory } from '../store/history.ts';
import { openStateDir } from '../store/state-dir.ts';

/** A close call is nearer the cut than this share of the usual distance from it. */
const CLOSE_SHARE = 1 / 4;

export const RECENT_DAYS = 30;

export interface Tally {
  kept: number;
  moved: number;
  /** Taken out of Junk by the owner. */
  rescued: number;
  /** Moved to Junk by the owner. */
  missed: number;
}

/** Oldest first. */
export function eventsOf(account: Account): Promise<Event[]> {
  return readHistory(openStateDir(account.stateDir));
}

export function isRecent({ at }: Event, now: number): boolean {
  return at > now - RECENT_DAYS * DAY;
}

export function isVerdict({ action }: Event): boolean {
  return action === 'moved' || action === 'kept' || action === 'observed';
}

export function tallyOf(events: Event[]): Tally {
  const count = (test: (event: Event) => boolean): number => new Set(events.filter(test).map(({ id }) => id)).size;
  return {
    kept: count(({ action }) => action === 'kept'),
    moved: count(({ action }) => action === 'moved'),
    rescued: count(({ action, cause }) => action === 'returned' || isRescue(cause)),
    missed: count(({ cause }) => cause === 'dragged'),
  };
}

/** How far above the cut a message scored, if its score is what decided. */
export function marginOf({ rule, score, cut }: Event): number | undefined {
  return rule === 'score' && score !== undefined && cut !== undefined ? score - cut : undefined;
}

/**
 * Verdicts near the cut that the owner has not acted on, nearest first. Each classifier has a scale of its own, so
 * `share` gives the distance as a part of the usual one, which can be compared between accounts.
 */
export function rankedCloseCalls(events: Event[]): { event: Event; share: number }[] {
  const latest = new Map(events.map((event) => [event.id, event]));
  const scored = events
    .flatMap((event) => {
      const margin = isVerdict(event) ? marginOf(event) : undefined;
      return margin === undefined ? [] : [{ event, distance: Math.abs(margin) }];
    })
    .sort((a, b) => a.distance - b.distance);
  const usual = scored[scored.length >> 1]?.distance ?? 0;
  return scored
    .filter(({ event, distance }) => distance < CLOSE_SHARE * usual && latest.get(event.id) === event)
    .map(({ event, distance }) => ({ event, share: distance / usual }));
}

export function closeCalls(events: Event[]): Event[] {
  return rankedCloseCalls(events).map(({ event }) => event);
}

/** The correction that a message is open to, if it is known to be on the server. `verdict` is its latest. */
export function correctionFor(entry: Entry, verdict?: Event): 'not-spam' | 'spam' | undefined {
  if (!entry.uid) return undefined;
  return entry.side !== 'kept' || (verdict?.action === 'observed' && !entry.pinned) ? 'not-spam' : 'spam';
}

/** Whether every word of `search` is in the sender, the subject or the id. */
export function matches({ id, sender, subject }: Event, search: string): boolean {
  const text = `${id} ${sender} ${subject}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
