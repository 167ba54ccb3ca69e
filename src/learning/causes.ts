import type { Label } from '../filter/classifier.ts';
import type { Event } from '../store/history.ts';
import type { Cause, Grade } from '../store/lessons.ts';
import { confirmsMove, isClearlyGood, isSuspect, mayBeGood, mayBeSpam, type Opinion } from './opinion.ts';

interface Meaning {
  grade: Grade;
  label: Label;
  /** The owner corrected the filter. */
  strong?: true;
  /** What must hold of the message for it to teach. The owner's word is never tested. */
  test?: (opinion: Opinion) => boolean;
  /** The cause to try if the test fails. */
  otherwise?: Cause;
  /** How it reads in a report. */
  words: string;
}

const said = (label: Label, words: string): Meaning => ({ grade: 'said', label, words });
const seen = (label: Label, test: Meaning['test'], words: string): Meaning => ({ grade: 'seen', label, test, words });
const inferred = (...row: Parameters<typeof seen>): Meaning => ({ ...seen(...row), grade: 'inferred' });

/** What teaches, how sure it is, and the test that it must pass. */
export const CAUSES: Record<Cause, Meaning> = {
  dragged: { ...said('spam', 'you moved it to Junk'), strong: true },
  'trained-spam': { ...said('spam', 'you trained it as spam'), strong: true },
  rescued: { ...said('ham', 'you rescued it'), strong: true },
  'trained-ham': { ...said('ham', 'you trained it as good'), strong: true },
  'spam-folder': said('spam', 'it is in one of your spam folders'),
  filed: said('ham', 'you filed it from Junk'),
  answered: said('ham', 'you answered it'),
  flagged: said('ham', 'you flagged it'),
  'past-answered': said('ham', 'it was answered or flagged at the first sweep'),

  'in-junk': seen('spam', mayBeSpam, 'it arrived in Junk'),
  'past-spam': seen('spam', mayBeSpam, 'it was in Junk at the first sweep'),
  read: seen('ham', mayBeGood, 'you read and kept it'),
  'past-ham': seen('ham', mayBeGood, 'it was read mail at the first sweep'),

  stayed: inferred('spam', confirmsMove, 'it was moved to Junk and stayed there'),
  deleted: { ...inferred('spam', isSuspect, 'it looks like spam and you deleted it'), otherwise: 'deleted-good' },
  'past-deleted': {
    ...inferred('spam', isSuspect, 'it looks like spam and was in Trash'),
    otherwise: 'past-deleted-good',
  },
  'deleted-good': inferred('ham', isClearlyGood, 'it is clearly good, though you deleted it'),
  'past-deleted-good': inferred('ham', isClearlyGood, 'it is clearly good, though it was in Trash'),
  unopened: inferred('ham', isClearlyGood, 'it is clearly good, though you left it unread'),
  'past-unopened': inferred('ham', isClearlyGood, 'it is clearly good, though it was old and unread'),
};

/** Whether a lesson came from the mailbox's past. There are too many of those to list. */
export const isPast = (cause: Cause | undefined): boolean => cause?.startsWith('past-') === true;

/** Whether the owner took the message out of Junk. */
export const isRescue = (cause: Cause | undefined): boolean => cause === 'rescued' || cause === 'filed';

/** Whether an event is worth a line of its own in the report of a sweep. */
export function isNotable({ action, cause }: Event): boolean {
  return action !== 'kept' && !isPast(cause) && !(cause && CAUSES[cause].grade === 'inferred');
}
