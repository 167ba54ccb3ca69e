import { advice } from '../../base/failure.ts';
import { DAY } from '../../base/time.ts';
import type { Entry } from '../../ledger/format.ts';
import type { Context } from '../context.ts';

const PATIENCE_MS = 3 * DAY;
const WEEK = 7 * DAY;
/** Fewer deletions in a week than this are no habit. */
const ENOUGH_DELETIONS = 5;
/** Where we move this many times as much as the owner deletes, the filter is doing its job. */
const MOVES_PER_DELETION = 5;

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

  const recent = ledger.where(({ seen, left = seen }) => left > now - WEEK);
  const count = (test: (entry: Entry) => unknown): number => recent.filter(test).length;
  const deleted = count(({ weighed, left }) => weighed === 'deleted' && left);
  const moved = count(({ movedByUs, seen }) => movedByUs && seen > now - WEEK);
  const dragged = count(({ id, side }) => side === 'junk' && training.lessons.get(id)?.strong);
  if (deleted >= ENOUGH_DELETIONS && deleted > dragged && deleted * MOVES_PER_DELETION > moved) {
    journal.warn({
      code: 'deleting-spam',
      cause: `in the last week you deleted ${deleted} messages that look like spam`,
      remedy: 'Move spam to Junk instead of deleting it, which teaches the filter much more',
    });
  }
}
