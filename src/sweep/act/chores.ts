// The moves out of Junk that an account can ask for: `rescueJunk` and `expireJunkDays`. Each is an errand.
import { advice } from '../../base/failure.ts';
import { DAY } from '../../base/time.ts';
import type { Verdict } from '../../learning/filter/verdict.ts';
import { isClearlyGood, looksGood } from '../../learning/opinion.ts';
import { type Chore, type Entry, uidsAt } from '../../ledger/format.ts';
import { beginErrand, type Settlement, spare } from '../../ledger/transitions.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { attentionOf, isDeleted, isFlagged, saysJunk } from '../observe/flags.ts';
import { INBOX } from '../observe/folders.ts';
import type { Message } from '../observe/messages.ts';
import { noteMiss } from '../observe/presence.ts';
import { newestDate, type Snapshot } from '../observe/snapshot.ts';

/** The rest of a heap of old Junk follows at later sweeps. */
const MAX_EXPIRED = 2000;
/** One a day, so ten years' worth. */
const MAX_AGE_MARKS = 3650;

/** Whether the account still wants this chore done to a message with these flags. */
export function isChoreWanted({ account }: Context, chore: Chore, flags: Set<string>): boolean {
  if (account.mode !== 'move') return false;
  if (chore === 'expiry') return account.expireJunkDays !== undefined && !isFlagged(flags);
  return account.rescueJunk && !attentionOf(flags) && !saysJunk(flags);
}

/** Reads each message once: it either begins its way `to` a folder, or is spared for good. */
async function decide(
  context: Context,
  entries: Entry[],
  chore: Chore,
  to: string,
  goes: (message: Message, verdict?: Verdict) => boolean,
): Promise<void> {
  if (entries.length === 0) return;
  const filter = await context.training.filter();
  for await (const message of context.messages.read(entries)) {
    if ('missed' in message) {
      noteMiss(context, message);
      continue;
    }
    const { entry, excerpt, flags } = message;
    const verdict = filter.missing() ? undefined : filter.judge(excerpt, context.senders, entry.id);
    const { sender, name, subject } = excerpt;
    const judgement = {
      sender,
      name,
      subject,
      folder: to,
      rule: 'score',
      score: verdict?.score,
      cut: verdict?.cut,
    } as const;
    if (isChoreWanted(context, chore, flags) && goes(message, verdict)) beginErrand(entry, { to, chore }, judgement);
    else spare(entry, chore);
  }
}

function rescueJunk(context: Context, settled: Settlement[]): Promise<void> {
  const { ledger, senders } = context;
  const earlier = ledger.where(({ looksGood, weighed }) => looksGood && weighed === 'in-junk');
  const fresh = settled.flatMap(({ entry, cause, looksGood }) => (looksGood && cause === 'in-junk' ? entry : []));
  // Mail that is pinned has been out of Junk before.
  const doubted = [...earlier, ...fresh].filter(
    (it) => !(it.pinned || it.spared || it.errand) && ledger.roleOf(it) === 'junk',
  );
  return decide(context, doubted, 'rescueJunk', INBOX, ({ entry, excerpt }, verdict) => {
    const { verified, known } = senders.standing(excerpt, entry.id);
    return verified && known && senders.rule(excerpt) !== 'block' && verdict !== undefined && isClearlyGood(verdict);
  });
}

/** Notes by when each Junk's mail had been seen there. A slow clock must not make it older, hence the server's dates. */
export function markAges(context: Context): void {
  const at = Math.max(context.now, newestDate(context));
  for (const cursor of context.ledger.data.cursors.filter(({ role }) => role === 'junk')) {
    const ages = cursor.ages ?? [];
    const last = ages.at(-1);
    if (cursor.next <= (last?.next ?? 1)) continue;
    const isSameDay = last && Math.floor(last.at / DAY) === Math.floor(at / DAY);
    cursor.ages = [...(isSameDay ? ages.slice(0, -1) : ages), { next: cursor.next, at }].slice(-MAX_AGE_MARKS);
  }
}

/** The unflagged mail that was in this Junk by the `deadline`. What lay too deep to be known is entered now. */
async function oldMailIn(context: Context, at: Cursor, deadline: number): Promise<Entry[]> {
  const { ledger, reader, messages, now } = context;
  const end = at.ages?.findLast((age) => age.at <= deadline)?.next;
  if (!end) return [];
  const uids: [number, number] = [1, end - 1];
  const known = new Map(
    ledger.where(({ folder }) => folder === at.folder).flatMap((entry) => uidsAt(entry).map((uid) => [uid, entry])),
  );
  const open = (await reader.search(at, { uids })).filter((uid) => known.get(uid)?.spared !== 'expiry');
  const due = (await reader.flags(at, open)).filter(({ flags }) => !isFlagged(flags) && !isDeleted(flags));
  const chosen = due.slice(0, MAX_EXPIRED).map(({ uid }) => uid);
  for await (const { id, uid, received } of messages.identify(
    at,
    chosen.filter((uid) => !known.has(uid)),
  )) {
    // A copy of a message that the ledger has elsewhere stays: it may be the one that the owner means to keep.
    if (id && !ledger.entries.has(id))
      known.set(uid, ledger.add(id, 'junk', { folder: at.folder, uid, received }, now));
  }
  const entries = new Set(chosen.flatMap((uid) => known.get(uid) ?? []));
  return [...entries].filter(({ errand, leftover, lesson }) => !errand && !leftover && !lesson);
}

async function expireJunk(context: Context, days: number, trash: string | undefined): Promise<void> {
  const { ledger, senders, training, journal, now } = context;
  if (!trash) {
    const remedy = advice`Make one or name it in ${{ key: 'trashFolder' }}, and keep it out of ${{ key: 'ignoreFolders' }}`;
    return journal.warn({ code: 'no-trash', cause: 'old Junk cannot expire, as there is no Trash folder', remedy });
  }
  // The server's dates must agree that the time has passed.
  const deadline = Math.min(now, newestDate(context)) - days * DAY;
  for (const at of ledger.data.cursors.filter(({ role }) => role === 'junk')) {
    await decide(context, await oldMailIn(context, at, deadline), 'expiry', trash, ({ entry, excerpt }, verdict) => {
      const rule = senders.rule(excerpt);
      if (rule === 'block' || training.lessons.get(entry.id)?.label === 'spam') return true;
      return !entry.looksGood && !rule && verdict !== undefined && !looksGood(verdict);
    });
  }
}

/** Begins the errands that the account's settings call for. `settled` is what was weighed just now. */
export async function intendChores(context: Context, { folders }: Snapshot, settled: Settlement[]): Promise<void> {
  const { account, training } = context;
  if (account.mode !== 'move' || (await training.filter()).missing()) return;
  if (account.rescueJunk) await rescueJunk(context, settled);
  if (account.expireJunkDays !== undefined) await expireJunk(context, account.expireJunkDays, folders.trash);
}
