// What the ledger shows of the owner's recent conduct: for the tests of lessons, and for warnings.
import { advice } from '../../base/failure.ts';
import { DAY } from '../../base/time.ts';
import { isPast } from '../../learning/causes.ts';
import type { Conduct } from '../../learning/weigh.ts';
import type { Entry } from '../../ledger/format.ts';
import type { Context } from '../context.ts';

const PATIENCE_MS = 3 * DAY;
const WEEK = 7 * DAY;
const MONTH = 30 * DAY;
/** Fewer deletions in a week than this are no habit. */
const ENOUGH_DELETIONS = 5;
/** Where we move this many times as much as the owner deletes, the filter is doing its job. */
const MOVES_PER_DELETION = 5;

/** Counts the entries that something has happened to within `span`. */
function counter({ ledger, now }: Context, span: number): (test: (entry: Entry) => unknown) => number {
  const recent = ledger.where(({ seen, left = seen }) => left > now - span);
  return (test) => recent.filter(test).length;
}

const isDeletedSpam = ({ weighed, left }: Entry): unknown => weighed === 'deleted' && left;
const isDragged = ({ training }: Context, { id, side }: Entry): unknown =>
  side === 'junk' && training.lessons.get(id)?.strong;

export function conductOf(context: Context): Conduct {
  const { training } = context;
  const count = counter(context, MONTH);
  const isKept = ({ side, left }: Entry): boolean => side === 'kept' && !left;
  return {
    removed: count((entry) => isDeletedSpam(entry) || isDragged(context, entry)),
    kept: count((entry) => isKept(entry) && training.lessons.get(entry.id)?.label === 'ham'),
    refused: count((entry) => isKept(entry) && entry.weighed && !isPast(entry.weighed) && !training.has(entry.id)),
    deletedGood: count(({ weighed }) => weighed === 'deleted-good' || weighed === 'past-deleted-good'),
    junked: count(({ weighed }) => weighed === 'in-junk'),
    junkedGood: count(({ weighed, looksGood }) => weighed === 'in-junk' && looksGood),
  };
}

/** Says so if the account is not filtering well, though its sweeps succeed. Call it once their lessons are settled. */
export async function warnOfLearning(context: Context, firstSwept = context.now): Promise<void> {
  const { ledger, training, journal, now } = context;
  const missing = (await training.filter()).missing();
  if (missing && ledger.entries.size > 0 && now - firstSwept >= PATIENCE_MS) {
    journal.warn({
      code: 'cannot-judge',
      cause: `after ${Math.floor((now - firstSwept) / DAY)} days it still cannot judge mail, as it needs ${missing}`,
      remedy: advice`Read and keep good mail, move spam to Junk, or teach it with ${{ command: 'mailsweep train' }}`,
    });
  }

  const count = counter(context, WEEK);
  const deleted = count(isDeletedSpam);
  const moved = count(({ movedByUs, seen }) => movedByUs && seen > now - WEEK);
  const dragged = count((entry) => isDragged(context, entry));
  if (deleted >= ENOUGH_DELETIONS && deleted > dragged && deleted * MOVES_PER_DELETION > moved) {
    journal.warn({
      code: 'deleting-spam',
      cause: `in the last week you deleted ${deleted} messages that look like spam`,
      remedy: 'Move spam to Junk instead of deleting it, which teaches the filter much more',
    });
  }
}
