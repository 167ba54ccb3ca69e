import type { Label } from '../filter/classifier.ts';
import type { Event } from '../store/history.ts';
import type { Cause, Grade } from '../store/lessons.ts';

interface Meaning {
  grade: Grade;
  label: Label;
  /** The owner corrected the filter. */
  strong?: true;
  /** How it reads in a report. */
  words: string;
}

/** What each cause teaches, and how sure that is. */
export const CAUSES: Record<Cause, Meaning> = {
  dragged: { grade: 'said', label: 'spam', strong: true, words: 'you moved it to Junk' },
  'trained-spam': { grade: 'said', label: 'spam', strong: true, words: 'you trained it as spam' },
  'spam-folder': { grade: 'said', label: 'spam', words: 'it is in one of your spam folders' },
  rescued: { grade: 'said', label: 'ham', strong: true, words: 'you rescued it' },
  'trained-ham': { grade: 'said', label: 'ham', strong: true, words: 'you trained it as good' },
  filed: { grade: 'said', label: 'ham', words: 'you filed it from Junk' },
  answered: { grade: 'said', label: 'ham', words: 'you answered it' },
  flagged: { grade: 'said', label: 'ham', words: 'you flagged it' },

  'in-junk': { grade: 'seen', label: 'spam', words: 'it arrived in Junk' },
  'past-spam': { grade: 'seen', label: 'spam', words: 'it was in Junk at the first sweep' },
  read: { grade: 'seen', label: 'ham', words: 'you read and kept it' },
  'past-ham': { grade: 'seen', label: 'ham', words: 'it was read mail at the first sweep' },

  deleted: { grade: 'inferred', label: 'spam', words: 'it looks like spam and you deleted it' },
};

/** Whether a lesson came from the mailbox's past. There are too many of those to list. */
export const isPast = (cause: Cause | undefined): boolean => cause?.startsWith('past-') === true;

/** Whether the owner took the message out of Junk. */
export const isRescue = (cause: Cause | undefined): boolean => cause === 'rescued' || cause === 'filed';

/** Whether an event is worth a line of its own in the report of a sweep. */
export const isNotable = ({ action, cause }: Event): boolean => action !== 'kept' && !isPast(cause);
