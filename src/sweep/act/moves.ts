import { counted } from '../../base/counted.ts';
import { groupBy } from '../../base/group.ts';
import type { Writer } from '../../imap/mailbox.ts';
import { type Entry, isUnderWay, uidsAt } from '../../ledger/format.ts';
import { abandonErrand, dropLeftover, failToMove } from '../../ledger/transitions.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { applyRules } from '../decide/apply-rules.ts';
import { sight } from '../observe/arrivals.ts';
import { isDeleted, KEYWORD } from '../observe/flags.ts';
import { stillThere } from '../observe/presence.ts';
import { abandonMove } from './intents.ts';
import { removeLeftovers } from './tidy.ts';

/** After this many refusals in a row it is the folder that is refused, not a message. */
const MAX_REFUSALS = 5;

export async function createJunk({ ledger, journal }: Context, writer: Writer, name: string): Promise<void> {
  const created = await writer.create(name);
  journal.report.junkFolder = created.folder;
  ledger.data.cursors.push({ ...created, role: 'junk', next: 1, removed: 0 });
}

/** A move is believed only when the message is seen at the other end. */
async function confirm(context: Context, to: Cursor, entries: Entry[]): Promise<void> {
  const ids = new Set(entries.map(({ id }) => id));
  const ours = new Set(to.ours);
  const uids = (await context.reader.search(to, { uids: [to.next, 2 ** 32 - 1] })).filter((uid) => !ours.has(uid));
  // A copy of the cursor: trouble with other people's arrivals is for the next sweep to note.
  const arrivals = await sight(context, { ...to }, uids, 'arrival');
  const sightings = arrivals.filter(({ id, flags }) => ids.has(id) && !isDeleted(flags));
  applyRules(context, sightings);
  for (const { uid } of sightings) ours.add(uid);
  while (ours.delete(to.next)) to.next++;
  to.ours = ours.size > 0 ? [...ours] : undefined;
}

async function transferSingly(writer: Writer, from: Cursor, entries: Entry[], to: Cursor): Promise<void> {
  let refusals = 0;
  for (const entry of entries) {
    refusals = (await writer.transfer(from, uidsAt(entry), to.folder)) ? refusals + 1 : 0;
    if (refusals === MAX_REFUSALS) return;
  }
}

async function move(context: Context, writer: Writer, from: Cursor, entries: Entry[], to: Cursor): Promise<void> {
  // Mail that the owner calls spam is not ours: it must still teach if the state is ever lost.
  const ours = entries.filter(({ errand }) => !errand || to.role === 'swept');
  await writer.addKeyword(from, ours.flatMap(uidsAt), KEYWORD);
  const refusal = await writer.transfer(from, entries.flatMap(uidsAt), to.folder);
  await confirm(context, to, entries);
  if (!refusal && !writer.copies) {
    // Our own moves are no departures to look into.
    if (from.removed !== undefined) from.removed += entries.filter(({ leftover }) => leftover).length;
    entries.forEach(dropLeftover);
  }
  if (refusal && entries.length > 1 && entries.some(isUnderWay)) {
    // One message can make a server refuse them all.
    await transferSingly(writer, from, entries.filter(isUnderWay), to);
    await confirm(context, to, entries.filter(isUnderWay));
  }

  const stuck = [...(await stillThere(context, entries.filter(isUnderWay)))];
  if (stuck.length === 0) return;
  const what = `${counted(stuck.length, 'message')} from ${from.folder} to ${to.folder}`;
  if (refusal) {
    const cause = `the server refused to move ${what} (${refusal})`;
    return context.journal.problem({ code: 'move-refused', cause, remedy: [{ retry: true }] });
  }
  const cause = `the server agreed to move ${what}, but did not`;
  context.journal.problem({ code: 'move-unseen', cause, remedy: 'Nothing was deleted' });
  for (const entry of stuck) {
    if (failToMove(entry)) continue;
    if (entry.errand) abandonErrand(entry);
    else abandonMove(context, entry);
  }
}

/** Makes the moves whose intent is in the saved ledger. `resumed` are those that an earlier sweep began. */
export async function makeMoves(
  context: Context,
  writer: Writer,
  entries: Entry[],
  resumed: Set<Entry>,
): Promise<void> {
  const { ledger } = context;
  // An entry remembers one leftover, so an old one must go before a move can make another.
  if (entries.some((entry) => entry.leftover)) await removeLeftovers(context, writer);
  // A message that the server cannot deliver may be the copy that an earlier attempt made, or its rescue.
  const unsure = ledger.hasUndelivered;
  const clear = entries.filter((entry) => isUnderWay(entry) && !entry.leftover && !(unsure && resumed.has(entry)));
  for (const [to, group] of groupBy(clear, ({ errand }) => (errand ? ledger.cursorOf(errand.to) : ledger.junk))) {
    for (const { at, byUid } of ledger.byFolder(group))
      if (to) await move(context, writer, at, [...byUid.values()], to);
  }
}
