import { chooseHam, PAST_MAIL } from '../../learning/past-mail.ts';
import type { Place } from '../../ledger/format.ts';
import { oweLesson, waiveLesson } from '../../ledger/transitions.ts';
import { splitHeader } from '../../mail/header.ts';
import { originOf } from '../../mail/origin.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { isDeleted, isDraft } from './flags.ts';
import type { Folders } from './folders.ts';

/** Read mail is looked for among this many times the pool's size of a folder's newest. */
const SEARCH_DEPTH = 3;

/** Shares the pool out evenly, with what a small folder cannot use going to the larger ones. */
async function readMail({ ledger, reader }: Context, folders: Folders): Promise<{ at: Cursor; uids: number[] }[]> {
  const found: { at: Cursor; uids: number[] }[] = [];
  for (const { path, role, status } of folders.watched) {
    const at = ledger.cursorOf(path);
    if (!at || !status?.count || (role !== 'swept' && role !== 'ordinary')) continue;
    const firstLook = role === 'ordinary' || undefined;
    const uids = await reader.search(at, { seen: true, newest: SEARCH_DEPTH * PAST_MAIL.hamPool, firstLook });
    found.push({ at, uids: uids.filter((uid) => uid < at.next) });
  }
  // New mail resembles what is in the inbox more than what is in any one archive.
  const weightOf = ({ role }: Cursor): number => (role === 'swept' ? found.length : 1);
  let weights = found.reduce((sum, { at }) => sum + weightOf(at), 0);
  let room = PAST_MAIL.hamPool;
  return found
    .toSorted((a, b) => a.uids.length / weightOf(a.at) - b.uids.length / weightOf(b.at))
    .map(({ at, uids }) => {
      const share = Math.min(uids.length, Math.floor((room * weightOf(at)) / weights));
      room -= share;
      weights -= weightOf(at);
      return { at, uids: uids.slice(uids.length - share) };
    });
}

/** On a first sweep, chooses the read mail to learn from. */
export async function choosePastHam(context: Context, folders: Folders): Promise<void> {
  const { ledger, training, messages, now } = context;
  const pool = new Map<string, Place & { id: string; received: number; source: string }>();
  for (const { at, uids } of await readMail(context, folders)) {
    for await (const { id, raw, uid, flags, received } of messages.identify(at, uids)) {
      if (!id || !raw || isDeleted(flags) || isDraft(flags) || training.has(id)) continue;
      const known = ledger.entries.get(id);
      // With a copy in Junk too, it is not known which the owner means.
      if (known?.side === 'junk') waiveLesson(known);
      if (known || (pool.has(id) && at.role !== 'swept')) continue;
      pool.set(id, { id, folder: at.folder, uid, received, source: originOf(splitHeader(raw).header).source });
    }
  }
  const oldestFirst = [...pool.values()].sort((a, b) => a.received - b.received);
  for (const chosen of chooseHam(oldestFirst, ({ source }) => source)) {
    oweLesson(ledger.add(chosen.id, 'kept', chosen, now), 'past-ham');
  }
}
