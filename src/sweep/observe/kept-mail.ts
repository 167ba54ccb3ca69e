import { DAY, HOUR } from '../../base/time.ts';
import type { Entry } from '../../ledger/format.ts';
import { follow, oweLesson } from '../../ledger/transitions.ts';
import type { Cause } from '../../store/lessons.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';

/** People open spam too, but do not leave it lying this long. */
export const KEPT_MS = 3 * DAY;
/** The owner has had a chance to rescue it. It is under a day, so that a daily sweep does not just miss it. */
const STAYED_MS = 20 * HOUR;
const RECENT_MS = 30 * DAY;

async function reviewFolder({ reader, now }: Context, at: Cursor, byUid: Map<number, Entry>): Promise<void> {
  const isRipe = ({ received, weighed }: Entry): boolean =>
    received <= now - KEPT_MS && weighed !== 'read' && weighed !== 'past-ham';
  const uids: [number, number] = [[...byUid.keys()].reduce((a, b) => Math.min(a, b)), at.next - 1];
  const ripe = [...byUid.values()].filter(isRipe);
  const marked = new Set(await reader.search(at, { uids, marked: true }));
  const read = new Set(ripe.length > 0 ? await reader.search(at, { uids, seen: true }) : []);

  // Whether it was flagged or answered is told from its flags when it is fetched.
  const causeOf = (uid: number, entry: Entry): Cause | undefined => {
    if (marked.has(uid) || (isRipe(entry) && read.has(uid))) return 'read';
    // Mail is judged before it can teach by our own opinion of it.
    return isRipe(entry) && !entry.weighed && entry.verdict !== 'due' && uid === entry.uid ? 'unopened' : undefined;
  };
  for (const [uid, entry] of byUid) {
    const cause = causeOf(uid, entry);
    if (!cause) continue;
    if (cause === 'read') follow(entry, { folder: at.folder, uid });
    oweLesson(entry, cause);
  }
}

/** Notes the lessons that mail is owed for lying where it does: kept mail, and what we moved and nobody rescued. */
export async function reviewKeptMail(context: Context, include: (folder: Cursor) => boolean): Promise<void> {
  const { ledger, training, now } = context;
  const recent = (): Entry[] =>
    ledger.where(
      ({ id, received, taught, lesson, rescue, errand }) =>
        received > now - RECENT_MS &&
        !(taught || lesson || rescue || errand) &&
        training.lessons.get(id)?.grade !== 'said',
    );
  for (const entry of recent()) {
    if (entry.movedByUs && entry.uid && !entry.weighed && entry.seen <= now - STAYED_MS) oweLesson(entry, 'stayed');
  }
  for (const placeOf of [(entry: Entry) => entry, (entry: Entry) => entry.twin]) {
    const kept = recent().filter(({ side }) => side === 'kept');
    for (const { at, byUid } of ledger.byFolder(kept, placeOf)) {
      if ((at.role === 'swept' || at.role === 'ordinary') && include(at)) await reviewFolder(context, at, byUid);
    }
  }
}
