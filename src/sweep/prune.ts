import { DAY } from '../base/time.ts';
import { type Entry, isUnderWay } from '../ledger/format.ts';
import type { Pass } from './pass.ts';
import { stillThere } from './presence.ts';

const KEEP_MS = 90 * DAY;
/** For each side. It bounds the ledger where an archive is imported at once, or Junk is never emptied. */
const MAX_PLAIN = 20_000;

/** Forgets messages that have no pin, no lesson and no work owed, once they are old or too many. */
export async function prune(pass: Pass): Promise<void> {
  const { ledger, training, now } = pass;
  const plain = ledger.where(
    (entry) => !(entry.pinned || training.has(entry.id) || isUnderWay(entry) || entry.leftover),
  );
  const isOld = (entry: Entry): boolean => entry.seen < now - KEEP_MS;

  // Mail can be rescued for as long as it lies in Junk, and what has just left may be on its way to the inbox.
  const junked = plain.filter((entry) => entry.side === 'junk' && entry.uid && isOld(entry));
  const present = await stillThere(pass, junked);
  for (const entry of junked) Object.assign(entry, { seen: now, uid: present.has(entry) ? entry.uid : 0 });

  const settled = plain.filter(({ lesson, verdict }) => !lesson && verdict !== 'held');
  const surplus = ['kept', 'junk'].flatMap((side) =>
    settled
      .filter((entry) => entry.side === side)
      .sort((a, b) => b.received - a.received)
      .slice(MAX_PLAIN),
  );
  for (const { id } of [...plain.filter(isOld), ...surplus]) ledger.entries.delete(id);
}
