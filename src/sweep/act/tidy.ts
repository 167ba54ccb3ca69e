import { counted } from '../../base/counted.ts';
import { DAY } from '../../base/time.ts';
import type { Writer } from '../../imap/mailbox.ts';
import { type Entry, isUnderWay, uidsAt } from '../../ledger/format.ts';
import { dropLeftover, keepLeftover, markGone, noteKeywordSet, renew } from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import { attentionOf, KEYWORD } from '../observe/flags.ts';
import { copiesLeft, stillThere } from '../observe/presence.ts';

const KEEP_MS = 90 * DAY;
/** For each side. It bounds the ledger where an archive is imported at once, or Junk is never emptied. */
const MAX_PLAIN = 20_000;

/** Removes each original that a copy left behind, if that copy is still there. */
export async function removeLeftovers(context: Context, writer: Writer): Promise<void> {
  const { ledger, reader, journal } = context;
  const owed = ledger.where(({ leftover }) => leftover && !reader.isRefused(leftover.folder));
  const apart = owed.filter(({ leftover, folder, uid }) => leftover?.folder !== folder || leftover.uid !== uid);
  const copied = [...(await stillThere(context, apart))];
  // The original is all that the owner sees until it is removed.
  const unasked = copied.filter(({ leftover }) => !leftover?.asked);
  for (const [entry, { flags }] of await copiesLeft(context, unasked, ({ leftover }) => leftover)) {
    if (attentionOf(flags)) keepLeftover(entry);
  }
  const refused = new Set<Entry>();
  for (const { at, byUid } of ledger.byFolder(copied, ({ leftover }) => leftover)) {
    const refusal = await writer.remove(
      at,
      [...byUid.values()].flatMap(({ leftover }) => (leftover ? uidsAt(leftover) : [])),
    );
    if (!refusal && at.removed !== undefined) at.removed += byUid.size;
    if (!refusal) continue;
    for (const entry of byUid.values()) refused.add(entry);
    const what = `${counted(byUid.size, 'message')} out of ${at.folder}`;
    journal.problem({ code: 'originals-kept', cause: `the server copied ${what} but kept the originals (${refusal})` });
  }
  for (const entry of owed) if (!refused.has(entry)) dropLeftover(entry);
}

/** The keyword lets a rescue outlive the state folder. */
export async function markRescues({ ledger, reader }: Context, writer: Writer): Promise<void> {
  const owed = ledger.where((entry) => entry.unmarked && entry.uid && !reader.isRefused(entry.folder));
  for (const { at, byUid } of ledger.byFolder(owed)) await writer.addKeyword(at, [...byUid.keys()], KEYWORD);
  owed.forEach(noteKeywordSet);
}

/** Forgets messages that have no pin, no lesson and no work owed, once they are old or too many. */
export async function prune(context: Context): Promise<void> {
  const { ledger, training, now } = context;
  // An arrival that could not be read may be the rescue of any of them.
  if (ledger.hasUndelivered) return;
  const plain = ledger.where((it) => !(it.pinned || training.has(it.id) || isUnderWay(it) || it.leftover));
  const isOld = ({ seen, left = seen }: Entry): boolean => Math.max(seen, left) < now - KEEP_MS;

  // Mail can be rescued for as long as it lies in Junk, and what has just left may be on its way to the inbox.
  const junked = plain.filter((entry) => entry.side === 'junk' && entry.uid && isOld(entry));
  const present = await stillThere(context, junked);
  for (const entry of junked) {
    renew(entry, now);
    if (!present.has(entry)) markGone(entry);
  }

  const settled = plain.filter(({ lesson, verdict }) => !lesson && verdict !== 'held');
  const newestFirst = settled.sort((a, b) => b.received - a.received);
  const surplus = ['kept', 'junk'].flatMap((side) => newestFirst.filter((it) => it.side === side).slice(MAX_PLAIN));
  for (const entry of [...plain.filter(isOld), ...surplus]) ledger.remove(entry);
}
