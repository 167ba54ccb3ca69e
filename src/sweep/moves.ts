import { counted } from '../base/counted.ts';
import { groupBy } from '../base/group.ts';
import type { Writer } from '../imap/mailbox.ts';
import { type Entry, isUnderWay } from '../ledger/format.ts';
import type { Cursor } from '../store/vocabulary.ts';
import { applyRules } from './apply-rules.ts';
import { sight } from './arrivals.ts';
import { isDeleted, KEYWORD } from './flags.ts';
import { abandonMove } from './intents.ts';
import type { Pass } from './pass.ts';
import { stillThere } from './presence.ts';
import { addProblem } from './report.ts';

/** After this many refusals in a row it is the folder that is refused, not a message. */
const MAX_REFUSALS = 5;
/** Each move that is accepted but never seen to arrive may have made a copy. */
const MAX_UNCONFIRMED = 3;

/** A move is believed only when the message is seen at the other end. */
async function confirm(pass: Pass, to: Cursor, entries: Entry[]): Promise<void> {
  const ids = new Set(entries.map(({ id }) => id));
  const ours = new Set(to.ours);
  const uids = (await pass.reader.search(to, { uids: [to.next, 2 ** 32 - 1] })).filter((uid) => !ours.has(uid));
  // A copy of the cursor: trouble with other people's arrivals is for the next sweep to note.
  const arrivals = await sight(pass, { ...to }, uids, 'arrival');
  const sightings = arrivals.filter(({ id, flags }) => ids.has(id) && !isDeleted(flags));
  applyRules(pass, { sightings, leftJunk: new Set(), junkGap: false });
  for (const { uid } of sightings) ours.add(uid);
  while (ours.delete(to.next)) to.next++;
  to.ours = ours.size > 0 ? [...ours] : undefined;
}

async function transferSingly(writer: Writer, from: Cursor, entries: Entry[], to: Cursor): Promise<void> {
  let refusals = 0;
  for (const { uid } of entries) {
    refusals = (await writer.transfer(from, [uid], to.folder)) ? refusals + 1 : 0;
    if (refusals === MAX_REFUSALS) return;
  }
}

async function move(pass: Pass, writer: Writer, from: Cursor, entries: Entry[], to: Cursor): Promise<void> {
  const uidsOf = (some: Entry[]): number[] => some.map(({ uid }) => uid);
  // Mail that the owner calls spam is not ours: it must still teach if the state is ever lost.
  const ours = entries.filter(({ errand }) => errand?.cause !== 'dragged');
  await writer.addKeyword(from, uidsOf(ours), KEYWORD);
  const refusal = await writer.transfer(from, uidsOf(entries), to.folder);
  await confirm(pass, to, entries);
  if (!refusal && !writer.copies) for (const entry of entries) entry.leftover = undefined;
  if (refusal && entries.length > 1 && entries.some(isUnderWay)) {
    // One message can make a server refuse them all.
    await transferSingly(writer, from, entries.filter(isUnderWay), to);
    await confirm(pass, to, entries.filter(isUnderWay));
  }

  const stuck = [...(await stillThere(pass, entries.filter(isUnderWay))).keys()];
  if (stuck.length === 0) return;
  const what = `${counted(stuck.length, 'message')} from ${from.folder} to ${to.folder}`;
  if (refusal)
    return addProblem(pass.report, `the server refused to move ${what} (${refusal}). The next sweep tries again`);
  addProblem(pass.report, `the server agreed to move ${what}, but did not. Nothing was deleted`);
  for (const entry of stuck) {
    entry.failures = (entry.failures ?? 0) + 1;
    if (entry.failures < MAX_UNCONFIRMED) continue;
    if (!entry.errand) abandonMove(pass, entry);
    Object.assign(entry, { errand: undefined, judgement: undefined, failures: undefined });
  }
}

/** Makes the moves whose intent is in the saved ledger. */
export async function makeMoves(pass: Pass, writer: Writer, entries: Entry[]): Promise<void> {
  // A message that the server cannot deliver may be the copy that an earlier attempt made, or its rescue.
  const unsure = pass.ledger.data.cursors.some(({ retry }) => retry);
  const clear = entries.filter((entry) => isUnderWay(entry) && !entry.leftover && !(unsure && pass.resumed.has(entry)));
  for (const [folder, group] of groupBy(clear, ({ errand }) => errand?.to ?? pass.folders.junk)) {
    const to = pass.ledger.cursorOf(folder);
    for (const { at, byUid } of pass.ledger.byFolder(group, (entry) => entry)) {
      if (to) await move(pass, writer, at, [...byUid.values()], to);
    }
  }
}
