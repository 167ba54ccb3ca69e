import { DAY } from '../../base/time.ts';
import type { Entry } from '../../ledger/format.ts';
import { follow, oweLesson } from '../../ledger/transitions.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';

/** People open spam too, but do not leave it lying this long. */
const READ_AND_KEPT_MS = 3 * DAY;
const RECENT_MS = 30 * DAY;

async function reviewFolder({ reader, now }: Context, at: Cursor, byUid: Map<number, Entry>): Promise<void> {
  const isRipe = (entry: Entry): boolean => entry.received <= now - READ_AND_KEPT_MS;
  const uids: [number, number] = [[...byUid.keys()].reduce((a, b) => Math.min(a, b)), at.next - 1];
  const marked = new Set(await reader.search(at, { uids, marked: true }));
  const read = new Set([...byUid.values()].some(isRipe) ? await reader.search(at, { uids, seen: true }) : []);
  for (const [uid, entry] of byUid) {
    if (!marked.has(uid) && !(read.has(uid) && isRipe(entry))) continue;
    // Whether it was read, flagged or answered is told from its flags when it is fetched.
    follow(entry, { folder: at.folder, uid });
    oweLesson(entry, 'read');
  }
}

/** Mail that the owner keeps is weak ham: at once if answered or flagged, and after a while if only read. */
export async function reviewKeptMail(context: Context, include: (folder: Cursor) => boolean): Promise<void> {
  const { ledger, training, now } = context;
  const isUntaught = (entry: Entry): boolean =>
    entry.side === 'kept' &&
    entry.received > now - RECENT_MS &&
    !(entry.taught || entry.lesson || entry.rescue || entry.errand || training.has(entry.id));
  for (const placeOf of [(entry: Entry) => entry, (entry: Entry) => entry.twin]) {
    for (const { at, byUid } of ledger.byFolder(ledger.where(isUntaught), placeOf)) {
      if (include(at)) await reviewFolder(context, at, byUid);
    }
  }
}
