import type { Label } from '../filter/classifier.ts';
import type { Event } from '../store/history.ts';
import type { Cause } from '../store/lessons.ts';

/** What each cause teaches, and how it reads in a report. */
export const CAUSES: Record<Cause, { label: Label; strong: boolean; words: string }> = {
  dragged: { label: 'spam', strong: true, words: 'you moved it to Junk' },
  'in-junk': { label: 'spam', strong: false, words: 'it arrived in Junk' },
  'past-spam': { label: 'spam', strong: false, words: 'it was in Junk at the first sweep' },
  'trained-spam': { label: 'spam', strong: true, words: 'you trained it as spam' },
  rescued: { label: 'ham', strong: true, words: 'you rescued it' },
  filed: { label: 'ham', strong: false, words: 'you filed it from Junk' },
  answered: { label: 'ham', strong: false, words: 'you answered it' },
  flagged: { label: 'ham', strong: false, words: 'you flagged it' },
  read: { label: 'ham', strong: false, words: 'you read and kept it' },
  'past-ham': { label: 'ham', strong: false, words: 'it was read mail at the first sweep' },
  'trained-ham': { label: 'ham', strong: true, words: 'you trained it as good' },
};

/** Whether a lesson came from the mailbox's past. There are too many of those to list. */
export const isPast = (cause: Cause | undefined): boolean => cause === 'past-ham' || cause === 'past-spam';

/** Whether the owner took the message out of Junk. */
export const isRescue = (cause: Cause | undefined): boolean => cause === 'rescued' || cause === 'filed';

/** Whether an event is worth a line of its own in the report of a sweep. */
export const isNotable = ({ action, cause }: Event): boolean => action !== 'kept' && !isPast(cause);
