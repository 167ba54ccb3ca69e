import type { Event } from '../store/history.ts';
import { CAUSES, isRescue } from './causes.ts';

/** A close call is nearer the cut than this share of the usual distance from it. */
const CLOSE_SHARE = 1 / 4;

/**
 * Where a message ended. `missed` is in Junk by the owner's hand, and `rescued` is out of it by the owner's hand.
 * `wouldMove` is what an observing account took for spam.
 */
export type Ending = 'kept' | 'moved' | 'wouldMove' | 'missed' | 'rescued';

/** All that the history holds of one message. */
export interface Story {
  /** Its last event, leaving out what was only inferred. */
  latest: Event;
  /** Its last verdict. */
  verdict?: Event;
  /** How it ended, and when. Mail that neither a sweep nor the owner placed has no ending. */
  end?: { ending: Ending; at: number };
}

const VERDICTS: Partial<Record<Event['action'], Ending>> = { kept: 'kept', moved: 'moved', observed: 'wouldMove' };

export const isVerdict = ({ action }: Event): boolean => action in VERDICTS;

/** Whether an event is about one message, which has a sender and can be looked at. */
export const isAboutMessage = ({ action }: Event): boolean => action !== 'housekeeping' && action !== 'digest';

export const isInferred = ({ cause }: Event): boolean => cause !== undefined && CAUSES[cause].grade === 'inferred';

/** Whether the provider junked it, and it does not look like spam. */
export const isProbablyGood = ({ action, cause }: Event): boolean =>
  action === 'doubted' && cause !== undefined && CAUSES[cause].label === 'spam';

/** Where a sweep or the provider put a message, and where the owner put it after that. */
interface Moves {
  placed?: 'kept' | 'moved' | 'wouldMove' | 'junked';
  owner?: 'junk' | 'inbox';
  /** How it stood before a sweep last took it out of Junk, which `undo` goes back to. */
  inJunk?: Moves;
}

function movesAfter(before: Moves, event: Event): Moves {
  const { action, cause } = event;
  if (action === 'moved') return { placed: 'moved' };
  if (action === 'observed') return { placed: 'wouldMove' };
  if (action === 'auto-rescued') return { placed: 'kept', inJunk: before };
  if (action === 'expired') return { ...before, inJunk: before };
  if (action === 'returned' && before.inJunk) return before.inJunk;
  if (action === 'returned' || isRescue(cause)) return { placed: before.placed ?? 'junked', owner: 'inbox' };
  if (cause === 'dragged' || (cause === 'spam-folder' && before.placed))
    return { placed: before.placed ?? 'kept', owner: 'junk' };
  // Mail that the owner put back is judged again, and stays as it ended.
  if (action === 'kept') return before.owner === 'inbox' ? before : { placed: 'kept' };
  if (cause !== 'in-junk' && cause !== 'past-spam') return before;
  return before.placed ? { ...before, owner: 'junk' } : { placed: 'junked' };
}

/** A change of mind leaves a message as it was first placed. */
function endingOf({ placed, owner }: Moves): Ending | undefined {
  if (placed === 'kept') return owner === 'junk' ? 'missed' : 'kept';
  if (owner === 'inbox') return 'rescued';
  return placed === 'junked' ? undefined : placed;
}

/** By the message's id. `events` are oldest first. */
export function storiesOf(events: Event[]): Map<string, Story> {
  const stories = new Map<string, Story & { moves: Moves }>();
  for (const event of events.filter(isAboutMessage)) {
    const story = stories.get(event.id) ?? { latest: event, moves: {} };
    stories.set(event.id, story);
    if (!isInferred(event)) story.latest = event;
    if (isVerdict(event)) story.verdict = event;
    story.moves = movesAfter(story.moves, event);
    const ending = endingOf(story.moves);
    if (ending !== story.end?.ending) story.end = ending && { ending, at: event.at };
  }
  return stories;
}

/** How far above the cut a message scored, if its score is what decided. */
export function marginOf({ rule, score, cut }: Event): number | undefined {
  return rule === 'score' && score !== undefined && cut !== undefined ? score - cut : undefined;
}

/**
 * Verdicts near the cut that the owner has not acted on, nearest first. Each classifier has a scale of its own, so
 * `share` gives the distance as a part of the usual one, which can be compared between accounts.
 */
export function rankedCloseCalls(stories: Map<string, Story>): { event: Event; share: number }[] {
  const scored = [...stories.values()].flatMap(({ verdict, latest }) => {
    const margin = verdict && marginOf(verdict);
    return verdict && margin !== undefined ? [{ verdict, latest, distance: Math.abs(margin) }] : [];
  });
  const usual = Float64Array.from(scored, ({ distance }) => distance).sort()[scored.length >> 1] ?? 0;
  return scored
    .filter(({ verdict, latest, distance }) => distance < CLOSE_SHARE * usual && latest === verdict)
    .map(({ verdict, distance }) => ({ event: verdict, share: distance / usual }))
    .sort((a, b) => a.share - b.share);
}

export function closeCalls(events: Event[]): Event[] {
  return rankedCloseCalls(storiesOf(events)).map(({ event }) => event);
}
