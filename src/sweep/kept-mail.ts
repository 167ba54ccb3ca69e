import { DAY } from '../base/time.ts';
import type { Entry } from '../store/ledger.ts';
import type { Cursor } from '../store/vocabulary.ts';
import type { Pass } from './pass.ts';

/** People open spam too, but do not leave it lying this long. */
const READ_AND_KEPT_MS = 3 * DAY;
const RECENT_MS = 30 * DAY;

/** Mail that the owner keeps is weak ham: at once if answered or flagged, and after a while if only read. */
export async function reviewKeptMail(pass: Pass, include: (folder: Cursor) => boolean): Promise<void> {
  const { ledger, reader, training, now } = pass;
  const untaught = ledger.where(
    (entry) =>
      entry.side === 'kept' &&
      entry.received > now - RECENT_MS &&
      !(entry.taught || entry.lesson || entry.rescue || entry.errand || training.has(entry.id)),
  );
  const isRipe = (entry: Entry): boolean => entry.received <= now - READ_AND_KEPT_MS;
  for (const { at, byUid } of ledger.byFolder(untaught, (entry) => entry)) {
    if (!include(at)) continue;
    const uids: [number, number] = [[...byUid.keys()].reduce((a, b) => Math.min(a, b)), at.next - 1];
    const marked = new Set(await reader.search(at, { uids, marked: true }));
    const read = new Set([...byUid.values()].some(isRipe) ? await reader.search(at, { uids, seen: true }) : []);
    for (const [uid, entry] of byUid) {
      // Which of the three it was is told from its flags when the message is fetched.
      if (marked.has(uid) || (read.has(uid) && isRipe(entry))) entry.lesson = 'read';
    }
  }
}
