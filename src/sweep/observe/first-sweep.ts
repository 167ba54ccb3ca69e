import type { Query } from '../../imap/mailbox.ts';
import { CAUSES, isPast } from '../../learning/causes.ts';
import { chooseHam, PAST_MAIL } from '../../learning/past-mail.ts';
import type { Place } from '../../ledger/format.ts';
import { oweLesson, waiveLesson } from '../../ledger/transitions.ts';
import { splitHeader } from '../../mail/header.ts';
import { type Origin, originOf } from '../../mail/origin.ts';
import type { Cause } from '../../store/lessons.ts';
import type { Cursor, Role } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import type { PastFolder } from '../report.ts';
import { isDeleted, isDraft } from './flags.ts';
import type { Folders } from './folders.ts';
import { KEPT_MS } from './kept-mail.ts';

/** A kind of mail that lies in a mailbox at its first sweep. Junk is not here: it is gathered as at any sweep. */
interface Pile {
  cause: Cause;
  roles: Role[];
  query: Query;
}

const READ: Pile = { cause: 'past-ham', roles: ['swept', 'ordinary'], query: { seen: true } };
const UNOPENED: Pile = { cause: 'past-unopened', roles: ['swept', 'ordinary'], query: { seen: false } };
const DELETED: Pile = { cause: 'past-deleted', roles: ['trash'], query: {} };

/** A pile is looked for among this many times its pool's size of a folder's newest. */
const SEARCH_DEPTH = 3;
/** The pool is this many times what is chosen from it. */
const POOL_FACTOR = PAST_MAIL.hamPool / PAST_MAIL.ham;
/** Unread mail and Trash each give this share of what read mail can, and more as that falls short. */
const LESSER_SHARE = 0.25;

export interface PastMessage extends Place {
  id: string;
  received: number;
  origin: Origin;
}

/** Shares a pool out evenly, with what a small folder cannot use going to the larger ones. */
async function findPile(context: Context, folders: Folders, pile: Pile, size: number): Promise<[Cursor, number[]][]> {
  const found: { at: Cursor; uids: number[] }[] = [];
  for (const { path, role, status } of folders.watched) {
    const at = context.ledger.cursorOf(path);
    if (!at || !status?.count || !pile.roles.includes(role)) continue;
    const firstLook = (role !== 'swept' && pile !== UNOPENED) || undefined;
    const uids = await context.reader.search(at, {
      ...pile.query,
      newest: SEARCH_DEPTH * PAST_MAIL.hamPool,
      firstLook,
    });
    found.push({ at, uids: uids.filter((uid) => uid < at.next) });
  }
  // New mail resembles what is in the inbox more than what is in any one archive.
  const weightOf = ({ role }: Cursor): number => (role === 'swept' ? found.length : 1);
  let weights = found.reduce((sum, { at }) => sum + weightOf(at), 0);
  let room = size;
  return found
    .toSorted((a, b) => a.uids.length / weightOf(a.at) - b.uids.length / weightOf(b.at))
    .map(({ at, uids }) => {
      const share = Math.min(uids.length, Math.floor((room * weightOf(at)) / weights));
      room -= share;
      weights -= weightOf(at);
      return [at, uids.slice(uids.length - share)];
    });
}

/** Sees to it that up to `count` messages of a pile have a lesson or are owed one. Gives the pool that it chose from. */
async function choose(context: Context, folders: Folders, pile: Pile, count: number): Promise<PastMessage[]> {
  const { ledger, training, messages, now } = context;
  const pool = new Map<string, PastMessage>();
  for (const [at, uids] of await findPile(context, folders, pile, POOL_FACTOR * count)) {
    for await (const { id, raw, uid, flags, received } of messages.identify(at, uids)) {
      if (!id || !raw || isDeleted(flags) || isDraft(flags)) continue;
      const known = ledger.entries.get(id);
      // With a copy in Junk too, it is not known which the owner means.
      if (known?.side === 'junk' && known.lesson === 'past-spam' && pile !== DELETED) waiveLesson(known);
      const isElsewhere = known
        ? known.side !== 'kept' || known.folder !== at.folder
        : pool.has(id) && at.role !== 'swept';
      if (isElsewhere || (pile === UNOPENED && received > now - KEPT_MS)) continue;
      pool.set(id, { id, folder: at.folder, uid, received, origin: originOf(splitHeader(raw).header) });
    }
  }
  const oldestFirst = [...pool.values()].sort((a, b) => a.received - b.received);
  const untaught = oldestFirst.filter(({ id }) => !training.has(id));
  const open = untaught.filter(({ id }) => !ledger.entries.get(id)?.lesson && !ledger.entries.get(id)?.taught);
  const room = Math.max(0, count - (oldestFirst.length - untaught.length));
  for (const chosen of chooseHam(open, ({ origin }) => origin.source, room)) {
    oweLesson(ledger.entries.get(chosen.id) ?? ledger.add(chosen.id, 'kept', chosen, now), pile.cause);
  }
  return oldestFirst;
}

/** On a first sweep, chooses the mail outside Junk to learn from. Gives all the read mail that it looked at. */
export async function choosePastHam(context: Context, folders: Folders): Promise<PastMessage[]> {
  const read = await choose(context, folders, READ, PAST_MAIL.ham);
  const count = Math.round(PAST_MAIL.ham - (1 - LESSER_SHARE) * Math.min(read.length, PAST_MAIL.ham));
  for (const pile of [UNOPENED, DELETED]) await choose(context, folders, pile, count);
  return read;
}

/**
 * Follows the lessons of a first sweep. The read mail that was not chosen enters the history with its senders, unless
 * its folder or its sender was doubted.
 */
export function finishPast(context: Context, folders: Folders, read: PastMessage[]): PastFolder[] {
  const { ledger, senders, training, journal } = context;
  const events = journal.report.events.filter(({ cause }) => isPast(cause) || cause === 'spam-folder');
  const summary = folders.watched.flatMap(({ path, role, status }): PastFolder[] => {
    if (role === 'sent' || !status?.count) return [];
    const counts = { ham: 0, spam: 0, doubted: 0 };
    for (const { folder, action, cause } of events) {
      if (folder === path && cause) counts[action === 'doubted' ? action : CAUSES[cause].label]++;
    }
    return [{ folder: path, messages: status.count, ...counts }];
  });
  const doubtedFolders = new Set(summary.filter(({ ham, doubted }) => doubted > ham).map(({ folder }) => folder));
  const doubts = events.filter(({ cause, action }) => action === 'doubted' && cause === 'past-ham');
  const doubtedSenders = new Set(doubts.map(({ sender }) => sender));
  for (const { id, folder, origin, received } of read) {
    const wasTested = ledger.entries.get(id)?.lesson || training.lessons.get(id)?.label === 'spam';
    if (wasTested || doubtedFolders.has(folder) || doubtedSenders.has(origin.sender)) continue;
    senders.noteKept(id, origin, received);
  }
  return summary;
}
